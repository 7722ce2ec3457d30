//! Boards of other sizes, and pencil marks.

use ninefold_core::{
    Board, Difficulty, Generator, Geometry, Grid, Marks, Random, Recipe, Shuffle, solver,
    solver_for,
};
use ninefold_formats::{BoardOptions, Notation, ReadOptions, Reader, Size, Source, read_answer};

use crate::invariants::read_in_chunks;
use crate::{MADE, assert_reads, read, read_with};

/// Puzzles with their solutions.
fn made(shape: &str, count: usize) -> Vec<(Board, Board)> {
    let recipe = Recipe::default().with_difficulty(Difficulty::Easy);
    let generator = Generator::with_geometry(shape.parse().unwrap(), recipe, 1).unwrap();
    let first = generator.puzzles(&mut solver_for::<Board>(), 0..1).unwrap()[0];
    let shuffled = |index: usize| {
        let change = |board: Board| board.shuffled(&mut Random::new(1, index as u64));
        (change(first.puzzle), change(first.solution.unwrap()))
    };
    (0..count).map(shuffled).collect()
}

fn rows(board: &Board, spell: impl Fn(u8) -> String, between: &str) -> Vec<String> {
    let row = |row: &[u8]| row.iter().map(|&cell| spell(cell)).collect::<Vec<_>>().join(between);
    board.numbers().chunks(board.geometry().side()).map(row).collect()
}

fn symbol(number: u8) -> String {
    char::from(Board::SYMBOLS[usize::from(number)]).into()
}

fn number(number: u8) -> String {
    number.to_string()
}

fn framed(board: &Board) -> String {
    let geometry = board.geometry();
    let row = |row: &[u8]| {
        let in_box =
            |cells: &[u8]| cells.iter().map(|cell| format!("{cell:3}")).collect::<String>();
        row.chunks(geometry.box_columns()).map(in_box).collect::<Vec<_>>().join(" |") + "\n"
    };
    let band = |band: &[u8]| band.chunks(geometry.side()).map(row).collect::<String>();
    let bands: Vec<_> =
        board.numbers().chunks(geometry.side() * geometry.box_rows()).map(band).collect();
    bands.join(&("-".repeat(3 * geometry.side()) + "\n"))
}

fn nested(board: &Board) -> String {
    format!("[[{}]]", rows(board, number, ", ").join("], ["))
}

type Layout = (&'static str, fn(&Board, &Board) -> String, &'static str);

/// What stands before the records, each record, and what stands after.
const LAYOUTS: [Layout; 21] = [
    ("", |puzzle, _| format!("{puzzle}\n"), ""),
    ("3\n", |puzzle, _| format!("{puzzle}\n").replace('.', "0").to_lowercase(), ""),
    ("id,quiz,answer\n", |puzzle, solution| format!("17,{puzzle},{solution}\n"), ""),
    ("", |puzzle, _| rows(puzzle, number, ",").join(",") + "\n", ""),
    ("", |puzzle, _| rows(puzzle, number, " ").join("\n") + "\n", ""),
    ("", |puzzle, _| rows(puzzle, symbol, "").join("\n") + "\n\n", ""),
    ("", |puzzle, _| format!("Today's puzzle\n{}\n", rows(puzzle, symbol, " ").join("\n")), ""),
    ("", |puzzle, _| framed(puzzle) + "\n", ""),
    ("", |puzzle, _| format!("[[{}]]\n\n", rows(puzzle, number, ", ").join("],\n [")), ""),
    (
        "",
        |puzzle, _| {
            let or_empty = |cell| if cell == 0 { String::new() } else { number(cell) };
            format!("Next\n{}\n", rows(puzzle, or_empty, ",").join("\n"))
        },
        "",
    ),
    ("", |puzzle, _| nested(puzzle) + "\n", ""),
    (
        "",
        |puzzle, solution| format!("{{\"a\":{},\"b\":{}}}\n", nested(solution), nested(puzzle)),
        "",
    ),
    (
        "",
        |puzzle, _| {
            let drawn = rows(puzzle, number, " ").join("\\n");
            format!("{{\"prompt\":\"Fill in each 0 of 1 grid.\\n{drawn}\\nBe careful.\"}}\n")
        },
        "",
    ),
    (
        "prompt,id\n",
        |puzzle, _| format!("\"Solve:\n{}\",7\n", rows(puzzle, symbol, " ").join("\n")),
        "",
    ),
    ("[\n", |puzzle, _| format!("\"{puzzle}\","), "]"),
    ("{\"puzzles\": [\n", |puzzle, _| nested(puzzle).replace(", ", ",\n") + ",", "]}"),
    ("", |puzzle, _| format!("[[{}.]]\n\n", rows(puzzle, number, ". ").join(".]\n [")), ""),
    (
        "",
        |puzzle, _| {
            rows(
                puzzle,
                |cell| {
                    format!(
                        "{:.6}e+0{}",
                        f64::from(cell) / if cell > 9 { 10.0 } else { 1.0 },
                        u8::from(cell > 9)
                    )
                },
                " ",
            )
            .join("\n")
                + "\n"
        },
        "",
    ),
    (
        "",
        |puzzle, _| {
            (1..)
                .zip(rows(puzzle, number, " "))
                .map(|(label, row)| format!("{label}. {row}\n"))
                .collect::<String>()
                + "\n"
        },
        "",
    ),
    (
        "",
        |puzzle, _| {
            ('A'..)
                .zip(rows(puzzle, number, " "))
                .map(|(label, row)| format!("{label} | {row}\n"))
                .collect::<String>()
                + "\n"
        },
        "",
    ),
    (
        "",
        |puzzle, _| format!("{{\"q\":\"{}\"}}\n", rows(puzzle, symbol, "\\u2502").join("\\n")),
        "",
    ),
];

#[test]
fn every_size_is_recognised_in_every_layout() {
    for shape in ["2x2", "2x3", "2x4", "2x5", "3x4", "4x4", "5x5"] {
        let made = made(shape, 3);
        let expected: Vec<String> = made.iter().map(|(puzzle, _)| puzzle.to_string()).collect();
        for (head, record, tail) in LAYOUTS {
            let records: String =
                made.iter().map(|(puzzle, solution)| record(puzzle, solution)).collect();
            let text = format!("{head}{records}{tail}").replace(",]", "]");
            // Eight cells and a number could as well be a row of a 9x9 grid that has lost another.
            if shape == "2x4" && text.starts_with("1. ") {
                assert!(read(&text).iter().all(|record| record.contains("where a")), "{text}");
                continue;
            }
            assert_eq!(read(&text), expected, "\n{text}");
            let source = Source::bytes("test", text.replace('\n', "\r\n").as_bytes());
            let windows = read_in_chunks(source, 99, &ReadOptions::default());
            assert_eq!(windows.records, expected, "\n{text}");
        }
    }
}

#[test]
fn symbols_are_recognised() {
    let (puzzle, _) = made("4x4", 1)[0];
    for symbols in [".0123456789ABCDEF", ".0123456789abcdef", "-ABCDEFGHIJKLMNOP"] {
        let spell = |cell: u8| symbols[cell.into()..][..1].to_owned();
        for between in ["", "\n"] {
            assert_reads(&rows(&puzzle, spell, "").join(between), &[&puzzle.to_string()]);
        }
    }
    let from_zero = |cell: u8| cell.checked_sub(1).map_or(".".into(), number);
    assert_reads(&rows(&puzzle, from_zero, " ").join("\n"), &[&puzzle.to_string()]);
    let in_letters =
        |cell: char| cell.to_digit(10).map_or('.', |digit| char::from(b'@' + digit as u8));
    assert_reads(&MADE[0].0.chars().map(in_letters).collect::<String>(), &["{A}"]);
}

fn geometries(text: &str, options: BoardOptions) -> Vec<Geometry> {
    let options = ReadOptions { board: options, ..ReadOptions::default() };
    let reader = Reader::new(Source::bytes("test", text.as_bytes()), &options).unwrap().unwrap();
    reader.into_iter().map(|record| record.unwrap().puzzle().unwrap().geometry()).collect()
}

#[test]
fn a_frame_shows_the_box_unless_the_user_names_one() {
    for shape in ["3x2", "4x3", "2x6", "8x2"] {
        let (text, named) = (framed(&made(shape, 1)[0].0), shape.parse().unwrap());
        assert_eq!(geometries(&text, BoardOptions::default()), [named]);
        let usual = Geometry::with_side(Geometry::side(named)).unwrap();
        let options = BoardOptions { box_shape: Some(usual), ..BoardOptions::default() };
        assert_eq!(geometries(&text, options), [usual]);
    }
}

#[test]
fn mixed_sizes_are_read_only_where_each_shows_its_own_or_the_user_allows_it() {
    let puzzles = ["2x3", "4x4", "3x3", "2x2", "2x3"].map(|shape| made(shape, 1)[0].0);
    let expected = puzzles.map(|puzzle| puzzle.to_string());
    let any = || ReadOptions {
        board: BoardOptions { size: Some(Size::Any), ..BoardOptions::default() },
        ..ReadOptions::default()
    };
    for (head, record, tail) in [0, 2, 4, 5, 7, 10, 12].map(|layout| LAYOUTS[layout]) {
        let records: String = puzzles.iter().map(|puzzle| record(puzzle, puzzle)).collect();
        assert_eq!(read_with(&format!("{head}{records}{tail}"), any()), expected, "\n{records}");
    }
    let arrays: String = puzzles.iter().map(|puzzle| nested(puzzle) + "\n").collect();
    assert_eq!(read_with(&arrays, ReadOptions::default()), expected);

    let lines = read(expected[2..].join("\n"));
    assert_eq!(lines[0], expected[2]);
    assert!(
        lines[1].starts_with("2: 16 cells, where a puzzle of 9x9 has 81; if its size is 4x4"),
        "{lines:?}"
    );
}

#[test]
fn a_damaged_grid_is_never_a_board_of_another_size() {
    let made = Generator::new(Recipe::MINIMAL, 2).unwrap().puzzles(&mut solver(), 0..150).unwrap();
    // With low digits first, its start is as like a small board as it can be.
    let relabelled = made.iter().map(|made| made.puzzle.canonical());
    let texts: Vec<String> = made
        .iter()
        .map(|made| made.puzzle)
        .chain(relabelled)
        .map(|grid| grid.to_string())
        .collect();
    let records = |text: String| {
        let source = Source::bytes("test", text.as_bytes());
        let reader = Reader::new(source, &ReadOptions::default()).ok().flatten();
        let puzzles = reader.into_iter().flatten().flatten().flat_map(|record| record.puzzle());
        let sides: Vec<usize> = puzzles.map(|puzzle| puzzle.geometry().side()).collect();
        assert!(sides.iter().all(|&side| side == 9), "{sides:?} in\n{text}");
        sides.len()
    };
    for (text, next) in texts.iter().zip(&texts[1..]) {
        let joined = format!("{text}{next}");
        let cut =
            [16, 36, 64].into_iter().flat_map(|length| [&text[..length], &text[81 - length..]]);
        for damaged in cut.chain([&joined[..100], &joined[..144]]) {
            assert_eq!(records(format!("{damaged}\n")), 0);
            assert_eq!(records(format!("{damaged}\n{damaged}\n{next}\n")), 1);
            assert_eq!(
                records(format!("{{\"puzzle\":\"{damaged}\"}}\n{{\"puzzle\":\"{next}\"}}\n")),
                1
            );
        }
        for width in [4, 6, 8] {
            let rows: String =
                (0..9).map(|row| format!("{}\n", &text[9 * row..][..width])).collect();
            assert_eq!(records(rows), 0);
        }
    }
    for length in [16, 36, 64] {
        assert_eq!(records(texts.iter().map(|text| format!("{}\n", &text[..length])).collect()), 0);
    }
}

#[test]
fn a_puzzle_of_another_size_is_never_passed_over() {
    let [small, large] = ["2x3", "4x4"].map(|shape| made(shape, 1)[0].0);
    for text in [
        format!("{{\"classic\":[\"{{A}}\",\"{{B}}\"],\"big\":[\"{large}\"]}}"),
        format!("{{\"small\":[{}],\"classic\":[\"{{A}}\",\"{{B}}\"]}}", nested(&small)),
        format!("{{\"a\":\"{small}\",\"b\":\"{{A}}\",\"c\":\"{large}\"}}"),
        format!("{small},easy\n{{A}},hard\n{{B}},hard\n"),
        format!("{small} easy\n{{A}} hard\n{{B}} hard\n"),
        format!("a = {}\nb = {{A}}\nc = {{B}}\n", nested(&small)),
    ] {
        assert_eq!(read_with(&text, ReadOptions::default()).len(), 3, "{text}");
    }
}

#[test]
fn the_labels_of_columns_are_no_row() {
    let table =
        "| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n| | | | |\n| | | 2 | |\n| 3 | 1 | | |\n| | | | |\n";
    assert_reads(table, &["......2.31......"]);
    let made = made("2x2", 16);
    let expected: Vec<String> = made.iter().map(|(puzzle, _)| puzzle.to_string()).collect();
    let labelled = made
        .iter()
        .map(|(puzzle, _)| format!("1 2 3 4\n{}\n", rows(puzzle, symbol, " ").join("\n")));
    assert_eq!(read(labelled.collect::<String>()), expected);
    let in_columns = made.iter().map(|(puzzle, _)| rows(puzzle, number, ",").join(",") + "\n");
    let header = (0..16).map(number).collect::<Vec<_>>().join(",");
    assert_eq!(read(format!("{header}\n{}", in_columns.collect::<String>())), expected);
}

#[test]
fn an_answer_is_found_however_it_is_wrapped_or_checked() {
    for shape in ["2x2", "3x3", "4x4"] {
        let (_, solution) = made(shape, 1)[0];
        let (geometry, numbers) = (solution.geometry(), solution.numbers());
        let drawn = rows(&solution, number, " ").join("\n");
        let units = |first: usize| {
            let unit = |unit| {
                geometry.unit(unit).iter().map(|&cell| symbol(numbers[usize::from(cell)])).collect()
            };
            (first..first + geometry.side()).map(unit).collect::<Vec<String>>().join(", ")
        };
        let wrapped: Vec<String> = numbers
            .chunks(37)
            .map(|part| format!("{part:?}").replace(['[', ']', ','], ""))
            .collect();
        for reply in [
            format!(
                "{drawn}\nColumns: {}\nBoxes: {}",
                units(geometry.side()),
                units(2 * geometry.side())
            ),
            format!("I get\n{}\nDone.", nested(&solution).replace(", ", ",\n")),
            format!("I get\n[{}]\nDone.", wrapped.join("\n ")),
        ] {
            assert_eq!(
                read_answer(reply.as_bytes(), &Notation::standard(geometry)),
                Ok(solution),
                "{reply}"
            );
        }
    }
}

#[test]
fn damage_to_other_sizes_is_named() {
    let [small, large] = ["2x2", "4x4"].map(|shape| made(shape, 1)[0].0.to_string());
    assert_reads(
        &format!("{small}\n{}\n", &small[1..]),
        &[&small, "2: 15 cells, where this board has 16"],
    );
    let too_high = format!("{small}\n7{}\n", &small[1..]);
    assert_reads(&too_high, &[&small, "2: the number at r1c1 is not from 0 to 4"]);
    assert_reads(&large[1..], &["1: 255 cells, where this board has 256"]);
    let mut drawn = rows(&made("4x4", 1)[0].0, number, " ");
    drawn[3] = drawn[3].rsplit_once(' ').unwrap().0.into();
    assert_reads(&drawn.join("\n"), &["4: 15 cells, where a row has 16"]);
    assert_reads(
        &"0 2 0 3 0 6 7\n".repeat(7),
        &["error: its boards cannot be read: a side of 7 does not divide into boxes"],
    );
    let huge = ("0 36 ".repeat(18) + "\n").repeat(36);
    assert_reads(
        &huge,
        &["error: its boards cannot be read: a board has a side of 4 to 25, and not 36"],
    );
}

#[test]
fn a_board_whose_digits_clash_is_still_a_board() {
    assert_reads(&"1..4\n".repeat(4), &[&"1..4".repeat(4)]);
    assert_reads(&"0 2 0 3 0 6\n".repeat(6), &[&".2.3.6".repeat(6)]);
    assert_reads(&"1.3A..G.".repeat(32), &[&"1.3A..G.".repeat(32)]);
    assert_reads(
        &"0 12 0 3 0 16 0 0 1 0 0 0 9 0 0 0\n".repeat(16),
        &[&".C.3.G..1...9...".repeat(16)],
    );
    assert_reads(&"12345..89".repeat(81), &[&"12345..89".repeat(81)]);
}

#[test]
fn pencil_marks_on_nine_lines_are_not_nine_grids_however_their_first_line_looks() {
    let [puzzle, solution] =
        [&MADE[0].0, &MADE[0].1].map(|line| Marks::from(line.parse::<Grid>().unwrap()));
    for solved_rows in 0..6 {
        let source = |cell: usize| if cell < 9 * solved_rows { &solution } else { &puzzle };
        let masks = std::array::from_fn(|cell| source(cell).masks()[cell]);
        let marks = Marks::from_masks(masks).unwrap().to_string();
        let lines: String = (0..9).map(|row| format!("{}\n", &marks[81 * row..][..81])).collect();
        assert_reads(&lines.repeat(2), &[&marks, &marks]);
        assert_reads(&format!("{{\"marks\":{lines:?}}}"), &[&marks]);
    }
}

#[test]
fn pencil_marks_are_read_in_each_of_their_forms() {
    let grid: Grid = MADE[0].0.parse().unwrap();
    let without_one = |(cell, mask): (usize, u16)| {
        if mask.is_power_of_two() { mask } else { mask & !(1 << (cell % 7)) }
    };
    let masks: Vec<u16> =
        Marks::from(grid).masks().iter().copied().enumerate().map(without_one).collect();
    let marks = Marks::from_masks(masks.try_into().unwrap()).unwrap().to_string();
    let cells: Vec<&str> = (0..81).map(|cell| &marks[9 * cell..][..9]).collect();
    let drawn = |spell: fn(&str) -> String, between: &str| -> Vec<String> {
        cells
            .chunks(9)
            .map(|row| row.iter().map(|cell| spell(cell)).collect::<Vec<_>>().join(between))
            .collect()
    };
    let list = |cell: &str| cell.replace('.', "");
    let of_sdx = |cell: &str| match cell.replace('.', "") {
        single if single.len() == 1 => format!("u{single}"),
        several => several,
    };
    for text in [
        marks.clone(),
        marks.replace('.', "0"),
        format!("puzzle,solution\n{marks},{{a}}"),
        format!("{{\"marks\":\"{marks}\"}}"),
        drawn(str::to_owned, "").join("\n"),
        drawn(str::to_owned, " ").join("\n"),
        drawn(of_sdx, " ").join("\n"),
        format!("{{{}}}", drawn(list, "} {").join("}\n{")),
        format!("+---+\n| {} |\n+---+", drawn(list, "  ").join(" |\n| ")),
    ] {
        assert_reads(&text, &[&marks]);
    }
    assert_reads(
        &format!("{marks}\n{}\n", &marks[..700]),
        &[&marks, "2: 700 characters, where pencil marks have 729"],
    );
    assert_reads(&format!("{{A}}\n\n{}\n", drawn(list, " ").join("\n")), &["{A}", &marks]);
    assert_reads(&drawn(list, " ")[..8].join("\n"), &["1: 8 rows, where a grid has 9"]);
    assert_reads(&format!("{{A}}\n{marks}\n"), &["{A}", &marks]);
}

#[test]
fn a_bullet_is_not_a_cell_if_the_last_column_counts_the_rows() {
    let notation = Notation::standard(Geometry::with_side(4).unwrap());
    for (_, solution) in made("2x2", 200) {
        for (bullet, separator) in [("-", " "), ("*", " "), ("-", ", "), ("*", "")] {
            let lines = rows(&solution, number, separator);
            let reply: String = lines.iter().map(|row| format!("{bullet} {row}\n")).collect();
            assert_eq!(read_answer(reply.as_bytes(), &notation), Ok(solution), "{reply}");
        }
    }
    for bullet in ["-", "*"] {
        let reply = "- 3 2 4 1\n- 4 1 3 2\n- 2 4 1 3\n- 1 3 2 4".replace('-', bullet);
        let expected: Board = "3241413224131324".parse().unwrap();
        assert_eq!(read_answer(reply.as_bytes(), &notation), Ok(expected), "{reply}");
    }
}
