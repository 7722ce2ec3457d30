//! Boards and pencil marks as values, and their curation.

use ninefold_core::{
    Board, Cell, Difficulty, Digit, GenerateError, Generator, Geometry, Grid, Kind, Marks, Puzzle,
    Random, Recipe, Shuffle, Symmetry, minimize, minimize_noting, rate, solver, solver_for,
};

use crate::oracle::Oracle;
use crate::samples;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn generate(shape: &str, recipe: Recipe, count: u64) -> Vec<Board> {
    let generator = Generator::with_geometry(shape.parse().unwrap(), recipe, 1).unwrap();
    generator
        .puzzles(&mut solver_for::<Board>(), 0..count)
        .unwrap()
        .iter()
        .map(|made| made.puzzle)
        .collect()
}

#[test]
fn the_default_box_is_the_squarest() {
    let shapes = (0..30).flat_map(Geometry::with_side).map(|geometry| geometry.to_string());
    let expected = "2x2 2x3 2x4 3x3 2x5 3x4 2x7 3x5 4x4 3x6 4x5 3x7 2x11 4x6 5x5";
    assert_eq!(shapes.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn bad_text_says_what_is_wrong() {
    let error = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert_eq!(error(&".".repeat(80)), "80 cells, which make no square board");
    assert_eq!(error(&".".repeat(49)), "a side of 7 does not divide into boxes");
    assert_eq!(error(&".".repeat(1296)), "a board has a side of 4 to 25, and not 36");
    assert_eq!(
        error(".....5.........."),
        "'5' at r2c2 is neither a digit of this board nor a blank"
    );
    let error = "2".repeat(729).parse::<Marks>().unwrap_err();
    assert_eq!(error.to_string(), "'2' at r1c1 stands where only 1 or a blank can");
}

#[test]
fn text_and_conversions_lose_nothing() {
    let text = format!("123456789ABCDEFGHIJKLMNOP{}", ".".repeat(600));
    assert_eq!(board(&text.to_lowercase()).to_string(), text);
    assert_eq!(board(&text).to_grid(), None);
    let grid = samples::minimal(1, 1)[0];
    assert_eq!(Board::from(grid).to_grid(), Some(grid));
    assert_eq!(Marks::from(grid).to_string().parse::<Marks>().unwrap().decided(), grid);
}

#[test]
fn verifying_names_the_mistake() {
    let mistake =
        |answer| board("1... ..2. .3.. ...4").verify(&board(answer)).unwrap_err().to_string();
    assert_eq!(mistake("2243 3421 4312 2134"), "the given 1 at r1c1 was changed to 2");
    assert_eq!(mistake("1243 3421 4312 2114"), "1 is in both r4c2 and r4c3");
    assert_eq!(mistake("1243 3421 4312 21.4"), "r4c3 is left blank");
    assert_eq!(mistake(&".".repeat(36)), "the answer has another size or other boxes");

    let (mut marks, mut answer) = (Marks::ALL, Grid::EMPTY);
    marks.set(Cell::new(1).unwrap(), Digit::new(7).unwrap(), false);
    answer.give(1, 7);
    assert_eq!(
        marks.verify(&answer).unwrap_err().to_string(),
        "7 at r1c2 is not among the cell's pencil marks"
    );
}

#[test]
fn generated_boards_are_minimal() {
    for puzzle in ["2x2", "2x3", "3x2", "4x2", "2x5"]
        .iter()
        .flat_map(|shape| generate(shape, Recipe::MINIMAL, 2))
    {
        assert_eq!(Oracle::new(&puzzle).count(2), 1);
        for cell in (0..puzzle.numbers().len()).filter(|&cell| puzzle.numbers()[cell] != 0) {
            let mut without = puzzle;
            without.give(cell, 0);
            assert_eq!(Oracle::new(&without).count(2), 2, "{puzzle:?}");
        }
    }
}

#[test]
fn every_shape_gets_its_clues_and_symmetry() {
    for geometry in Geometry::all() {
        let clues = geometry.cells() / 3 * 2;
        let recipe = Recipe::default().with_clues(clues..=clues).with_symmetry(Symmetry::Rotate180);
        let puzzle = generate(&geometry.to_string(), recipe, 1)[0];
        let pattern = || puzzle.numbers().iter().map(|&number| number == 0);
        assert!(pattern().eq(pattern().rev()));
        assert_eq!((puzzle.clues(), Oracle::new(&puzzle).count(2)), (clues, 1));
    }
}

#[test]
fn boards_get_their_grades_and_kinds() {
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert] {
        let puzzles = generate("3x4", Recipe::default().with_difficulty(difficulty), 3);
        for rating in rate(&mut solver_for::<Board>(), &puzzles) {
            assert_eq!(rating.unwrap().grade, difficulty.grade());
        }
    }
    for (kind, solutions) in [(Kind::Multiple, 2), (Kind::Unsolvable, 0)] {
        for puzzle in generate("2x3", Recipe::default().with_kind(kind).with_hostile(true), 5) {
            assert_eq!((puzzle.clash(), Oracle::new(&puzzle).count(2)), (None, solutions));
        }
    }
    let extreme = Recipe::default().with_difficulty(Difficulty::Extreme);
    let refusal = Generator::with_geometry("4x4".parse().unwrap(), extreme, 1).err();
    assert_eq!(refusal, Some(GenerateError::ExtremeSize));
}

#[test]
fn a_large_dig_stops_and_says_so() {
    let generator = Generator::with_geometry("5x5".parse().unwrap(), Recipe::MINIMAL, 1).unwrap();
    let (made, is_cut_short) =
        generator.puzzles_noting(&mut solver_for::<Board>(), 0..1).unwrap()[0];
    assert!(is_cut_short);
    assert_eq!(Oracle::new(&made.puzzle).count(2), 1);
}

#[test]
fn nine_by_nine_is_curated_alike_as_any_kind() {
    let grids = Generator::new(Recipe::MINIMAL, 1).unwrap().puzzles(&mut solver(), 0..20).unwrap();
    let grids: Vec<Grid> = grids.iter().map(|made| made.puzzle).collect();
    let boards = generate("3x3", Recipe::MINIMAL, 20);
    assert!(boards.iter().map(|board| board.to_grid().unwrap()).eq(grids.iter().copied()));

    let marks: Vec<Marks> = grids.iter().map(|&grid| grid.into()).collect();
    let ratings = rate(&mut solver(), &grids).into_iter().flatten();
    let as_marks = rate(&mut solver_for::<Marks>(), &marks).into_iter().flatten();
    assert!(ratings.clone().eq(rate(&mut solver_for::<Board>(), &boards).into_iter().flatten()));
    assert!(
        ratings
            .map(|rating| (rating.grade, rating.score))
            .eq(as_marks.map(|rating| (rating.grade, rating.score)))
    );
    assert_eq!(
        marks[0].shuffled(&mut Random::new(1, 0)),
        grids[0].shuffled(&mut Random::new(1, 0)).into()
    );
}

#[test]
fn boards_of_several_shapes_are_minimized_together() {
    let spare = |shape, clues| generate(shape, Recipe::default().with_clues(clues..=clues), 1)[0];
    let boards = [spare("2x3", 30), spare("2x2", 14), board("................"), spare("3x2", 30)];
    let together = minimize(&mut solver_for::<Board>(), &boards, Some(1));
    for (board, result) in boards.iter().zip(together) {
        assert_eq!(minimize(&mut solver_for::<Board>(), &[*board], Some(1)), [result]);
        assert_eq!(result.is_ok_and(|less| less.clues() < board.clues()), board.clues() > 0);
    }
}

#[test]
fn minimized_marks_need_every_clue() {
    let marks = Marks::from(samples::minimal(2, 1)[0]);
    let minimized = minimize_noting(&mut solver_for::<Marks>(), &[marks], Some(1))[0].unwrap();
    assert!(!minimized.is_cut_short && minimized.puzzle.clues() < marks.clues());
    assert_eq!(Oracle::new(&minimized.puzzle).count(2), 1);
    for (cell, digit) in Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit))) {
        let mut looser = minimized.puzzle;
        looser.set(cell, digit, true);
        assert!(looser == minimized.puzzle || Oracle::new(&looser).count(2) == 2);
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_the_shape_of_a_box() {
    use ninefold_core::Outcome;
    use serde_json::{from_value, json, to_value};

    let value = (Outcome::Solved(Board::empty("3x2".parse().unwrap())), Marks::ALL);
    let stored = json!([{ "solved": ["3x2", ".".repeat(36)] }, "123456789".repeat(81)]);
    assert_eq!(to_value(value).unwrap(), stored);
    assert_eq!(from_value::<(Outcome<Board>, Marks)>(stored).unwrap(), value);
    assert!(from_value::<Board>(json!(["2x2", "1"])).is_err());
}
