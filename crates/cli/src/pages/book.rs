//! Puzzles laid out for printing, with their solutions at the back.

use anyhow::{Result, ensure};
use maud::{Html, html};
use ninefold_bench::page::{board, board_script, document};
use ninefold_core::{AnyPuzzle, Outcome, Solvable, SolveOptions, solver_for};
use ninefold_formats::{Notation, Value};

use crate::exit::say;

/// A browser takes some seconds to lay out so many.
const MOST_PUZZLES: usize = 2000;

/// One puzzle of a book.
pub struct Entry {
    puzzle: AnyPuzzle,
    /// Its one solution, if that is known.
    solution: Option<AnyPuzzle>,
    rating: Option<String>,
    symbols: String,
}

impl Entry {
    /// `columns` are the names and values that a table would have for the puzzle.
    pub fn new<'a>(
        puzzle: AnyPuzzle,
        is_unique: bool,
        columns: impl Iterator<Item = (&'a &'a str, &'a Value<'a>)>,
        notation: &Notation,
    ) -> Entry {
        let mut entry =
            Entry { puzzle, solution: None, rating: None, symbols: notation.symbols().to_string() };
        for (&name, &value) in columns {
            match (name, value) {
                ("solution", _) if is_unique => entry.solution = value.puzzle(),
                ("rating", Value::Literal(rating)) => {
                    entry.rating = Some(format!("rated {rating}"))
                }
                _ => {}
            }
        }
        entry
    }

    /// A solution, and what is to be said if it is not the only one.
    fn solve(&self) -> (Option<AnyPuzzle>, Option<&'static str>) {
        fn solve<P: Solvable>(puzzle: &P) -> (Option<AnyPuzzle>, Option<&'static str>) {
            match solver_for::<P>().solve(puzzle, SolveOptions::default()) {
                Outcome::Unique(solution) => (Some(solution.into()), None),
                Outcome::Multiple(solution) => (Some(solution.into()), Some("several solutions")),
                _ => (None, Some("no solution")),
            }
        }
        match &self.puzzle {
            _ if self.solution.is_some() => (self.solution, None),
            AnyPuzzle::Grid(grid) => solve(grid),
            AnyPuzzle::Board(board) => solve(board),
            AnyPuzzle::Marks(marks) => solve(marks),
        }
    }

    /// The class that gives it its size on the page.
    fn size(&self) -> &'static str {
        match self.puzzle.geometry().side() {
            _ if matches!(self.puzzle, AnyPuzzle::Marks(_)) => "marked",
            ..=6 => "small",
            7..=9 => "usual",
            10..=16 => "large",
            _ => "huge",
        }
    }
}

#[derive(Default)]
pub struct Book(Vec<Entry>);

impl Book {
    pub fn check_size(puzzles: u64) -> Result<()> {
        ensure!(puzzles <= MOST_PUZZLES as u64, "a book holds at most {MOST_PUZZLES} puzzles");
        Ok(())
    }

    pub fn add(&mut self, entries: Vec<Entry>) -> Result<()> {
        self.0.extend(entries);
        Book::check_size(self.0.len() as u64)
    }

    pub fn to_html(&self) -> String {
        let solved: Vec<_> = self.0.iter().map(Entry::solve).collect();
        let flaws =
            || (1..).zip(&solved).filter_map(|(number, (_, flaw))| Some((number, (*flaw)?)));
        if let Some((number, flaw)) = flaws().next() {
            let count = flaws().count();
            say(format_args!(
                "the book's puzzle {number} has {flaw}; {count} in all lack exactly one, and are marked at the back"
            ));
        }
        let body = html! {
            div.sheets { @for (number, entry) in (1..).zip(&self.0) {
                (figure(number, entry, entry.rating.as_deref(), None))
            } }
            h2 { "Solutions" }
            div.sheets.solutions { @for ((number, entry), (solution, flaw)) in (1..).zip(&self.0).zip(&solved) {
                (figure(number, entry, *flaw, solution.as_ref()))
            } }
            (board_script())
            style { (Html::from_already_escaped_const(include_str!("book.css"))) }
            script { (Html::from_already_escaped_const(include_str!("book.js"))) }
        };
        document("Sudoku", body)
    }
}

fn figure(
    number: usize,
    entry: &Entry,
    remark: Option<&str>,
    solution: Option<&AnyPuzzle>,
) -> Html {
    html! { figure class=(entry.size()) data-symbols=(entry.symbols) data-solution=[solution] {
        figcaption { b { (number) } " " small { (remark.unwrap_or_default()) } }
        (board(&entry.puzzle))
    } }
}
