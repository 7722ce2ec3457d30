//! A step as `serde` writes it. Cells, units and techniques are their names.

use std::fmt::Display;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::chain::{Chain, Fact, Link};
use super::value::Step;
use crate::board::Candidate;
use crate::scale::Rating;

struct Name<T>(T);

impl<T: Display> Serialize for Name<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Writes a struct with these fields.
macro_rules! fields {
    ($type:ident, |$this:ident| { $($name:ident: $value:expr),* $(,)? }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($this, names) = (self, [$(stringify!($name)),*]);
                let mut fields = serializer.serialize_struct(stringify!($type), names.len())?;
                $(fields.serialize_field(stringify!($name), &$value)?;)*
                fields.end()
            }
        }
    };
}

fields!(Step, |step| {
    technique: Name(step.technique),
    rating: step.rating,
    text: Name(step),
    cells: Vec::from_iter(step.cells().iter().map(Name)),
    digits: Vec::from_iter(step.digits().iter().map(u8::from)),
    units: Vec::from_iter(step.units().iter().map(Name)),
    chains: step.chains(),
    placement: step.placement,
    removals: Vec::from_iter(step.removals.iter()),
});
fields!(Candidate, |candidate| { cell: Name(candidate.cell), digit: candidate.digit.get() });
fields!(Chain, |chain| { assumption: chain.assumption, links: chain.links });
fields!(Link, |link| { from: link.from, to: link.to });
fields!(Fact, |fact| {
    cell: Name(fact.candidate.cell),
    digit: fact.candidate.digit.get(),
    is_true: fact.is_true,
});

/// As a number, such as 4.2.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.tenths()) / 10.0)
    }
}
