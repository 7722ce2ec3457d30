//! Which values of a JSON document are its records, such that no puzzle in it is skipped.
//!
//! | A value that holds boards | Is |
//! |---|---|
//! | A list | A record for each element. An element that is a list of puzzles, or only wraps some, is opened |
//! | An object with one puzzle, or with a member named as puzzles are | One record |
//! | An object of equally long columns, or of `columns` and `data` | A table, as pandas writes it |
//! | Any other object | A wrapper, and each member that holds puzzles is opened |

use std::borrow::Cow;

use ninefold_core::AnyPuzzle;
use ninefold_notation::{FieldParser, Notation, count_kept_givens};

use super::json_tree::{is_leaf, is_list, visit_leaves};
use super::names::{is_answer_name, is_known_name, is_puzzle_name, is_strong_puzzle_name};
use super::value::Field;
use crate::split::json::{JsonValue, Member, format_object};
use crate::split::json_document::{Parent, split_partial};

/// Wrappers below this depth are records.
const MAX_DEPTH: usize = 16;
/// The number of elements of a long array that are searched for a board.
const SAMPLED_ELEMENTS: usize = 100;

/// The most that a value holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    NoBoard,
    MalformedBoards,
    FullBoards,
    OnePuzzle,
    Puzzles,
}

/// Receives the value at which a record starts, and the record's source.
pub(super) type Emit<'e> = &'e mut dyn FnMut(JsonValue, &[u8]);

pub(super) struct RecordSelector {
    parser: FieldParser,
}

impl RecordSelector {
    pub(super) fn new(notation: &Notation) -> RecordSelector {
        RecordSelector { parser: FieldParser::new(notation) }
    }

    /// Emits the records in a `value` of the document.
    pub(super) fn select(&mut self, value: JsonValue, parent: Parent, emit: Emit) {
        match parent {
            Parent::Document => self.open(value, 0, emit),
            Parent::Array => self.open_element(value, 0, emit),
            Parent::Object
                if matches!(self.classify(value).0, Content::NoBoard | Content::FullBoards) => {}
            Parent::Object => self.open(value, 0, emit),
        }
    }

    /// Whether a long container that starts with `window` can be read one child at a time. A long
    /// array of strings in an object cannot, because it may be one column of a table.
    pub(super) fn is_streamable(
        &mut self,
        window: &[u8],
        parent: Parent,
        is_in_array: bool,
    ) -> bool {
        let (mut window, mut parent) = (window, parent);
        for _ in 0..MAX_DEPTH {
            if window.starts_with(b"[") && parent == Parent::Array {
                return true;
            } else if is_in_array || !matches!(window, [b'[' | b'{', ..]) {
                return false;
            }
            let (children, incomplete) = split_partial(window);
            if window.starts_with(b"[") {
                let elements =
                    children.iter().take(SAMPLED_ELEMENTS).flat_map(|it| JsonValue::parse(it));
                let mut objects = elements.take_while(|element| element.is_object());
                return objects.any(|object| self.holds_puzzle(object));
            }
            (window, parent) = (incomplete, Parent::Object);
        }
        false
    }

    /// What `value` holds, and its first puzzle.
    fn classify(&mut self, value: JsonValue) -> (Content, Option<Box<AnyPuzzle>>) {
        let (mut content, mut first) = (Content::NoBoard, None);
        let mut classify_part = |part: JsonValue| {
            visit_leaves(Field::Json(part), "", &mut |_, _, leaf| {
                leaf.add_to_parser(self.parser.clear(), false);
                let summary = self.parser.summarize();
                // A board of another size is a puzzle too, and differs from every other.
                let is_other_size = summary.has_other_size && !summary.has_valid_board();
                content = content.max(match summary.puzzle {
                    Some(puzzle) if content < Content::OnePuzzle => {
                        first = Some(puzzle);
                        Content::OnePuzzle
                    }
                    Some(puzzle) if first.as_ref() == Some(&puzzle) => Content::OnePuzzle,
                    Some(_) => Content::Puzzles,
                    None if is_other_size && content >= Content::OnePuzzle => Content::Puzzles,
                    None if is_other_size => Content::OnePuzzle,
                    None if summary.has_full_board => Content::FullBoards,
                    None if summary.has_malformed_board => Content::MalformedBoards,
                    None => Content::NoBoard,
                });
            });
            content == Content::Puzzles
        };
        // Two puzzles decide the result, so the rest of a long list is not parsed.
        let parts = if is_leaf(value) {
            vec![value]
        } else {
            get_cells(value).into_iter().map(|it| it.1).collect()
        };
        let _ = parts.into_iter().any(&mut classify_part);
        (content, first)
    }

    fn holds_puzzle(&mut self, value: JsonValue) -> bool {
        self.classify(value).0 >= Content::OnePuzzle
    }

    fn open(&mut self, value: JsonValue, depth: usize, emit: Emit) {
        if depth < MAX_DEPTH && is_list(value) {
            value
                .elements()
                .into_iter()
                .for_each(|element| self.open_element(element, depth + 1, emit));
        } else if depth < MAX_DEPTH && value.is_object() {
            self.open_object(value, depth, emit);
        } else if !value.is_array() || !value.elements().is_empty() {
            emit(value, value.0.as_bytes());
        }
    }

    fn open_element(&mut self, element: JsonValue, depth: usize, emit: Emit) {
        if self.is_container(element) {
            self.open(element, depth, emit)
        } else {
            emit(element, element.0.as_bytes())
        }
    }

    /// Whether an `element` of a list holds several records, instead of being one.
    fn is_container(&mut self, element: JsonValue) -> bool {
        let is_flat = memchr::memchr2(b'[', b'{', &element.0.as_bytes()[1..]).is_none();
        if element.is_object() && is_flat || !element.is_object() && !is_list(element) {
            return false;
        }
        let children = get_cells(element);
        // A list that is mostly puzzles is a batch, unless it starts with an id.
        if element.is_array() && children[0].1.0.parse::<f64>().is_err() {
            let puzzle_count =
                children.iter().filter(|(_, child)| self.holds_puzzle(*child)).count();
            if puzzle_count > (children.len() / 2).max(1) {
                return true;
            }
        }
        if is_flat
            || children.iter().any(|(name, child)| is_strong_puzzle_name(name) && is_leaf(*child))
        {
            return false;
        }
        let is_collection = |child: JsonValue| is_list(child) || has_index_keys(&child.members());
        let (collections, others): (Vec<&Member>, Vec<&Member>) =
            children.iter().partition(|it| is_collection(it.1));
        let content = collections.iter().map(|(_, child)| self.classify(*child).0).max();
        let mut belongs_to_record = |(name, other): &&Member| match self.classify(*other).0 {
            Content::OnePuzzle | Content::Puzzles => true,
            other => {
                content == Some(Content::OnePuzzle)
                    && (other > Content::NoBoard || is_answer_name(name))
            }
        };
        content >= Some(Content::OnePuzzle) && !others.iter().any(&mut belongs_to_record)
    }

    fn open_object(&mut self, object: JsonValue, depth: usize, emit: Emit) {
        let members = object.members();
        if emit_split_table(&members, emit) {
            return;
        }
        let contents: Vec<_> = members.iter().map(|(_, member)| self.classify(*member)).collect();
        let best = contents.iter().map(|(content, _)| *content).max().unwrap_or(Content::NoBoard);
        let is_selected = |index: &usize| match contents[*index].0 {
            Content::NoBoard => false,
            Content::FullBoards => best == Content::FullBoards,
            _ => true,
        };
        let selected: Vec<usize> = (0..members.len()).filter(is_selected).collect();
        let is_record = |members: &[Member]| {
            members.iter().any(|(name, it)| is_puzzle_name(name) && is_leaf(*it))
        };
        let is_named_leaf = |&index: &usize| is_record(&members[index..=index]);
        let has_lists = selected.iter().map(|&index| members[index].1).any(|value| {
            is_list(value) || value.members().iter().any(|(_, member)| is_list(*member))
        });
        let record_count =
            members.iter().filter(|(_, member)| is_record(&member.members())).count();
        let puzzles = || contents.iter().filter(|(content, _)| *content >= Content::OnePuzzle);
        let has_one_puzzle = best != Content::Puzzles
            && puzzles().zip(puzzles().skip(1)).all(|(a, b)| a.1.is_some() && a.1 == b.1);
        let is_single =
            has_one_puzzle && !has_lists && (best != Content::FullBoards || selected.len() == 1);

        if record_count == 0 && emit_column_table(&members, &contents, &selected, emit) {
            return;
        } else if selected.iter().any(is_named_leaf) || record_count < 2 && is_single {
            return emit(object, object.0.as_bytes());
        }
        // In a map of records, a member without a puzzle is a malformed record.
        let is_map = !has_lists && selected.len() >= 2 && 2 * selected.len() > members.len();
        let example = selected.first().map(|&index| members[index].1.members()).unwrap_or_default();
        for (index, (_, member)) in members.iter().enumerate() {
            let resembles_record = || match member.0.as_bytes()[0] {
                b'{' => {
                    member.members().iter().any(|(name, _)| example.iter().any(|it| it.0 == *name))
                }
                b'"' | b'[' => is_map && example.is_empty(),
                first => is_map && first == b'n',
            };
            if is_selected(&index) || (is_map || record_count >= 2) && resembles_record() {
                let key = (is_map || record_count >= 2).then_some(&*members[index].0);
                self.open(*member, depth + 1, &mut |start, source| match key {
                    Some(key) if member.is_object() && source.len() == member.0.len() => {
                        emit(start, &append_key(member.members(), key))
                    }
                    Some(key) if example.is_empty() && source.len() == member.0.len() => {
                        emit(start, &append_key(vec![("column1".into(), *member)], key))
                    }
                    _ => emit(start, source),
                });
            }
        }
    }
}

/// The source of a record from a map: its `members`, and its `key` as one more, named `key`.
fn append_key(members: Vec<Member>, key: &str) -> Vec<u8> {
    let value = serde_json::Value::from(key).to_string();
    let mut name = String::from("key");
    while members.iter().any(|(other, _)| *other == name) {
        name.insert(0, '_');
    }
    format_object(members.iter().map(|(name, it)| (&**name, it.0)).chain([(&*name, &*value)]))
}

/// The members of an object, or the elements of an array with empty names.
fn get_cells(value: JsonValue<'_>) -> Vec<Member<'_>> {
    let mut cells = value.members();
    cells.extend(value.elements().into_iter().map(|element| (Cow::from(""), element)));
    cells
}

fn has_index_keys(members: &[Member]) -> bool {
    members.len() > 1 && members.iter().all(|(name, _)| name.parse::<u64>().is_ok())
}

/// Emits the rows of a table that pandas wrote with `orient="split"`, if `members` are one.
fn emit_split_table(members: &[Member], emit: Emit) -> bool {
    let find = |key: &str| members.iter().find(|(name, _)| name == key).map(|(_, value)| *value);
    let Some((columns, data)) = find("columns").zip(find("data")) else { return false };
    let names: Vec<Cow<str>> = columns.elements().into_iter().map(JsonValue::to_plain).collect();
    let rows = data.elements();
    let is_table = !names.is_empty()
        && data.is_array()
        && rows.iter().all(|row| row.elements().len() == names.len());
    for row in rows.iter().filter(|_| is_table) {
        emit(
            *row,
            &format_object(names.iter().zip(row.elements()).map(|(name, it)| (&**name, it.0))),
        );
    }
    is_table
}

/// Emits the rows of a table that is stored by column, if `members` are one. Each column is an
/// array, or an object with the same keys as the others. `selected` are the members with boards.
fn emit_column_table(
    members: &[Member],
    contents: &[(Content, Option<Box<AnyPuzzle>>)],
    selected: &[usize],
    emit: Emit,
) -> bool {
    // An array of 81 ids looks like a board, but it is not a list of boards.
    let lists = || selected.iter().copied().filter(|&index| !is_leaf(members[index].1));
    let rank =
        |&index: &usize| (!is_puzzle_name(&members[index].0), is_answer_name(&members[index].0));
    let Some(primary) = lists().min_by_key(rank) else { return false };
    let columns: Vec<Vec<Member>> = members.iter().map(|(_, member)| get_cells(*member)).collect();
    let puzzles = &columns[primary];
    let is_aligned =
        |index: &usize| columns[*index].iter().map(|it| &it.0).eq(puzzles.iter().map(|it| &it.0));
    let aligned: Vec<usize> = (0..members.len()).filter(is_aligned).collect();
    let has_own_puzzles = |index: &usize| match (&contents[primary].1, &contents[*index]) {
        _ if *index == primary || is_answer_name(&members[*index].0) => false,
        (Some(puzzle), (_, Some(other))) => {
            let (kept, givens) = count_kept_givens(puzzle, other);
            kept < givens
        }
        (_, (content, _)) => *content >= Content::OnePuzzle,
    };
    let has_index = members[primary].1.is_array() || has_index_keys(puzzles);
    let has_plain_column =
        aligned.iter().any(|&index| !selected.contains(&index) || is_leaf(members[index].1));
    let is_named = is_puzzle_name(&members[primary].0) && !members[primary].0.ends_with('s');
    let is_table = aligned.len() >= 2
        && selected.iter().all(is_aligned)
        && puzzles.iter().all(|(name, cell)| is_leaf(*cell) && !is_known_name(name.as_bytes()))
        && (has_index && (has_plain_column || is_named)
            || !lists().any(|index| has_own_puzzles(&index)));
    for (row, (_, puzzle)) in puzzles.iter().enumerate().filter(|_| is_table) {
        emit(
            *puzzle,
            &format_object(aligned.iter().map(|&it| (&*members[it].0, columns[it][row].1.0))),
        );
    }
    is_table
}
