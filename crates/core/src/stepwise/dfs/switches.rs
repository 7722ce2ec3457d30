//! The switches of the composed search, and their names.

use std::fmt;

use crate::support::NameError;

named! {
    /// Where to branch.
    #[derive(Default)]
    pub(crate) enum CellOrder {
        #[default]
        Reading,
        /// The cell with the fewest candidates.
        Fewest,
        /// That, or the digit with the fewest places in a row, column or box, if those are fewer.
        Places,
    }
}

named! {
    /// The order of the branches.
    #[derive(Default)]
    pub(crate) enum DigitOrder {
        #[default]
        Ascending,
        Descending,
        /// First the placement that takes the fewest candidates from other cells.
        Least,
        Random,
    }
}

named! {
    /// Each includes the ones before it.
    #[derive(Default, PartialOrd, Ord)]
    pub(crate) enum Inference {
        #[default]
        None,
        Naked,
        Hidden,
        Locked,
    }
}

/// The defaults make the classic search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches {
    pub(crate) cell: CellOrder,
    pub(crate) digit: DigitOrder,
    pub(crate) infer: Inference,
    pub(crate) seed: u64,
}

impl Switches {
    /// Every combination of some settings. A bare value is another one for the switch before it, so
    /// `["cell=reading", "fewest", "infer=none", "hidden"]` gives four.
    pub(crate) fn combinations(settings: &[&str]) -> Result<Vec<Switches>, NameError> {
        let mut combinations = vec![Switches::default()];
        for group in settings.chunk_by(|_, next| !next.contains('=')) {
            let (key, first) = group[0].split_once('=').ok_or_else(|| {
                NameError(format!("{:?} is not a switch such as cell=fewest", group[0]))
            })?;
            let earlier = std::mem::take(&mut combinations);
            for value in [first].iter().chain(&group[1..]) {
                for switches in &earlier {
                    combinations.push(switches.with(key, value)?);
                }
            }
        }
        Ok(combinations)
    }

    /// These switches, with the one called `key` set to `value`.
    fn with(mut self, key: &str, value: &str) -> Result<Switches, NameError> {
        let within = |NameError(error)| NameError(format!("{key}: {error}"));
        match key {
            "cell" => self.cell = value.parse().map_err(within)?,
            "digit" => self.digit = value.parse().map_err(within)?,
            "infer" => self.infer = value.parse().map_err(within)?,
            "seed" => {
                self.seed = value
                    .parse()
                    .map_err(|_| NameError(format!("the seed {value:?} is not a number")))?
            }
            _ => {
                return Err(NameError(format!(
                    "dfs has no switch {key:?}; it has cell, digit, infer and seed"
                )));
            }
        }
        Ok(self)
    }
}

/// Prints the switches that are not at their defaults, as they follow `dfs`.
impl fmt::Display for Switches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn unless_default<T: Default + PartialEq + fmt::Display>(
            key: &str,
            value: T,
        ) -> Option<String> {
            (value != T::default()).then(|| format!("{key}={value}"))
        }
        let set = [
            unless_default("cell", self.cell),
            unless_default("digit", self.digit),
            unless_default("infer", self.infer),
            unless_default("seed", self.seed),
        ];
        let set: Vec<String> = set.into_iter().flatten().collect();
        if set.is_empty() { Ok(()) } else { write!(f, ":{}", set.join(",")) }
    }
}
