use crate::{ALL, MADE, assert_reads};

/// How a file draws its grids.
pub struct Drawing {
    pub blank: &'static str,
    pub cell_gap: &'static str,
    pub box_gap: &'static str,
    pub row_gap: &'static str,
    pub band_gap: &'static str,
    pub before: &'static str,
    pub after: &'static str,
}

const COMPACT: Drawing = Drawing {
    blank: ".",
    cell_gap: "",
    box_gap: "",
    row_gap: "",
    band_gap: "",
    before: "",
    after: "",
};
const SPACED: Drawing = Drawing { blank: "0", cell_gap: " ", box_gap: " ", ..COMPACT };

/// Drawings with something between one grid and the next.
pub const DIVIDED: [Drawing; 9] = [
    Drawing { before: "Grid 07\n", blank: "0", ..COMPACT },
    Drawing { after: "\n", blank: "*", ..COMPACT },
    Drawing { after: "\n", ..SPACED },
    Drawing { band_gap: "\n", after: "\n", box_gap: " \t", ..SPACED },
    Drawing {
        blank: ".",
        box_gap: " | ",
        band_gap: "------+-------+------\n",
        after: "\n",
        ..SPACED
    },
    Drawing {
        box_gap: "|",
        band_gap: "---+---+---\n",
        before: "*-----------*\n",
        after: "*-----------*\n",
        ..COMPACT
    },
    Drawing {
        blank: "-",
        box_gap: " │ ",
        band_gap: "──────┼───────┼──────\n",
        before: "Puzzle no. 3\n",
        ..SPACED
    },
    Drawing { blank: "", cell_gap: ";", box_gap: ";", before: "Next one;;;;;;;;\n", ..COMPACT },
    Drawing { row_gap: "\n", band_gap: "\n", after: "\n\n\n", ..SPACED },
];

pub const BACK_TO_BACK: [Drawing; 7] = [
    COMPACT,
    SPACED,
    Drawing { blank: "-", ..COMPACT },
    Drawing { blank: "_", cell_gap: ",", box_gap: ",", ..COMPACT },
    Drawing { blank: "", cell_gap: ",", box_gap: ",", ..COMPACT },
    Drawing { blank: "", cell_gap: "\t", box_gap: "\t", ..COMPACT },
    Drawing { blank: ".", box_gap: " | ", band_gap: "-------|-------|-------\n", ..SPACED },
];

fn misaligned(line: usize) -> String {
    format!(
        "error: incomplete grid near line {line}: a row or a number is missing or extra, and the grids \
         run back to back, so later ones may be shifted; fix it, or separate grids with empty lines"
    )
}

/// Checks that one of the three puzzles has this fault, on any line, and that the others are whole.
#[track_caller]
fn assert_only_damaged(text: &str, which: usize, fault: &str) {
    let mut expected = ALL.to_vec();
    let got = crate::read(text);
    let line =
        got.get(which).and_then(|record| record.split_once(": ")).map_or("?", |(line, _)| line);
    let damaged = format!("{line}: {fault}");
    expected[which] = &damaged;
    assert_reads(text, &expected);
}

impl Drawing {
    /// Draws a grid, with `edit` applied to its rows.
    pub fn draw(&self, grid: &str, edit: impl FnOnce(&mut Vec<String>)) -> String {
        let cells: Vec<String> = grid
            .chars()
            .map(|cell| if cell == '.' { self.blank.into() } else { cell.into() })
            .collect();
        let row = |cells: &[String]| {
            cells
                .chunks(3)
                .map(|cells| cells.join(self.cell_gap))
                .collect::<Vec<_>>()
                .join(self.box_gap)
                + "\n"
        };
        let mut rows = cells.chunks(9).map(row).collect();
        edit(&mut rows);
        let band = |rows: &[String]| {
            rows.iter()
                .filter(|row| !row.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(self.row_gap)
        };
        format!(
            "{}{}{}",
            self.before,
            rows.chunks(3).map(band).collect::<Vec<_>>().join(self.band_gap),
            self.after
        )
    }

    /// The three puzzles, with `edit` applied to the rows of one.
    fn three(&self, which: usize, edit: impl Fn(&mut Vec<String>)) -> String {
        (0..3)
            .map(|index| {
                self.draw(&MADE[index].0, |rows| {
                    if index == which {
                        edit(rows)
                    }
                })
            })
            .collect()
    }
}

#[test]
fn every_drawing_reads_with_or_without_a_count_or_a_title() {
    for drawing in DIVIDED.iter().chain(&BACK_TO_BACK) {
        for top in ["", "3\n", "# saved by someone\nThree of my best\n2027-01-02\n"] {
            assert_reads(&(top.to_owned() + &drawing.three(0, |_| {})), ALL);
        }
    }
}

#[test]
fn a_row_of_only_blanks_is_a_row_in_every_drawing() {
    let first = format!(".........{}", &MADE[0].0[9..]);
    let last = format!("{}.........", &MADE[1].0[..72]);
    for drawing in DIVIDED.iter().chain(&BACK_TO_BACK) {
        assert_reads(
            &(drawing.draw(&first, |_| {}) + &drawing.draw(&last, |_| {})),
            &[&first, &last],
        );
    }
}

#[test]
fn dashes_and_empty_fields_are_gaps_where_the_blank_is_something_else() {
    assert_reads(
        &Drawing { band_gap: "---------\n", after: "---------\n", ..COMPACT }.three(0, |_| {}),
        ALL,
    );
    assert_reads(
        &Drawing { cell_gap: ",", box_gap: ",", after: ",,,,,,,,\n", ..SPACED }.three(0, |_| {}),
        ALL,
    );
}

#[test]
fn a_grid_short_of_a_row_spoils_only_itself_where_grids_are_divided() {
    for drawing in &DIVIDED {
        for (which, row) in (0..27).map(|case| (case / 9, case % 9)) {
            let text = drawing.three(which, |rows| rows[row].clear());
            assert_only_damaged(&text, which, "8 rows, where a grid has 9");
        }
    }
}

#[test]
fn an_extra_row_spoils_only_its_own_grid_where_grids_are_divided() {
    // Where every row stands apart, nothing tells an extra one from the next grid's first.
    for drawing in DIVIDED.iter().filter(|drawing| drawing.row_gap.is_empty()) {
        for (which, row) in (0..27).map(|case| (case / 9, case % 9)) {
            let text = drawing.three(which, |rows| rows[row] = rows[row].repeat(2));
            assert_only_damaged(&text, which, "10 rows, where a grid has 9");
        }
    }
}

#[test]
fn a_grid_with_an_unknown_blank_is_malformed_and_not_skipped() {
    for blank in ["o", "·"] {
        let text = DIVIDED[0]
            .three(1, |rows| rows.iter_mut().for_each(|row| *row = row.replace('0', blank)));
        assert_reads(
            &text,
            &["{A}", &format!("12: {blank:?} is neither a digit nor a blank"), "{C}"],
        );
    }
}

#[test]
fn dates_labels_and_source_code_round_a_grid_do_no_harm() {
    let comma_separated = Drawing { cell_gap: ",", box_gap: ",", ..SPACED };
    for top in ["12/03/2024\n", "12.03.2024 10:30\n", "0,1,2,3,4,5,6,7,8\n"] {
        assert_reads(&(top.to_owned() + &comma_separated.three(0, |_| {})), ALL);
    }
    for [open, close] in [["[", "]"], ["{", "}"]] {
        let rows: Vec<String> = comma_separated
            .draw(&MADE[0].0, |_| {})
            .lines()
            .map(|row| format!("{open}{row}{close}"))
            .collect();
        assert_reads(&format!("board = {open}\n  {},\n{close}\n", rows.join(",\n  ")), &["{A}"]);
        assert_reads(&format!("board = {open}{}{close};\n", rows.join(",\n  ")), &["{A}"]);
    }
}

#[test]
fn grids_side_by_side_are_not_misread() {
    let text: String = (0..9)
        .map(|row| format!("{}  {}\n", &MADE[0].0[row * 9..][..9], &MADE[1].0[row * 9..][..9]))
        .collect();
    assert_reads(
        &text,
        &(1..=9)
            .map(|line| format!("{line}: 18 cells, where a puzzle has 81"))
            .collect::<Vec<_>>()
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>(),
    );
}

#[test]
fn grids_that_run_back_to_back_and_do_not_add_up_get_no_answer() {
    let many = SPACED.three(0, |_| {}).repeat(20);
    assert_reads(
        &format!("{many}{}{many}", SPACED.three(1, |rows| rows[4].clear())),
        &[&misaligned(550)],
    );
    assert_reads(&SPACED.three(0, |rows| rows[4] = rows[4].repeat(2)), &[&misaligned(1)]);
    // Where grids are divided only as their bands are, a lost band is no different.
    assert_reads(&DIVIDED[3].three(1, |rows| drop(rows.drain(3..6))), &[&misaligned(13)]);
}

#[test]
fn empty_rows_of_a_spreadsheet_may_divide_its_grids() {
    let with_empty_first_row = format!(".........{}", &MADE[1].0[9..]);
    for (above, between, count) in [(0, 1, 2), (1, 1, 10), (0, 2, 30)] {
        let grids: Vec<&str> =
            [&*MADE[0].0, &with_empty_first_row].into_iter().cycle().take(count).collect();
        let drawn: Vec<String> =
            grids.iter().map(|grid| BACK_TO_BACK[4].draw(grid, |_| {})).collect();
        assert_reads(
            &(",,,,,,,,\n".repeat(above) + &drawn.join(&",,,,,,,,\n".repeat(between))),
            &grids,
        );
    }
}

#[test]
fn puzzles_on_lines_and_drawn_ones_may_be_mixed() {
    let drawn = DIVIDED[4].draw(&MADE[1].0, |_| {});
    assert_reads(&format!("{{A}}\n{drawn}{{C}}\n"), ALL);
    assert_reads(&format!("{drawn}{{A}} from a paper\n{{C}}\n"), &["{B}", "{A}", "{C}"]);
}

#[test]
fn a_damaged_row_is_named_by_its_line() {
    assert_reads(
        &SPACED.three(0, |rows| rows[0] = "1 2 3 4 5 6 7 8\n".into()),
        &["1: 8 cells, where a row has 9", "{B}", "{C}"],
    );
    assert_reads(
        &SPACED.three(1, |rows| rows[2] = "1 2 3 4 5 6 7 8 12\n".into()),
        &["{A}", "12: 10 cells, where a row has 9", "{C}"],
    );
    assert_reads(
        &SPACED.three(1, |rows| rows[8] = "1 2 3\n".into()),
        &["{A}", "18: 3 cells, where a row has 9", "{C}"],
    );
    assert_reads(
        &COMPACT.three(2, |rows| rows[1] = "12.4o6...\n".into()),
        &["{A}", "{B}", "20: \"o\" is neither a digit nor a blank"],
    );
}

#[test]
fn a_row_that_is_damaged_past_knowing_keeps_the_other_grids_in_step() {
    for (drawing, row) in
        DIVIDED[..3].iter().flat_map(|drawing| (0..9).map(move |row| (drawing, row)))
    {
        assert_only_damaged(
            &drawing.three(1, |rows| rows[row] = "oops\n".into()),
            1,
            "8 rows, where a grid has 9",
        );
    }
    assert_reads(
        &BACK_TO_BACK[4].three(1, |rows| rows[5] = ",,,oops,,,,,\n".into()),
        &["{A}", "15: \"oops\" is neither a digit nor a blank", "{C}"],
    );
}

#[test]
fn a_stray_empty_line_does_no_harm() {
    for drawing in [COMPACT, SPACED].iter().chain(&DIVIDED[..3]) {
        assert_reads(&drawing.three(1, |rows| rows[3].push('\n')), ALL);
    }
}

#[test]
fn spaced_numbers_may_be_wrapped_in_any_way() {
    let numbers: Vec<String> =
        crate::fill("{A}{B}{C}").replace('.', "0").chars().map(String::from).collect();
    for width in 1..=numbers.len() {
        let text: String = numbers.chunks(width).map(|line| line.join(" ") + "\n").collect();
        assert_reads(&text, ALL);
        assert_reads(&format!("3\n{text}"), ALL);
    }
    let text: String = numbers[..200].chunks(20).map(|line| line.join(" ") + "\n").collect();
    assert_reads(&text, &[&misaligned(9)]);
}

#[test]
fn numbers_as_numpy_and_pandas_write_them_are_cells() {
    let puzzle = MADE[0].0.replace('.', "0");
    let rows = |cell: fn(char) -> String, gap: &str| -> Vec<String> {
        (0..9)
            .map(|row| puzzle[row * 9..][..9].chars().map(cell).collect::<Vec<_>>().join(gap))
            .collect()
    };
    assert_reads(
        &rows(|cell| if cell == '0' { String::new() } else { format!("{cell}.0") }, ",").join("\n"),
        &["{A}"],
    );
    assert_reads(&rows(|cell| format!("{cell}.000e+00"), " ").join("\n"), &["{A}"]);
    assert_reads(
        &format!("[[{}]]\n", rows(|cell| format!("{cell}."), " ").join("]\n [")),
        &["{A}"],
    );
    assert_reads(
        &format!("[[{}]]\n", rows(|cell| format!("'{cell}'"), ", ").join("],\n [")),
        &["{A}"],
    );
}

#[test]
fn only_the_puzzle_section_is_read() {
    let [puzzle, state] = [&MADE[0].0, &MADE[0].1].map(|grid| COMPACT.draw(grid, |_| {}));
    assert_reads(
        &format!("#A someone\n[Puzzle]\n{puzzle}[State]\n{state}[PencilMarks]\n,12,,,,,,,\n"),
        &["{A}"],
    );
    assert_reads(&format!("[code]\n{puzzle}[/code]\n"), &["{A}"]);
}

#[test]
fn the_grids_before_a_failure_are_all_read() {
    let text = DIVIDED[0].three(0, |_| {}) + &"n".repeat(2 << 20);
    assert_eq!(
        crate::read(text),
        ["{A}", "{B}", "{C}", "error: line 31 is longer than the limit of 1 MiB"].map(crate::fill)
    );
}

#[test]
fn a_printed_data_frame_is_one_grid() {
    let digits = crate::fill("{A}").replace('.', "0");
    let row = |(number, row): (usize, &[u8])| {
        format!(
            "{number}{}\n",
            row.iter().map(|&cell| format!("  {}", cell as char)).collect::<String>()
        )
    };
    let rows: String = digits.as_bytes().chunks(9).enumerate().map(row).collect();
    assert_reads(&format!("   0  1  2  3  4  5  6  7  8\n{rows}"), &["{A}"]);
}
