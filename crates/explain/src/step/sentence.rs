//! Steps in plain words.

use std::fmt::{self, Display};

use ninefold_core::Digit;

use super::chain::{Chain, Fact};
use super::reason::{Escape, Reason, Subset};
use super::value::Step;
use crate::board::{Candidate, Candidates, Cells, Digits, Group, Units};
use crate::scale::Technique;

const GRAVE: &str = "every blank cell has two digits and every digit two places in a unit, and \
    such a grid never has just one solution";

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.technique.title(), argument(self))
    }
}

/// The sentence after the technique's title.
fn argument(step: &Step) -> String {
    let effect = effect(step);
    match &step.reason {
        Reason::LastCell(unit) => format!("{unit} has one blank left, so {effect}"),
        Reason::Single(group) => match group.unit() {
            Some(unit) => {
                format!("in {unit}, {} has one place left, so {effect}", all(step.digits()))
            }
            None => format!("{group} has one candidate left, so {effect}"),
        },
        Reason::Intersection { digit, source, target, single_in, .. } => {
            let confined = format!("in {source}, {digit} can go only in {target}");
            match single_in {
                Some(unit) => {
                    format!("{confined}, which leaves it one place in {unit}, so {effect}")
                }
                None => format!("{confined}, so it leaves {}", all(step.removals.cells())),
            }
        }
        Reason::NakedSubset(Subset { unit, cells, digits }) => {
            let victims = all(step.removals.cells());
            format!(
                "in {unit}, {} can hold only {}, so those leave {victims}",
                all(*cells),
                all(*digits)
            )
        }
        Reason::HiddenSubset(Subset { unit, cells, digits }) => {
            let confined =
                format!("in {unit}, the digits {} can go only in {}", all(*digits), all(*cells));
            match step.placement {
                Some(Candidate { digit, .. }) => {
                    format!("{confined}, which leaves one place for {digit}, so {effect}")
                }
                None => format!("{confined}, so {effect}"),
            }
        }
        Reason::Fish { digit, bases, covers, .. } => format!(
            "in {}, {digit} can go only in {}, so it leaves {}",
            lines(*bases),
            lines(*covers),
            all(step.removals.cells())
        ),
        Reason::Wing { pivot, pivot_digits, pincers, digit } => {
            let holders = if pivot_digits.contains(*digit) { step.cells() } else { *pincers };
            format!(
                "whether {pivot} is {}, one of {} is {digit}, so {effect}",
                any(*pivot_digits),
                all(holders)
            )
        }
        Reason::Deadly { cells, digits, extras, escape } => {
            let extras = Candidates::from_iter(extras.iter().copied());
            let danger = match step.technique {
                Technique::BivalueUniversalGrave => GRAVE.to_owned(),
                _ => format!(
                    "the digits {} could be swapped in {}, for a second solution",
                    all(*digits),
                    all(*cells)
                ),
            };
            let use_of_extras = use_of_extras(escape, extras.cells());
            format!("unless {}, {danger}. {use_of_extras} {effect}", one_of(&extras))
        }
        Reason::Exclusion { partners, excluders } => format!(
            "with {}, every way to fill {} repeats a digit or leaves none for {}, so {effect}",
            list(step.removals.iter(), "and"),
            all(*partners),
            any(*excluders)
        ),
        Reason::Chain(chain) => {
            let (one, other) = (!chain.assumption, chain.conclusion());
            format!("{}. So {one} or {other}, and either way {effect}", told(chain))
        }
        Reason::Cycle(chain) => format!(
            "{}. That closes a loop, so of any two neighbours in it one is true, and {effect}",
            told(chain)
        ),
        Reason::Contradiction(chain) => {
            let Candidate { cell, digit } = chain.conclusion().candidate;
            format!("{}. That makes {cell} both {digit} and not {digit}, so {effect}", told(chain))
        }
        Reason::Cases { group, chains } => {
            let cases: Vec<String> = chains.iter().map(|chain| capitalized(&told(chain))).collect();
            format!("{}. {}. In every case {effect}", choices(*group, chains), cases.join(". "))
        }
        Reason::Trial => {
            format!("no technique on the scale applies, and a search shows that {effect}")
        }
    }
}

/// "r1c2 is 5", or "3 and 7 leave r1c2, and 4 leaves r1c5 and r1c6".
fn effect(step: &Step) -> String {
    if let Some(placement) = step.placement {
        return Fact::holds(placement).to_string();
    }
    let clauses = digits_by_cells(&step.removals).into_iter().map(|(digits, cells)| {
        let verb = if digits.has_several() { "leave" } else { "leaves" };
        format!("{} {verb} {}", all(digits), all(cells))
    });
    clauses.collect::<Vec<_>>().join(", and ")
}

/// Gathers the digits that have the same cells.
fn digits_by_cells(candidates: &Candidates) -> Vec<(Digits, Cells)> {
    let mut gathered: Vec<(Digits, Cells)> = Vec::new();
    for digit in Digit::all() {
        let cells = candidates.cells_of(digit);
        match gathered.iter_mut().find(|(_, same)| *same == cells) {
            Some((digits, _)) => *digits |= Digits::of(digit),
            None if cells.is_empty() => {}
            None => gathered.push((Digits::of(digit), cells)),
        }
    }
    gathered
}

/// "r1c2 is 3 or 7, or r1c5 is 4".
fn one_of(candidates: &Candidates) -> String {
    let clause = |cell| format!("{cell} is {}", any(candidates.digits_in(cell)));
    candidates.cells().iter().map(clause).collect::<Vec<_>>().join(", or ")
}

/// The words that lead from a deadly pattern to its effect.
fn use_of_extras(escape: &Escape, extra_cells: Cells) -> String {
    let holders = any(extra_cells);
    match *escape {
        Escape::OneCell | Escape::OneDigit => "So".to_owned(),
        Escape::NakedSubset(Subset { unit, cells, digits }) => {
            format!("Together with {}, that uses up {} in {unit}, so", all(cells), all(digits))
        }
        Escape::HiddenSubset(Subset { unit, cells, digits }) => format!(
            "In {unit}, only one of {} can then go in {holders}, and the rest must go in {}, so",
            all(digits),
            all(cells)
        ),
        Escape::LockedDigit { unit, digit } => {
            format!("In {unit}, {digit} must go in {holders}, so")
        }
    }
}

/// "r1c2 is 3, 5 or 7", or "in row 1, 5 goes in r1c2, r1c4 or r1c8".
fn choices(group: Group, chains: &[Chain]) -> String {
    let starts = || chains.iter().map(|chain| chain.assumption.candidate);
    let digits = any(starts().map(|start| start.digit).collect::<Digits>());
    let cells = any(starts().map(|start| start.cell).collect::<Cells>());
    match group.unit() {
        Some(unit) => format!("in {unit}, {digits} goes in {cells}"),
        None => format!("{cells} is {digits}"),
    }
}

/// "if r1c2 is not 5, then r1c7 is 5 (last place in row 1), r3c8 is not 5, ...".
///
/// A true fact names the group that has nothing else left. A false one follows from the fact
/// before it, or else names its cause.
fn told(chain: &Chain) -> String {
    let mut previous = chain.assumption;
    let mut clauses = Vec::new();
    for links in chain.links.chunk_by(|a, b| a.to == b.to) {
        let (cause, fact) = (links[0].from, links[0].to);
        clauses.push(match (fact.is_true, links[0].within.unit()) {
            (true, Some(unit)) => format!("{fact} (last place in {unit})"),
            (true, None) => format!("{fact} (last candidate)"),
            (false, _) if cause == previous => fact.to_string(),
            (false, _) => format!("{fact} (as {cause})"),
        });
        previous = fact;
    }
    format!("if {}, then {}", chain.assumption, list(clauses.iter(), "and"))
}

fn capitalized(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// "rows 1 and 5".
fn lines(units: Units) -> String {
    let kind = units.first().map_or(String::new(), |unit| unit.kind().to_string());
    format!("{kind}s {}", list(units.iter().map(|unit| unit.number() + 1), "and"))
}

/// "a, b and c".
fn list(items: impl Iterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

/// A set that a sentence can list.
trait Listed {
    fn listed(self, conjunction: &str) -> String;
}

impl Listed for Cells {
    fn listed(self, conjunction: &str) -> String {
        list(self.iter(), conjunction)
    }
}

impl Listed for Digits {
    fn listed(self, conjunction: &str) -> String {
        list(self.iter(), conjunction)
    }
}

fn all(set: impl Listed) -> String {
    set.listed("and")
}

fn any(set: impl Listed) -> String {
    set.listed("or")
}
