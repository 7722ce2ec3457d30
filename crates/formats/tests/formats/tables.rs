use ninefold_core::Grid;
use ninefold_formats::{
    AnswerKind, AnswerReader, Pairing, ReadOptions, Reader, RecordError, Source,
};

use crate::parallel::{Schedule, parse_input};
use crate::{ALL, MADE, NO_PUZZLE, assert_reads, fill, read, read_with};

const INVALID_QUOTE: &str =
    "a quoted field is not closed before a delimiter or a line ending, within the limit of 16 MiB";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "{A}\n{B}\n{C}\n",
        "3\n{A}\n\n{B}\n# a comment\n// another\n{C}\nend\n",
        "Hard puzzles\n2027-01-02\n=======\n{A} the first\n{B}\t# 2, or so\n{C},x\n",
        "9f3a {A}  7.2\n77b1 {B}  1.0\n0c0c   {C} 11.5\n",
        "{A}:1:{a}\n{B}:1:{b}\n{C}:26\n",
        "{a},{A}\n{b},{B}\n{c},{C}\n",
        "My set,,\n,,\nID,Solution,PUZZLE\n1,{a},{A}\nid,solution,puzzle\n2,{b},{B}\n3,{c},{C}\n",
        "Rätsel;Lösung;\n{A};{a};\n{B};{b};\n{C};{c};\n",
        "name\tquiz\nJosé, Jr.\t{A}\n\t{B}\nx y\t{C}\n",
        "\"note\",\"puzzle\"\n\"a, \"\"b\"\"\",\"{A}\"\n\"two\nlines\",\"{B}\"\n\"\n\n# not a comment\n\",{C}\n",
        "puzzle,note\n{A},\"see\n{B}\nabove\"\n{B},\"5\"\" tall\"\n{C},6\" tall\n",
        "puzzle,clues,grid\n1,24,{A}\n2,25,{B}\n3,23,{C}\n",
        "id, puzzle\n1, {A}\n2, '{B}\n3, {C} \n",
        "board,masked\n{a},{A}\n{b},{B}\n{c},{C}\n",
        "Easter Monster {A}\nFoo {B}\n{C}\n",
        "puzzles = [\n  '{A}',\n  '{B}',\n  '{C}',\n]\n",
        "| id | puzzle |\n|---|---|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |\n",
        "\"puzzle\"\n\"1\",\"{A}\"\n\"2\",\"{B}\"\n\"3\",\"{C}\"\n",
        "{A}\n{B} {C}\n",
        "#,puzzle\n1,{A}\n2,{B}\n3,{C}\n",
        "```csv\npuzzle\n{A}\n{B}\n{C}\n```\n",
    ] {
        assert_reads(text, ALL);
    }
}

#[test]
fn a_multi_line_prompt_holds_the_puzzle() {
    assert_reads(
        "solution,prompt\n{a},\"Solve this,\nplease: {A}\"\n{b},Try {B} next\n{c},{C}\n",
        ALL,
    );
}

#[test]
fn a_row_of_empty_fields_is_a_record() {
    assert_reads(
        "My set,,\n,,\nID,Solution,PUZZLE\n1,{a},{A}\n,,\nid,solution,puzzle\n2,{b},{B}\n3,{c},{C}\n",
        &["{A}", "5: the value is empty or missing", "{B}", "{C}"],
    );
}

#[test]
fn a_row_is_a_comment_only_with_a_comment_prefix() {
    let create_options =
        |prefix: &str| ReadOptions { comment_prefix: Some(prefix.into()), ..Default::default() };
    let with_header = "id,puzzle\n#1,{A}\n#2 hard,{B}\n# 9,{A}\n#3,{C}\n";
    assert_reads(with_header, &["{A}", "{B}", "{A}", "{C}"]);
    assert_eq!(read_with(with_header, create_options("# ")), ["{A}", "{B}", "{C}"].map(fill));

    let without_header = "{A},{a}\n#{A},{a}\n{B},{b}\n{C},{c}\n";
    assert_eq!(read_with(without_header, create_options("#")), ["{A}", "{B}", "{C}"].map(fill));
    assert_reads(
        without_header,
        &["{A}", "2: '#' at r1c1 is neither a digit nor a blank", "{B}", "{C}"],
    );
}

#[test]
fn any_blank_a_code_page_and_lone_returns_do() {
    let expected: Vec<String> = ALL.iter().map(|name| fill(name)).collect();
    for blank in ["0", "_", "*", "x", "X", "-"] {
        assert_eq!(read(fill("{A}\n{B}\n{C}\n").replace('.', blank)), expected);
    }
    assert_eq!(
        read([b"# R\xe4tsel\n", fill("{A}\n{B}\n{C} ").as_bytes(), b"\x93sch\xf6n\x94\n"].concat()),
        expected
    );
    assert_eq!(read(fill("id,puzzle\r1,{A}\r2,{B}\r3,{C}\r")), expected);
}

#[test]
fn a_line_that_is_nearly_a_puzzle_is_never_a_title() {
    let puzzle = &MADE[0].0;
    assert_reads(
        &format!("{}\n{{B}}\n", &puzzle[1..]),
        &["1: 80 cells, where a puzzle has 81", "{B}"],
    );
    assert_reads(&format!("{puzzle}5\n{{B}}\n"), &["1: 82 cells, where a puzzle has 81", "{B}"]);
    assert_reads(
        &format!("q{}\n{{B}}\n", &puzzle[1..]),
        &["1: 'q' at r1c1 is neither a digit nor a blank", "{B}"],
    );
    assert_reads(
        &format!("{}\n{{B}}\n", &puzzle[..30]),
        &["1: 30 cells, where a puzzle has 81", "{B}"],
    );
    assert_reads(
        &format!("{}\n{{B}}\n", puzzle.replace('.', "o")),
        &["1: 'o' at r1c1 is neither a digit nor a blank", "{B}"],
    );
    assert_reads(
        &format!("{}\n{{B}}\n", puzzle.replace("...", "…")),
        &["1: '…' at r2c1 is neither a digit nor a blank", "{B}"],
    );
    assert_reads("nr,aufgabe\n1,N/A\n2,{B}\n", &["2: the value is empty or missing", "{B}"]);
    assert_reads("1,\n2,{B}\n", &["1: the value is empty or missing", "{B}"]);
    assert_reads(&format!("{} 5\n", &puzzle[1..]), &["1: 80 cells, where a puzzle has 81"]);
    assert_reads(
        &format!("{{B}}\n{}", &puzzle[..5]),
        &["{B}", "2: 5 cells, where a puzzle has 81"],
    );
}

#[test]
fn a_damaged_puzzle_never_falls_back_on_its_solution() {
    let short = &MADE[0].0[1..];
    assert_reads(
        &format!("{short},{{a}}\n{{B}},{{b}}\n"),
        &["1: 80 cells, where a puzzle has 81", "{B}"],
    );
    assert_reads(&format!("{short},{{a}}\n"), &["1: 80 cells, where a puzzle has 81"]);
    assert_reads(",{a}\n{B},{b}\n", &["1: the value is empty or missing", "{B}"]);
    assert_reads("puzzle,solution\n,{a}\n", &["2: the value is empty or missing"]);
    assert_reads(
        "id,puzzle,solution\n1,{A},{a}\n{B},{b}\n3,{C},{c}\n",
        &["{A}", "3: 2 fields where the other rows have 3, so the columns may be shifted", "{C}"],
    );
    assert_reads(
        "{A} {a}\n {b}\n{C} {c}\n",
        &["{A}", "2: 1 fields where the other rows have 2, so the columns may be shifted", "{C}"],
    );
    assert_reads(
        "puzzle,solution\n#N/A,{a}\n{B},{b}\n",
        &["2: the value is empty or missing", "{B}"],
    );
}

#[test]
fn a_stray_quote_swallows_no_other_record() {
    let expected = [&*format!("2: {INVALID_QUOTE}"), "{B}", "{C}"];
    assert_reads("puzzle,note\n{A},\"open\n{B},x\n{C},y\n", &expected);
    assert_reads("puzzle,note\n{A},\"open\n{B},\"closed\"\n{C},y\n", &expected);
    assert_reads("note,puzzle\n\"open,{A}\nx,{B}\ny,{C}\n", &expected);
}

#[test]
fn two_stray_quotes_form_one_field_and_are_reported() {
    let rows = "{B},x\n".repeat(20);
    for (template, expected) in [
        (format!("puzzle,note\n{{A}},\"open\n{rows}{{C}},closed\"\n"), &["{A}"][..]),
        ("puzzle,note\n{A},\"\n{B},\"\n{C},\"\n".into(), &["{A}", &format!("4: {INVALID_QUOTE}")]),
    ] {
        assert_reads(&template, expected);
        let source = Source::bytes("test", fill(&template).as_bytes());
        assert_eq!(
            parse_input(source, Schedule::DEFAULT, &[]).suspicious_quotes,
            [2],
            "{template}"
        );
    }
}

#[test]
fn a_note_may_quote_a_row_of_its_table() {
    assert_reads(
        "id,puzzle,note\n1,{A},\"Compare\n9,{C},easy\nthanks\"\n2,{B},x\n",
        &["{A}", "{B}"],
    );
}

#[test]
fn line_numbers_count_the_breaks_within_fields() {
    assert_reads(
        "note,puzzle\n\"a\nb\nc\",{A}\nx,oops\n",
        &["{A}", "5: this text has no grid in it"],
    );
}

#[test]
fn status_words_keep_answers_in_step() {
    assert_reads(
        "unsolvable\n{a}\ngave-up\n",
        &[
            "1: the word \"unsolvable\" stands in place of a grid",
            "{a}",
            "3: the word \"gave-up\" stands in place of a grid",
        ],
    );
    assert_reads(
        "invalid\nmalformed\n",
        &[
            "1: the word \"invalid\" stands in place of a grid",
            "2: the word \"malformed\" stands in place of a grid",
        ],
    );
}

#[test]
fn what_a_spreadsheet_did_is_named() {
    assert_reads(
        "quizzes,solutions\n4.3002E+78,8.64371E+80\n",
        &[
            "2: a spreadsheet turned the puzzle into the number 4.3002E+78; import that column as text",
        ],
    );
    assert_reads(
        "4,3002E+78;8,6E+80\n",
        &[
            "1: a spreadsheet turned the puzzle into the number 4,3002E+78; import that column as text",
        ],
    );
    assert_reads(
        &format!("{}\n", "430".repeat(26)),
        &["1: 78 digits, where a puzzle has 81; leading zeros may have been dropped"],
    );
}

#[test]
fn other_content_is_refused_with_its_cause() {
    assert_reads("Dear reader,\nthere is no puzzle here.\n", &[NO_PUZZLE]);
    assert!(read(b"PK\x03\x04 and so on")[0].contains("workbook"));
    assert!(read([0, 1, 2, 200].repeat(100))[0].contains("binary"));
    for nothing in ["", "\n\n", "0\n", "puzzle,solution\n"] {
        assert_reads(nothing, &[]);
    }
}

#[test]
fn a_column_can_be_named_or_numbered() {
    let column = |name: &str| {
        read_with(
            "first,Second\n{A},{B}\n",
            ReadOptions { column: Some(name.into()), ..Default::default() },
        )
    };
    assert_eq!(
        [column("second"), column("2"), column("first")].concat(),
        ["{B}", "{B}", "{A}"].map(fill)
    );
    assert_eq!(
        column("third"),
        [
            "error: no column is called \"third\"; the nearest is \"first\", and there are: \"first\", \"Second\""
        ]
    );
}

#[test]
fn a_line_may_be_a_mebibyte_long_and_no_longer() {
    let text = |length: usize| fill(&format!("{{A}}\n{{B}} {}\n{{C}}\n", "n".repeat(length - 82)));
    assert_eq!(read(text(1 << 20)), ["{A}", "{B}", "{C}"].map(fill));
    assert_eq!(
        read(text((1 << 20) + 1)),
        ["{A}", "error: line 2 is longer than the limit of 1 MiB"].map(fill)
    );
}

#[test]
fn titles_may_be_of_any_number() {
    assert_eq!(
        read(fill(&("a title\n".repeat(30_000) + "{A}\noops\n"))),
        ["{A}", "30002: this text has no grid in it"].map(fill)
    );
}

#[test]
fn no_number_of_status_words_is_taken_for_titles() {
    let records = read(fill(&("unsolvable\n".repeat(20_000) + "{A}\n")));
    assert_eq!((records.len(), &records[20_000]), (20_001, &fill("{A}")));
}

#[test]
fn a_board_may_be_81_columns() {
    let names =
        |stem: &str| (0..81).map(|index| format!("{stem}{index}")).collect::<Vec<_>>().join(",");
    for blank in ["0", ""] {
        let cells = |grid: &str| {
            grid.chars()
                .map(|cell| cell.to_string().replace('.', blank))
                .collect::<Vec<_>>()
                .join(",")
        };
        let rows = |row: &dyn Fn(String, String) -> String| -> String {
            MADE.iter()
                .map(|(puzzle, solution)| row(cells(puzzle), cells(solution)) + "\n")
                .collect()
        };
        assert_reads(&rows(&|puzzle, _| puzzle), ALL);
        assert_reads(&format!("{}\n{}", names("c"), rows(&|puzzle, _| puzzle)), ALL);
        assert_reads(&format!(",{}\n{}", names(""), rows(&|puzzle, _| format!("7,{puzzle}"))), ALL);
        assert_reads(
            &format!(
                "{},{}\n{}",
                names("s"),
                names("p"),
                rows(&|puzzle, solution| format!("{solution},{puzzle}"))
            ),
            ALL,
        );
    }
}

#[test]
fn in_a_file_of_answers_prose_and_empty_lines_keep_their_places() {
    let create_source = |text: &str| Source::bytes("test", fill(text).as_bytes());
    let reader = Reader::new(create_source("{B}\n{A}\n{B}\n{C}\n"), &ReadOptions::default());
    let puzzles = reader.unwrap().unwrap().into_records().next().unwrap().unwrap();
    let mut answer_reader = AnswerReader::new(
        create_source("Sorry, no.\nSure, it is: {a}\n\nFrom {C} I get, in the end, {c}.\n"),
        ReadOptions::default(),
        AnswerKind::Replies,
        Pairing::Automatic,
    );
    let replies = answer_reader.take(&puzzles).unwrap();
    let answers = puzzles.collect_answers::<Grid>(Some(&replies)).unwrap();
    let parse_grid = |name| Ok(fill(name).parse::<Grid>().unwrap());
    assert_eq!(
        answers.iter().collect::<Vec<_>>(),
        [
            [Err(RecordError::NoGrid)],
            [parse_grid("{a}")],
            [Err(RecordError::Missing)],
            [parse_grid("{c}")]
        ]
    );
    assert_eq!(answer_reader.finish(4).unwrap(), 4);
}

#[test]
fn rows_that_have_run_together_are_reported() {
    let joined =
        "it has more fields than the other rows, and a second puzzle; is a line break missing?";
    assert_reads("{A} easy\n{B} medium{C} easy\n", &["{A}", &format!("2: {joined}")]);
    assert_reads("quiz,rating\n{A},1\n{B},2{C},3\n", &["{A}", &format!("3: {joined}")]);
    assert_reads("id,quiz,rating\n1,{A},1\n2,{B},23,{C},3\n", &["{A}", &format!("3: {joined}")]);
    assert_reads("{A} easy\n{B} solved as {b}\n{C} easy\n", ALL);
}

#[test]
fn a_mask_is_not_the_puzzle_and_numbered_titles_are_no_records() {
    let mask = "10".repeat(40) + "1";
    assert_reads(&format!("mask,inp\n{mask},{{A}}\n{mask},{{B}}\n{mask},{{C}}\n"), ALL);
    assert_reads("Puzzle 1\n{A}\n\nPuzzle 2\n{B}\n\nPuzzle 3\n{C}\n", ALL);
}

#[test]
fn a_puzzle_whose_blanks_are_hashes_is_no_comment() {
    let hashes = format!("#7{}", "#".repeat(79));
    let fault = "2: '#' at r1c1 is neither a digit nor a blank";
    assert_reads(&format!("{{A}}\n{hashes}\n{{C}}\n"), &["{A}", fault, "{C}"]);
}

#[test]
fn tabs_in_a_known_header_decide_though_spaces_would_show_a_board_sooner() {
    let fault = "2: it holds several different puzzles; in JSON, name one by its dotted path";
    assert_reads("puzzle\tnote\n{A} or {B}\tx\n{C}\ty\n", &[fault, "{C}"]);
}
