//! Runs of numbered columns, such as `c0` to `c80` or `A1` to `I9`, that hold one cell each.

use std::collections::HashSet;
use std::ops::Range;

use ninefold_notation::text::trim;

use crate::split::json::{Member, format_object};

/// The index range of each run of `cell_count` numbered `names`.
pub(crate) fn find_cell_groups(names: &[impl AsRef<[u8]>], cell_count: usize) -> Vec<Range<usize>> {
    if names.len() < cell_count {
        return Vec::new();
    }
    let get_stem = |name: &[u8]| -> Option<Vec<u8>> {
        let letters: Vec<u8> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
        let is_coordinate = name.len() == 2 && !letters.is_empty();
        (letters.len() < name.len() && name.len() < 20)
            .then(|| if is_coordinate { b"?".into() } else { letters })
    };
    let are_similar = |a: &&[u8], b: &&[u8]| match (get_stem(a), get_stem(b)) {
        (Some(first), Some(second)) => first == second || first == b"?" && a[0] == b[0],
        _ => false,
    };
    let names: Vec<&[u8]> = names.iter().map(|name| trim(name.as_ref())).collect();
    let (mut groups, mut start) = (Vec::new(), 0);
    for run in names.chunk_by(are_similar) {
        if run.len().is_multiple_of(cell_count)
            && run.iter().collect::<HashSet<_>>().len() == run.len()
        {
            groups.extend(
                (start..start + run.len()).step_by(cell_count).map(|it| it..it + cell_count),
            );
        }
        start += run.len();
    }
    groups
}

/// Replaces each of the `groups` of `values` by the result of `merge`.
pub(crate) fn merge_groups<T>(
    values: &mut Vec<T>,
    groups: &[Range<usize>],
    merge: impl Fn(&[T]) -> T,
) {
    for group in groups.iter().rev() {
        let end = group.end.min(values.len());
        if group.start < end {
            let merged = merge(&values[group.start..end]);
            values.splice(group.start..end, [merged]);
        }
    }
}

/// The name of a group of columns with these `names`, such as `c0 to c80`.
pub(crate) fn format_group_name(names: &[impl AsRef<[u8]>]) -> Vec<u8> {
    [trim(names[0].as_ref()), b" to ", trim(names[names.len() - 1].as_ref())].concat()
}

/// The source of an object in which each run of numbered scalar `members` is one array, if it has any.
pub(crate) fn group_members(members: &[Member], cell_count: usize) -> Option<Vec<u8>> {
    if members.len() < cell_count {
        return None;
    }
    let names: Vec<&str> = members.iter().map(|(name, _)| &**name).collect();
    let mut groups = find_cell_groups(&names, cell_count);
    groups.retain(|group| members[group.clone()].iter().all(|(_, value)| value.0.len() <= 6));
    let mut merged: Vec<(String, String)> =
        members.iter().map(|(name, value)| (name.to_string(), value.0.into())).collect();
    merge_groups(&mut merged, &groups, |group| {
        let (names, values): (Vec<&str>, Vec<&str>) =
            group.iter().map(|(a, b)| (&**a, &**b)).unzip();
        (
            String::from_utf8_lossy(&format_group_name(&names)).into(),
            format!("[{}]", values.join(",")),
        )
    });
    (!groups.is_empty()).then(|| format_object(merged.iter().map(|(a, b)| (&**a, &**b))))
}
