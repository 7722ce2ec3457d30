//! Which JSON values form one reply, and which are separate samples.
//!
//! The elements of a list are samples, unless the list is one board, a conversation, or the content
//! blocks of one reply. An element that lacks the requested path is a sample without text.

use super::json_tree::{
    WILDCARD, is_chat, is_conversation, select_elements, select_members, split_step,
};
use super::value::Leaf;
use crate::split::json::{JsonValue, Member};

/// Lists that are nested deeper than this are not split into samples.
const MAX_DEPTH: usize = 16;
/// The names of a list of content blocks in the responses of model APIs.
const BLOCK_LIST_NAMES: [&str; 2] = ["content", "parts"];
const TEXT_BLOCK_TYPES: [&str; 3] = ["text", "output_text", "message"];
/// The types of block, and the names of members, that hold a model's reasoning.
const REASONING_NAMES: [&str; 4] =
    ["thinking", "redacted_thinking", "reasoning", "reasoning_content"];
/// The members that describe a reply.
const ATTRIBUTE_NAMES: [&str; 6] =
    ["type", "role", "finish_reason", "stop_reason", "signature", "summary"];

/// The values of each sample. There is at least one sample.
pub(crate) type Samples<'a> = Vec<Vec<JsonValue<'a>>>;

/// Whether the nested leaf at `path` is reasoning or an attribute, and so is never an answer.
pub(crate) fn is_outside_reply(path: &str) -> bool {
    let is_excluded = |step| REASONING_NAMES.contains(&step) || ATTRIBUTE_NAMES.contains(&step);
    path.split('.').skip(1).any(is_excluded)
}

/// The samples at a dotted `path` among `members`.
pub(crate) fn collect_samples<'a>(members: &[Member<'a>], path: &str) -> Samples<'a> {
    merge_parts(
        select_members(members, path).map(|(name, it, rest)| split_value(it, name, rest, 0)),
    )
}

/// The samples in `value`, or at a `path` within it. `name` is its key in its parent.
pub(crate) fn split_value<'a>(
    value: JsonValue<'a>,
    name: &str,
    path: Option<&str>,
    depth: usize,
) -> Samples<'a> {
    let (step, rest) = match path {
        Some(path) if !value.is_array() => return collect_samples(&value.members(), path),
        Some(path) => split_step(path),
        None if depth < MAX_DEPTH && is_reply_list(value) => (WILDCARD, None),
        None => return vec![vec![value]],
    };
    let are_blocks = BLOCK_LIST_NAMES.contains(&name) && value.first_object().is_some()
        || value
            .elements()
            .into_iter()
            .any(|it| has_type(it, &TEXT_BLOCK_TYPES) || is_reasoning(it));
    let elements = select_elements(value, step).into_iter().filter(|it| !is_reasoning(*it));
    let parts = elements.map(|element| split_value(element, "", rest, depth + 1));
    let samples: Samples = match are_blocks && !is_chat(value) || is_conversation(value) {
        true => merge_parts(parts),
        false => parts.flatten().collect(),
    };
    if samples.is_empty() { vec![Vec::new()] } else { samples }
}

/// Joins the `parts` of one reply. If a part has several samples, each part with text stays separate.
fn merge_parts<'a>(parts: impl Iterator<Item = Samples<'a>>) -> Samples<'a> {
    let parts: Vec<Samples> =
        parts.filter(|part| !matches!(&part[..], [only] if only.is_empty())).collect();
    match parts.iter().any(|part| part.len() > 1) {
        true => parts.concat(),
        false => vec![parts.concat().concat()],
    }
}

/// Whether `value` is a list, and not one board.
fn is_reply_list(value: JsonValue) -> bool {
    value.is_array()
        && match Leaf::from_json(value) {
            Some(Leaf::Cells(array)) => array.elements.len() < 16 && !array.is_nested,
            leaf => leaf.is_none(),
        }
}

fn has_type(block: JsonValue, types: &[&str]) -> bool {
    let is_match = |value: JsonValue| value.as_string().is_some_and(|it| types.contains(&&*it));
    block.members().into_iter().any(|(name, value)| name == "type" && is_match(value))
}

fn is_reasoning(block: JsonValue) -> bool {
    has_type(block, &REASONING_NAMES)
        || block.members().iter().any(|(name, value)| name == "thought" && value.0 == "true")
}
