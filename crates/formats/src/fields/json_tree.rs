//! A JSON record as a tree of named leaves, and dotted paths into it.
//!
//! An object's children are named by their keys, a chat's messages by their roles, and the elements
//! of any other list by their indices from 0.

use std::borrow::Cow;

use super::groups::group_members;
use super::names::format_positional_name;
use super::value::{Field, Leaf};
use crate::split::json::{JsonValue, Member, remove_extensions};

/// Values below this depth are not searched for boards.
const MAX_DEPTH: usize = 16;
const ROLES: [&str; 6] = ["system", "user", "human", "assistant", "gpt", "developer"];
/// The step of a path that selects every element of a list.
pub(crate) const WILDCARD: &str = "*";

/// The role in the `members` of a chat message.
fn find_role<'a>(members: &[Member<'a>]) -> Option<Cow<'a, str>> {
    members.iter().find(|(name, _)| name == "role" || name == "from")?.1.as_string()
}

fn has_known_role(members: &[Member]) -> bool {
    find_role(members).is_some_and(|role| ROLES.contains(&&*role))
}

pub(crate) fn is_chat(value: JsonValue) -> bool {
    value.first_object().is_some_and(|first| has_known_role(&first.members()))
}

/// Whether `value` is a chat with several roles. A list of one role's messages is not.
pub(super) fn is_conversation(value: JsonValue) -> bool {
    let differ = |[a, b]: &[JsonValue; 2]| find_role(&a.members()) != find_role(&b.members());
    is_chat(value) && value.elements().array_windows().any(differ)
}

pub(crate) fn is_leaf(value: JsonValue) -> bool {
    !value.is_object()
        && (!value.is_array()
            || Field::Json(value).decode_grid(&mut { ninefold_core::Grid::EMPTY })
            || Leaf::from_json(value).is_some())
}

/// Whether `value` is a list of independent values, and neither one board nor a chat.
pub(crate) fn is_list(value: JsonValue) -> bool {
    value.is_array() && !is_chat(value) && !is_leaf(value)
}

/// The children of an object or of a list.
fn get_children(value: JsonValue<'_>) -> Vec<Member<'_>> {
    let is_chat = is_chat(value);
    let name_element = |(element, index): (_, usize)| {
        let role = is_chat.then(|| find_role(&JsonValue::members(element))).flatten();
        (role.unwrap_or_else(|| index.to_string().into()), element)
    };
    let mut children = value.members();
    children.extend(value.elements().into_iter().zip(0..).map(name_element));
    children
}

/// Replaces `columns` by those of a `record`: an object's members, a chat's messages, a list's
/// elements as `column1` and so on, or any other value as `column1`.
pub(crate) fn split_columns<'a>(
    record: &'a [u8],
    columns: &mut Vec<Member<'a>>,
) -> serde_json::Result<()> {
    columns.clear();
    if let Some(object) =
        record.starts_with(b"{").then(|| simdutf8::basic::from_utf8(record).ok()).flatten()
    {
        return JsonValue::parse_object(object, columns);
    }
    let value = JsonValue::parse(record)?;
    if value.is_object() || is_chat(value) {
        *columns = get_children(value);
    } else {
        let values = if is_leaf(value) { vec![value] } else { value.elements() };
        let name = |index| {
            if index == 0 { "column1".into() } else { format_positional_name(index).into() }
        };
        columns.extend((0..).map(name).zip(values));
    }
    Ok(())
}

/// A valid `record` without `NaN` and comments, and with each run of `cell_count` numbered members as
/// one array. `None` if that changes nothing, or does not make it valid.
#[cold]
pub(crate) fn normalize_record(record: &[u8], cell_count: usize) -> Option<Vec<u8>> {
    let (standard, mut columns) = (remove_extensions(record, b"null"), Vec::new());
    split_columns(standard.trim_ascii(), &mut columns).ok()?;
    let grouped = standard.starts_with(b"{").then(|| group_members(&columns, cell_count)).flatten();
    grouped.or_else(|| (standard != record).then(|| standard.trim_ascii().into()))
}

/// Calls `visit` with the path, the source and the value of each leaf of `field`, which is at `path`.
pub(crate) fn visit_leaves<'a>(
    field: Field<'a>,
    path: &str,
    visit: &mut dyn FnMut(&str, Field<'a>, &Leaf),
) {
    fn visit_value<'a>(
        value: JsonValue<'a>,
        path: &str,
        depth: usize,
        visit: &mut dyn FnMut(&str, Field<'a>, &Leaf),
    ) {
        match Leaf::from_json(value) {
            Some(leaf) => visit(path, Field::Json(value), &leaf),
            None if depth == MAX_DEPTH => {
                visit(path, Field::Json(value), &Leaf::Text(value.0.as_bytes().into()))
            }
            None => get_children(value).into_iter().for_each(|(name, child)| {
                // Callers that pass no path do not need one.
                let path = if path.is_empty() { String::new() } else { format!("{path}.{name}") };
                visit_value(child, &path, depth + 1, visit)
            }),
        }
    }
    match field {
        Field::Text(text) => visit(path, field, &Leaf::Text(text.into())),
        Field::Json(value) => visit_value(value, path, 0, visit),
    }
}

/// Calls `visit` with each value at a dotted `path` among `members`. An element may also be named
/// by an index from 0, by one from -1 for the last, or by `*`.
#[inline]
pub(crate) fn visit_path<'a>(
    members: &[Member<'a>],
    path: &str,
    visit: &mut dyn FnMut(JsonValue<'a>),
) {
    for (_, value, rest) in select_members(members, path) {
        visit_subpath(value, rest, visit);
    }
}

fn visit_subpath<'a>(
    value: JsonValue<'a>,
    path: Option<&str>,
    visit: &mut dyn FnMut(JsonValue<'a>),
) {
    match path {
        None => visit(value),
        Some(path) if !value.is_array() => visit_path(&value.members(), path, visit),
        Some(path) => {
            let (step, rest) = split_step(path);
            select_elements(value, step).into_iter().for_each(|it| visit_subpath(it, rest, visit))
        }
    }
}

/// The name and the value of each of `members` with which `path` starts, and the rest of `path`.
#[inline]
pub(super) fn select_members<'a, 'p>(
    members: &[Member<'a>],
    path: &'p str,
) -> impl Iterator<Item = (&'p str, JsonValue<'a>, Option<&'p str>)> {
    members.iter().filter_map(move |(name, value)| match path.strip_prefix(&**name)? {
        "" => Some((path, *value, None)),
        rest => Some((&path[..name.len()], *value, Some(rest.strip_prefix('.')?))),
    })
}

pub(super) fn split_step(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)))
}

/// The elements of `list` that `step` names.
pub(super) fn select_elements<'a>(list: JsonValue<'a>, step: &str) -> Vec<JsonValue<'a>> {
    let mut elements = list.elements();
    match step.parse::<isize>() {
        Ok(index) => {
            let origin = if index < 0 { elements.len() } else { 0 };
            return Vec::from_iter(elements.get(origin.wrapping_add_signed(index)).copied());
        }
        _ if step == WILDCARD => {}
        _ => elements.retain(|it| find_role(&it.members()).is_some_and(|role| role == step)),
    }
    elements
}

/// Whether the leaf at `path` is at or below `pattern`, in which `*` matches any step.
pub(crate) fn is_within(path: &str, pattern: &str) -> bool {
    let mut steps = path.split('.');
    pattern
        .split('.')
        .all(|expected| steps.next().is_some_and(|step| expected == WILDCARD || step == expected))
}
