//! Checks a step's stated reason, with none of the code that found it.
//!
//! A reason comes down to **premises**: lists of candidates, each of which has a true one. Each
//! premise is held against the position. Then a plain search shows that the step follows from the
//! premises alone.

use ninefold_core::{Cell, Digit};
use ninefold_explain::{
    Candidate, Cells, Chain, Digits, Escape, Fact, Group, Reason, Step, Subset, Technique, Unit,
    Units,
};

use crate::samples::Moment;

pub type Premise = Vec<Candidate>;

/// Panics unless the step's reason is true of the position, and proves what the step does.
pub fn check(moment: &Moment) {
    let step = &moment.step;
    assert!(step.placement.is_some() == step.removals.is_empty(), "{step}");
    assert!(
        step.removals.iter().chain(step.placement).all(|it| moment.candidates.contains(it)),
        "{step}"
    );
    step.chains().iter().for_each(|chain| check_links(moment, chain));
    assert!(step.is_trial() || follows(step, &premises(moment)), "{step}");
}

/// Whether the premises leave no way for the step to be wrong.
pub fn follows(step: &Step, premises: &[Premise]) -> bool {
    let without = |is_out: &dyn Fn(Candidate) -> bool| narrowed(premises, is_out);
    step.removals.iter().all(|removed| !can_hold(&without(&|it| conflict(it, removed))))
        && step.placement.is_none_or(|placed| !can_hold(&without(&|it| it == placed)))
}

fn can_hold(premises: &[Premise]) -> bool {
    let Some(shortest) = (0..premises.len()).min_by_key(|&index| premises[index].len()) else {
        return true;
    };
    let mut others = premises.to_vec();
    others
        .swap_remove(shortest)
        .into_iter()
        .any(|pick| can_hold(&narrowed(&others, &|it| conflict(it, pick))))
}

fn narrowed(premises: &[Premise], is_out: &dyn Fn(Candidate) -> bool) -> Vec<Premise> {
    premises
        .iter()
        .map(|premise| premise.iter().copied().filter(|&it| !is_out(it)).collect())
        .collect()
}

fn conflict(a: Candidate, b: Candidate) -> bool {
    let units = |cell: Cell| [cell.row(), 9 + cell.column(), 18 + cell.box_index()];
    let share_a_unit = units(a.cell).iter().any(|unit| units(b.cell).contains(unit));
    if a.cell == b.cell { a.digit != b.digit } else { a.digit == b.digit && share_a_unit }
}

/// What the step's reason states, having checked that it is so.
pub fn premises(moment: &Moment) -> Vec<Premise> {
    let step = &moment.step;
    let whole = |group| confined(moment, group, Cells::ALL, Digits::ALL);
    let cells = |cells: Cells| cells.iter().map(Group::of_cell).map(whole).collect::<Vec<_>>();
    let single_in = |unit: Option<Unit>| Some(whole(Group::of_unit(unit?, step.placement?.digit)));
    match step.reason {
        Reason::LastCell(unit) => {
            let blanks: Cells =
                unit.cells().iter().filter(|&cell| moment.grid.get(cell).is_none()).collect();
            assert_eq!(blanks.len(), 1, "{step}");
            cells(blanks)
        }
        Reason::Single(group) => vec![whole(group)],
        Reason::Intersection { digit, source, target, cells, single_in: unit } => {
            let places = confined(
                moment,
                Group::of_unit(source, digit),
                cells & target.cells(),
                Digits::ALL,
            );
            [places].into_iter().chain(single_in(unit)).collect()
        }
        Reason::NakedSubset(subset) => naked(moment, subset),
        Reason::HiddenSubset(subset) => hidden(moment, subset, subset.cells)
            .into_iter()
            .chain(single_in(Some(subset.unit)))
            .collect(),
        Reason::Fish { digit, bases, covers, cells } => {
            assert_eq!(bases.len(), covers.len(), "{step}");
            let places = |base| {
                confined(moment, Group::of_unit(base, digit), cells & covers.cells(), Digits::ALL)
            };
            bases.iter().map(places).collect()
        }
        Reason::Wing { pivot, pivot_digits, pincers, .. } => [
            cells(pincers),
            vec![confined(moment, Group::of_cell(pivot), Cells::ALL, pivot_digits)],
        ]
        .concat(),
        Reason::Deadly { cells, digits, ref extras, escape } => {
            check_deadly(moment, cells, digits, extras);
            let extra_cells: Cells = extras.iter().map(|extra| extra.cell).collect();
            let more = match escape {
                Escape::NakedSubset(subset) => naked(moment, subset),
                Escape::HiddenSubset(subset) => hidden(moment, subset, subset.cells | extra_cells),
                Escape::LockedDigit { unit, digit } => {
                    vec![confined(moment, Group::of_unit(unit, digit), extra_cells, Digits::ALL)]
                }
                _ => Vec::new(),
            };
            [vec![extras.clone()], more].concat()
        }
        Reason::Exclusion { partners, excluders } => cells(partners | excluders),
        _ => {
            let links = step.chains().iter().flat_map(|chain| &chain.links);
            let mut groups: Vec<_> =
                links.filter(|link| link.to.is_true).map(|link| link.within).collect();
            if let Reason::Cases { group, ref chains } = step.reason {
                let starts: Vec<_> = chains.iter().map(|chain| chain.assumption).collect();
                assert_eq!(
                    starts,
                    whole(group).into_iter().map(Fact::holds).collect::<Vec<_>>(),
                    "{step}"
                );
                assert!(
                    chains.iter().all(|chain| chain.conclusion() == chains[0].conclusion()),
                    "{step}"
                );
                groups.push(group);
            }
            groups.sort();
            groups.dedup();
            groups.into_iter().map(whole).collect()
        }
    }
}

/// A group's candidates, which must all be within the stated cells and digits.
fn confined(moment: &Moment, group: Group, cells: Cells, digits: Digits) -> Premise {
    let left = left_in(moment, group);
    let is_as_stated = |it: &Candidate| cells.contains(it.cell) && digits.contains(it.digit);
    assert!(!left.is_empty() && left.iter().all(is_as_stated), "{group} in {}", moment.step);
    left
}

fn left_in(moment: &Moment, group: Group) -> Vec<Candidate> {
    group.candidates().into_iter().filter(|&it| moment.candidates.contains(it)).collect()
}

fn naked(moment: &Moment, Subset { unit, cells, digits }: Subset) -> Vec<Premise> {
    cells.iter().map(|cell| confined(moment, Group::of_cell(cell), unit.cells(), digits)).collect()
}

fn hidden(moment: &Moment, Subset { unit, digits, .. }: Subset, within: Cells) -> Vec<Premise> {
    digits
        .iter()
        .map(|digit| confined(moment, Group::of_unit(unit, digit), within, Digits::ALL))
        .collect()
}

/// Without its extras, each group that the pattern touches has two of its candidates. Then those
/// that a solution leaves out would make a second one.
fn check_deadly(moment: &Moment, cells: Cells, digits: Digits, extras: &[Candidate]) {
    let step = &moment.step;
    let in_units = Units::ALL
        .iter()
        .flat_map(|unit| Digit::all().map(move |digit| Group::of_unit(unit, digit)));
    for group in in_units.chain(cells.iter().map(Group::of_cell)) {
        let mut own = left_in(moment, group);
        own.retain(|it| cells.contains(it.cell) && !extras.contains(it));
        assert!(own.len() == 2 || (own.is_empty() && group.cell().is_none()), "{group} in {step}");
        assert!(own.iter().all(|it| digits.contains(it.digit)), "{step}");
    }
    assert_eq!(step.technique == Technique::UniqueRectangle, cells.len() == 4, "{step}");
}

/// Each link must follow from what the chain has shown before it.
fn check_links(moment: &Moment, chain: &Chain) {
    let mut known = vec![chain.assumption];
    for links in chain.links.chunk_by(|a, b| a.to == b.to) {
        let (to, group) = (links[0].to, left_in(moment, links[0].within));
        let causes: Vec<Fact> = links.iter().map(|link| link.from).collect();
        let others = group.iter().filter(|&&it| it != to.candidate).map(|&it| Fact::holds(it));
        let is_valid = match to.is_true {
            true => others.map(|other| !other).eq(causes.iter().copied()),
            false => others.into_iter().any(|other| causes == [other]),
        };
        let is_known = causes.iter().all(|cause| known.contains(cause));
        assert!(is_valid && is_known && group.contains(&to.candidate), "{to} in {}", moment.step);
        known.push(to);
    }
}
