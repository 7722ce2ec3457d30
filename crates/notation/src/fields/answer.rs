//! Selecting the answer in a reply. No natural-language word affects the choice.

use memchr::memmem;
use ninefold_core::AnyPuzzle;

use super::parser::FieldParser;
use crate::model::RecordError;
use crate::model::board::{ParsedBoard, count_kept_givens, get_numbers, to_board};
use crate::model::text::trim;

impl FieldParser {
    /// Adds the boards in the part of `reply` that counts: its last `<answer>` element or its last
    /// `\boxed{}` with a board, or else all of it. `<think>` elements never count.
    pub fn add_reply(&mut self, reply: &[u8]) -> &mut FieldParser {
        if memchr::memchr2(b'<', b'{', reply).is_none() {
            return self.add_text(reply);
        }
        let visible = remove_thinking(reply);
        let tagged = find_last_answer_element(&visible);
        let mut end = visible.len();
        // Nested boxes are searched once, so the time is linear in the length of the reply.
        for start in memmem::rfind_iter(&visible, b"boxed{").map(|start| start + "boxed{".len()) {
            if tagged.as_ref().is_some_and(|tagged| start < tagged.start) {
                break;
            }
            let content = cut_at_closing_brace(&visible[start..std::mem::replace(&mut end, start)]);
            let count = self.candidates.len();
            let substantial_count = self.iter_substantial().count();
            if self.add_text(content).iter_substantial().count() > substantial_count {
                return self;
            }
            self.candidates.truncate(count);
        }
        self.add_text(&visible[tagged.unwrap_or(0..visible.len())])
    }

    /// The answer to `puzzle`: the last full board that keeps most of its givens, or else the last
    /// full board, or else the last partial one.
    ///
    /// A board that only lists the columns or the boxes of the previous one is a check and not an
    /// answer, unless it keeps more of the givens.
    pub fn select_answer(&self, puzzle: Option<&AnyPuzzle>) -> Result<AnyPuzzle, RecordError> {
        if let [only] = &self.candidates[..]
            && let Ok(answer) = only.puzzle()
        {
            return Ok(*answer);
        }
        let count_kept =
            |board: &ParsedBoard| puzzle.map_or((0, 0), |it| count_kept_givens(it, &board.puzzle));
        let keeps_most = |(kept, givens): (usize, usize)| 2 * kept > givens;
        let full_boards = self.iter_boards().filter(|board| !board.has_blanks());
        let best = full_boards.reduce(|best, next| {
            let (best_kept, next_kept) = (count_kept(best), count_kept(next));
            let is_check = next_kept <= best_kept && lists_units(&best.puzzle, &next.puzzle);
            if is_check || keeps_most(best_kept) && !keeps_most(next_kept) { best } else { next }
        });
        let answer = match (best, self.iter_substantial().next_back()) {
            (Some(board), _) => Ok(board.puzzle),
            (None, Some(last)) => last.puzzle().copied().map_err(RecordError::clone),
            (None, None) => Err(self.diagnose_absence()),
        };
        // The size is that of the puzzle, so advice to give another would mislead.
        answer.map_err(|error| match error {
            RecordError::OtherSize { side, expected } => {
                RecordError::from_length(side * side, expected * expected)
            }
            other => other,
        })
    }

    /// A player's grid, which must be the only board. Nothing distinguishes it from any other.
    pub fn select_entries(&self) -> Result<AnyPuzzle, RecordError> {
        let entries = self.select_answer(None)?;
        let is_only_board = self.iter_puzzles().all(|puzzle| *puzzle == entries);
        if is_only_board { Ok(entries) } else { Err(RecordError::SeveralBoards) }
    }
}

/// Whether the rows of `listing` are the columns or the boxes of `board`.
fn lists_units(board: &AnyPuzzle, listing: &AnyPuzzle) -> bool {
    let (board, listing) = (to_board(board), get_numbers(listing));
    let (geometry, side) = (board.geometry(), board.geometry().side());
    [side, 2 * side].into_iter().any(|first_unit| {
        let cells = (first_unit..first_unit + side).flat_map(|unit| geometry.unit(unit));
        cells.map(|&cell| &board.numbers()[usize::from(cell)]).eq(listing.iter())
    })
}

/// `reply` without its `<think>` and `<thinking>` elements. The opening tag may have been part of the prompt, and
/// the closing tag may have been cut off.
fn remove_thinking(reply: &[u8]) -> Vec<u8> {
    let (mut visible, mut start, mut is_thinking) = (Vec::new(), 0, false);
    for end in memmem::find_iter(reply, b"think") {
        let is_here = |name: &&str| reply[end..].starts_with(name.as_bytes());
        let Some(name) = ["think>", "thinking>"].into_iter().find(is_here) else { continue };
        match reply[..end] {
            [.., b'<'] if !is_thinking => {
                visible.extend(reply[start..end - 1].iter().chain(b"\n"));
                is_thinking = true;
            }
            [.., b'<', b'/'] => {
                if !std::mem::take(&mut is_thinking) {
                    visible.clear();
                }
                start = end + name.len();
            }
            _ => {}
        }
    }
    visible.extend_from_slice(if is_thinking { b"" } else { &reply[start..] });
    visible
}

/// The content of the last `<answer>` element that is not empty. The last closing tag may be
/// missing, since it is often a stop sequence.
fn find_last_answer_element(reply: &[u8]) -> Option<std::ops::Range<usize>> {
    let mut limit = reply.len();
    let is_tag = |&tag: &usize| matches!(reply.get(tag + "<answer".len()), Some(b'>' | b' '));
    memmem::rfind_iter(reply, b"<answer").filter(is_tag).find_map(|tag| {
        let limit = std::mem::replace(&mut limit, tag);
        let start = tag + memchr::memchr(b'>', &reply[tag..limit])? + 1;
        let length = memmem::find(&reply[start..limit], b"</answer>");
        let content = start..length.map_or(limit, |length| start + length);
        // Without a closing tag or a digit, it is only a mention of the tag.
        let is_element = length.is_some() || reply[content.clone()].iter().any(u8::is_ascii_digit);
        (is_element && !trim(&reply[content.clone()]).is_empty()).then_some(content)
    })
}

/// `text` up to the brace that closes the group that it starts in.
fn cut_at_closing_brace(text: &[u8]) -> &[u8] {
    let mut depth = 1_usize;
    let end = memchr::memchr2_iter(b'{', b'}', text).find(|&index| {
        depth = if text[index] == b'{' { depth + 1 } else { depth - 1 };
        depth == 0
    });
    &text[..end.unwrap_or(text.len())]
}
