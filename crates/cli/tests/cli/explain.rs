//! `explain`, `rate --human`, puzzles to order, and books.

use ninefold_core::{Grid, Marks};

use crate::support::{CLASHING, LOOSE, Sandbox, lines, pipe, puzzles, solution_of};

/// Pencil marks, a row at a time.
const BEYOND_THE_SCALE: [&str; 9] = [
    "12.45678.12.4.67.91234.67891....67..123.5.789.234.6.89..3.567.....4...891234567..",
    "1.3..67.9123...7...234..78912.4..789.2..56.8..23456.89..3456..912.4.6789123.56.8.",
    "123.56.8...345678.12.4.678.....567..1.34567..12...6.89123456.......5....1.34.6789",
    ".2...6789....5.789..34.6.8912.4.67.9123456.8.1.3.56.89123456.8...3.5.7..12.4.6789",
    ".2.4.67891.3..6....2..567.91.3...789.2.4.67.91.3456789.2345.78912.4...8...3.5.7..",
    ".2.456789..3......1.34.67..1.3.5..891.34.6.89123..678..2...67891.3....89123.56...",
    "1..4....91234...8.1.345.7891234...89..34.6.89123456......4.678.1..45.7891.3..6..9",
    "...456789.2.4.....1..45....123....89123..6.8.1.34..789123...78.12345...9.2.4567.9",
    "1.34....912.4.6.891234567891234...8.12.4.6.891.3456.891.3..6.8.12.45678912.45..89",
];

fn index_of(cell: &serde_json::Value) -> usize {
    let name = cell.as_str().unwrap().as_bytes();
    9 * usize::from(name[1] - b'1') + usize::from(name[3] - b'1')
}

#[test]
fn each_record_has_a_whole_path_that_agrees_with_its_solution_and_its_rating() {
    let mut all = [puzzles("hard", 5), puzzles("expert", 20), puzzles("extreme", 5)].concat();
    all.push(Marks::from(all[5].parse::<Grid>().unwrap()).to_string());
    all.push(BEYOND_THE_SCALE.concat());
    let explained = pipe("explain --format jsonl", lines(&all)).exits(0).objects();
    let rated = pipe("rate --human --format jsonl", lines(&all)).exits(0).objects();
    assert_eq!((explained.len(), &explained[5]["steps"]), (all.len(), &explained[30]["steps"]));
    assert!(explained[31]["technique"] == "trial" && rated[31]["technique"] == "trial");
    for ((puzzle, record), rated) in all[..30].iter().zip(&explained).zip(rated) {
        let (mut cells, solution) = (puzzle.clone().into_bytes(), solution_of(puzzle).into_bytes());
        let symbol =
            |candidate: &serde_json::Value| b'0' + candidate["digit"].as_u64().unwrap() as u8;
        for step in record["steps"].as_array().unwrap() {
            for removal in step["removals"].as_array().unwrap() {
                assert_ne!(solution[index_of(&removal["cell"])], symbol(removal), "{step}");
            }
            if step["placement"].is_object() {
                cells[index_of(&step["placement"]["cell"])] = symbol(&step["placement"]);
            }
        }
        assert_eq!(cells, solution);
        assert_eq!(
            (&record["rating"], &record["technique"]),
            (&rated["rating"], &rated["technique"])
        );
    }
}

#[test]
fn a_puzzle_without_one_solution_gets_its_status() {
    for command in ["explain", "rate --human"] {
        pipe(command, lines(&[LOOSE, CLASHING, "12345"]))
            .exits(1)
            .prints("multiple\ninvalid\nmalformed\n");
        pipe(command, "1.....2..3.....4").exits(2).says("for 9x9 grids and pencil marks");
    }
}

#[test]
fn a_players_wrong_entries_come_before_the_hint() {
    let puzzle = &puzzles("hard", 1)[0];
    let (solution, blank) = (solution_of(puzzle), puzzle.rfind('.').unwrap());
    let with = |symbol: &str| format!("{}{symbol}{}", &solution[..blank], &solution[blank + 1..]);
    let (right, cell) = (&solution[blank..=blank], format!("r{}c{}", blank / 9 + 1, blank % 9 + 1));
    let wrong = if right == "1" { "2" } else { "1" };
    let ran = pipe(&format!("explain {puzzle} {} --steps 1", with(wrong)), "").exits(1);
    let told: Vec<&str> = ran.out.lines().collect();
    assert_eq!(told[1], format!("Mistake: {wrong} in {cell} is wrong"));
    assert!(told[2].starts_with("1. Last cell") && told[2].contains(&cell), "{told:?}");

    let table =
        format!("puzzle,mine\n{puzzle},{}\n{puzzle},{solution}\n{puzzle},oops\n", with("."));
    let ran = pipe("explain --entries-column mine", table)
        .exits(1)
        .says("the player's grid cannot be read");
    ran.shows(told[2]).shows("Nothing is left to fill in");
    // A solution beside the player's grid must not pass for it.
    let mine = with(wrong);
    let drawn = |grid: &str| lines(&Vec::from_iter((0..9).map(|row| &grid[9 * row..][..9])));
    for saved in [
        format!("entries,solution\n{mine},{solution}\n"),
        format!("puzzle,x,solution\n{puzzle},{mine},{solution}\n"),
        format!("entries\n{mine}\n"),
        format!("[Puzzle]\n{}[State]\n{}", drawn(puzzle), drawn(&mine)),
    ] {
        pipe(&format!("explain {puzzle} -"), saved).exits(1).shows(told[1]);
    }
    pipe(&format!("explain {puzzle} -"), format!("{mine} {solution}\n"))
        .exits(1)
        .says("several different boards");
    pipe(&format!("explain {puzzle} -"), format!("puzzle,solution\n{mine},{solution}\n"))
        .exits(2)
        .says("--entries-column");
    pipe(&format!("explain - {solution}"), lines(&[puzzle, puzzle]))
        .exits(2)
        .says("the numbers differ");
}

#[test]
fn puzzles_to_order_meet_it_on_any_number_of_threads() {
    let order = "generate -n 30 --seed 1 --symmetry rotate180 --rating 2.6-4.4 --format csv";
    let made = pipe(&format!("{order} -j 1"), "").exits(0);
    pipe(&format!("{order} -j 3"), "").exits(0).prints(&made.out);
    let ratings = pipe("rate --human --format csv", &made.out).exits(0).column("rating");
    assert_eq!(ratings, made.column("rating"));
    assert!(ratings.iter().all(|rating| ("2.6"..="4.4").contains(&rating.as_str())), "{ratings:?}");

    let made = pipe("generate -n 2 --seed 1 --technique x-wing", "").exits(0);
    assert_eq!(pipe("rate --human --format csv", made.out).column("technique"), ["x-wing"; 2]);
    pipe("generate --seed 1 --technique x-wing --difficulty extreme", "").exits(2).says("too rare");
    pipe("generate --seed 1 --rating 3 --size 6", "").exits(2).says("are for 9x9");
}

#[test]
fn a_book_has_each_puzzle_and_then_each_solution() {
    let sandbox = Sandbox::new();
    let made = sandbox.run("generate -n 7 --size 6 --seed 1 --format csv").exits(0);
    sandbox.write("made.csv", &made.out);
    for command in ["generate -n 7 --size 6 --seed 1", "solve made.csv", "dedupe --exact made.csv"]
    {
        sandbox.run(&format!("{command} -o book.html")).exits(0);
        let book = sandbox.read("book.html");
        let (front, back) = book.split_once("<h2>Solutions").unwrap();
        let values = |text: &str, name: &str| -> Vec<String> {
            text.split(&format!("{name}=\"")).skip(1).map(|rest| rest[..36].into()).collect()
        };
        assert_eq!(values(front, "data-puzzle"), made.column("puzzle"));
        assert_eq!(values(back, "data-solution"), made.column("solution"));
        assert!(!front.contains("data-solution"));
    }
    sandbox
        .write("loose.txt", LOOSE)
        .run("solve loose.txt -o book.html")
        .says("puzzle 1 has several solutions");
    sandbox.run("count made.csv -o counts.html").exits(2).says("make a book");
    sandbox.run("generate -n 2001 --seed 1 -o long.html").exits(2).says("at most 2000");
}

#[test]
fn the_page_keeps_a_files_name_as_text_and_never_replaces_an_input() {
    let sandbox = Sandbox::new();
    let name = if cfg!(windows) { "a&b.txt" } else { "a&<b>.txt" };
    sandbox.write(name, lines(&puzzles("hard", 2)));
    sandbox.run(&format!("explain {name} --report steps.html")).exits(0).prints("");
    let page = sandbox.read("steps.html");
    assert!(page.contains("a&amp;") && !page.contains("<b>.txt"));
    assert_eq!(page.matches("data-steps=").count(), 2);
    sandbox.run(&format!("explain {name} --report {name}")).exits(2).says("also an input");
    sandbox
        .write("many.txt", lines(&puzzles("easy", 101)))
        .run("explain many.txt --report many.html")
        .exits(2)
        .says("at most 100");
}
