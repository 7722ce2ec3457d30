//! The one function from text to boards, on prompts and replies.

use ninefold_core::Grid;
use ninefold_formats::{
    BoardOptions, Notation, ReadOptions, Reader, RecordError, Source, read_answer, read_puzzle,
};

use crate::{MADE, fill, read_with};

/// Nine lines, each made by `row` from its number and its cells.
fn rows(grid: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells = |line: &[u8]| line.iter().map(|&cell| char::from(cell).to_string()).collect();
    grid.as_bytes()
        .chunks(9)
        .zip(1..)
        .map(|(line, number)| row(number, cells(line)) + "\n")
        .collect()
}

/// A grid in many kinds of dress.
fn dressed(grid: &str) -> Vec<String> {
    let spaced = rows(grid, |_, cells| cells.join(" "));
    let listed =
        |blank: &str| rows(grid, |_, cells| format!("[{}],", cells.join(", ").replace('.', blank)));
    let banded = rows(grid, |number, cells| {
        let row = cells.chunks(3).map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" | ");
        row + if number == 3 || number == 6 { "\n------+-------+------" } else { "" }
    });
    let markdown = rows(grid, |number, cells| {
        format!("| {number} | {} |", cells.join(" | ").replace('.', " "))
    });
    vec![
        format!("Here it is: {grid}"),
        format!("The grid is {grid}."),
        format!("**{grid}**"),
        format!("<answer>{grid}</answer>"),
        format!("\\boxed{{{grid}}}"),
        format!("Use the digits 1 2 3 4 5 6 7 8 9 once each.\n{spaced}Good luck!"),
        format!("Grid 1:\n```text\n{banded}```\nThat is all."),
        format!("<answer>{}</answer>", spaced.trim()),
        format!("9 9\n{}", spaced.replace('.', "-")),
        spaced.replace('\n', "\\n"),
        spaced.replace('\n', " "),
        spaced.replace('.', "?"),
        spaced.replace('.', "-1"),
        banded.replace('\n', " "),
        format!("board = [\n{}]", listed("None")),
        format!("np.array([{}], dtype=float).", listed("nan").trim_end()),
        listed("null").replace('\n', ""),
        format!("| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{}|\n{markdown}", "|---".repeat(10)),
        rows(grid, |number, cells| format!("Row {number}: {}", cells.concat())),
        rows(grid, |number, cells| format!("{number}. {}", cells.join(", "))),
        rows(grid, |_, cells| format!("- {}", cells.join(" "))),
        rows(grid, |_, cells| format!("{} \\\\ \\hline", cells.join(" & "))),
        rows(grid, |_, cells| format!("<tr><td>{}</td></tr>", cells.join("</td><td>"))),
        format!("{}\n{}", &grid[..50], &grid[50..]),
        rows(grid, |number, cells| format!("**Row {number}:** {}", cells.join(" "))),
        rows(grid, |number, cells| format!("- **Row {number}**: {}", cells.join(" "))),
        rows(grid, |number, cells| format!("Row {number}: {},", cells.concat())).replace('\n', " "),
        format!(
            "{{{}}}",
            rows(grid, |number, cells| format!("\"row{number}\": [{}],", cells.join(", ")))
                .replace('\n', " ")
        ),
        format!("[{{\"content\": \"{}\"}}]", spaced.trim().replace('\n', "\\n")),
    ]
}

fn puzzle(text: &str) -> Result<String, RecordError> {
    read_puzzle::<Grid>(fill(text).as_bytes(), &Notation::NINE).map(|grid| grid.to_string())
}

fn answer(text: &str) -> Result<String, RecordError> {
    read_answer::<Grid>(fill(text).as_bytes(), &Notation::NINE).map(|grid| grid.to_string())
}

#[test]
fn a_board_is_found_however_it_is_dressed() {
    for grid in [&MADE[0].0, &MADE[0].1, &MADE[1].0, &format!("123456789{}", &MADE[2].1[9..])] {
        for text in dressed(grid) {
            assert_eq!(
                [puzzle(&text), answer(&text)],
                [Ok(grid.clone()), Ok(grid.clone())],
                "{text}"
            );
        }
    }
}

#[test]
fn the_puzzle_is_the_board_with_blanks_and_the_answer_the_last_full_one() {
    for (first, last) in dressed(&MADE[1].1)
        .iter()
        .zip(dressed(&MADE[0].1))
        .filter(|(first, _)| first.lines().count() != 2)
    {
        let reply = format!(
            "You gave me {{A}} to solve.\nFirst I got\n{first}\nwhich fails. So:\n{last}\nFor {{A}} that holds."
        );
        assert_eq!([puzzle(&reply), answer(&reply)], [Ok(fill("{A}")), Ok(fill("{a}"))], "{reply}");
    }
}

#[test]
fn rows_in_the_reasoning_are_not_joined_to_the_answer() {
    let (wrong, right) = (rows(&MADE[1].1, |_, cells| cells.join(" ")), &dressed(&MADE[0].1)[6]);
    for count in 1..9 {
        let partial: String = wrong.split_inclusive('\n').take(count).collect();
        assert_eq!(
            answer(&format!("So far:\n{partial}Let me start again.\n{right}")),
            Ok(fill("{a}"))
        );
    }
}

#[test]
fn what_is_ambiguous_is_refused() {
    assert_eq!(puzzle("An example: {A}\nNow solve: {B}"), Err(RecordError::SeveralPuzzles));
    assert_eq!(puzzle("I cannot do this."), Err(RecordError::NoGrid));
    let triples: Vec<String> =
        (0..27).map(|index| format!("[{}, {}, 5]", index / 9, index % 9)).collect();
    assert!(puzzle(&triples.join(", ")).is_err());

    let from_zero: String = MADE[0]
        .0
        .chars()
        .map(|cell| cell.to_digit(10).map_or('.', |digit| char::from(b'/' + digit as u8)))
        .collect();
    let expected_error =
        RecordError::MayBeZeroBased { highest: '9', zero_based: "012345678".into() };
    assert_eq!(puzzle(&from_zero), Err(expected_error));
    let board = BoardOptions { symbols: "012345678".parse().ok(), ..BoardOptions::default() };
    assert_eq!(
        read_with(&from_zero, ReadOptions { board, ..ReadOptions::default() }),
        [fill("{A}")]
    );
}

#[test]
fn emphasis_and_ellipses_leave_an_answer_as_it_is() {
    let solution = &MADE[0].1;
    let spaced = rows(solution, |_, cells| cells.join(" "));
    for reply in [
        format!("So it is {solution}..."),
        format!("Hmm...{solution}"),
        spaced.replace('5', "*5*"),
        rows(solution, |number, cells| format!("Row {number}: **{}**", cells.join(" "))),
    ] {
        let read =
            read_answer::<Grid>(reply.as_bytes(), &Notation::NINE).map(|grid| grid.to_string());
        assert_eq!(read.as_ref(), Ok(solution), "{reply}");
    }
}

#[test]
fn the_givens_select_the_answer_and_row_labels_do_not() {
    let spaced = rows(&MADE[0].1, |_, cells| cells.join(" "));
    let check =
        |unit| rows(&MADE[1].1, |number, cells| format!("{unit} {number}: {}", cells.join(",")));
    for reply in
        [format!("{spaced}\nCheck:\n{}", check("Column")), format!("{spaced}{}", check("- Box"))]
    {
        // Without a puzzle, the answer is the last full board.
        assert_eq!(answer(&reply), Ok(fill("{b}")), "{reply}");

        let text = serde_json::json!({ "puzzle": fill("{A}"), "response": reply }).to_string();
        let reader = Reader::new(Source::bytes("test", text.as_bytes()), &ReadOptions::default());
        let records = reader.unwrap().unwrap().into_records().next().unwrap().unwrap();
        let expected: Grid = MADE[0].1.parse().unwrap();
        assert_eq!(records.answers::<Grid>().unwrap(), [Ok(expected)], "{reply}");
    }
}
