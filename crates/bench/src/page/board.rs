//! A puzzle drawn in a page. `board.js` does the drawing, so that a page can change it.

use maud::{Html, html};
use ninefold_core::AnyPuzzle;

/// A puzzle at its own size and box shape. The page needs [`board_script`] somewhere after it.
pub fn board(puzzle: &AnyPuzzle) -> Html {
    html! { div.board role="img" aria-label="A Sudoku board" data-box=(puzzle.geometry()) data-puzzle=(puzzle) {} }
}

/// Draws the boards before it, and defines the class `Board` for the scripts after it.
pub fn board_script() -> Html {
    html! {
        style { (Html::from_already_escaped_const(include_str!("board.css"))) }
        script { (Html::from_already_escaped_const(include_str!("board.js"))) }
    }
}
