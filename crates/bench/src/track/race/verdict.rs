//! From the ratios of times to a verdict.

use strum::Display;

use crate::stats::Ratio;

/// The chance that any heat of a race is called slower when none is, however often it is looked at.
pub(super) const RISK: f64 = 0.01;
/// A heat that is still open when its time is up passes only if it has ruled out a slowdown of this
/// much beyond the threshold.
const MOST_DOUBT: f64 = 1.25;
/// Equal programs' median is seldom further off than this, whatever the threshold.
const USUAL_NOISE: f64 = 1.02;

/// How a heat ended, from best to worst. A race ends as its worst heat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[non_exhaustive]
pub enum Verdict {
    /// Base finishes no puzzle of the set. A race of only such heats has too little evidence.
    #[strum(to_string = "not raced")]
    NotRaced,
    /// The times differ by no more than the threshold.
    #[strum(to_string = "no change")]
    NoChange,
    /// Head is faster by more than the threshold.
    #[strum(to_string = "faster")]
    Faster,
    /// Time ran out before one of those was shown, but head is not slower by much, if at all.
    #[strum(to_string = "inconclusive")]
    Inconclusive,
    /// Time ran out while head might still be much slower. This is no pass.
    #[strum(to_string = "too little evidence")]
    TooLittleEvidence,
    /// Head is slower by more than the threshold, or it hangs.
    #[strum(to_string = "slower")]
    Slower,
    /// Head gave up on a puzzle that base finished.
    #[strum(to_string = "gives up")]
    GivesUp,
    /// Head crashed, or does not answer what it is asked.
    #[strum(to_string = "failed")]
    Failed,
    /// An answer was wrong.
    #[strum(to_string = "wrong")]
    Wrong,
}

impl Verdict {
    /// Whether the gate lets it through.
    pub fn passes(self) -> bool {
        self <= Verdict::Inconclusive
    }

    /// The verdict that the evidence has settled, if any. `change` is head's time over base's, and
    /// `margin` the threshold as a factor, such as 1.05.
    pub(super) fn settled(change: Ratio, margin: f64) -> Option<Verdict> {
        if change.low > margin {
            Some(Verdict::Slower)
        } else if change.high < 1.0 / margin {
            Some(Verdict::Faster)
        } else {
            (change.low >= 1.0 / margin && change.high <= margin).then_some(Verdict::NoChange)
        }
    }

    /// The verdict when time is up and none is settled.
    pub(super) fn unsettled(change: Ratio, margin: f64) -> Verdict {
        if change.estimate <= margin.max(USUAL_NOISE) && change.high <= margin * MOST_DOUBT {
            Verdict::Inconclusive
        } else {
            Verdict::TooLittleEvidence
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Random;

    use super::*;
    use crate::stats::tests::uniform;

    /// A heat on a machine that drifts, favours whoever goes second, and now and then stalls.
    fn simulate(slowdown: f64, pairs: usize, risk: f64, random: &mut Random) -> Verdict {
        let (mut pace, mut ratios) = (1.0, Vec::new());
        while ratios.len() < pairs {
            let first = random.below(2);
            let mut seconds = [1.0, slowdown];
            for (side, warmth) in [(first, 1.0), (1 - first, 0.98)] {
                pace *= 1.005 + 0.02 * (uniform(random) - 0.5);
                // Pareto's tail with exponent 1 has no mean.
                seconds[side] *= pace * warmth * (1.0 + 0.01 / uniform(random));
            }
            ratios.push(seconds[1] / seconds[0]);
            if let Some(verdict) = Verdict::settled(Ratio::of_sequence(&ratios, risk), 1.05) {
                return verdict;
            }
        }
        Verdict::unsettled(Ratio::of_sequence(&ratios, risk), 1.05)
    }

    /// In how many races some heat gets the `wanted` verdict.
    fn verdicts(wanted: Verdict, races: u64, slowdown: f64, heats: usize) -> usize {
        let has_it = |race: &u64| {
            let mut random = Random::new(7, *race);
            (0..heats).any(|_| simulate(slowdown, 100, RISK / heats as f64, &mut random) == wanted)
        };
        (0..races).filter(has_it).count()
    }

    #[test]
    fn equal_programs_raise_no_alarm() {
        assert_eq!(verdicts(Verdict::Slower, 500, 1.0, 1), 0);
        assert_eq!(verdicts(Verdict::TooLittleEvidence, 500, 1.0, 1), 0);
        assert!(verdicts(Verdict::NoChange, 500, 1.0, 1) >= 495);
    }

    #[test]
    fn at_the_threshold_alarms_stay_within_the_risk() {
        assert!(verdicts(Verdict::Slower, 10_000, 1.05, 1) <= 100);
    }

    #[test]
    fn the_risk_holds_across_a_suite() {
        assert!(verdicts(Verdict::Slower, 2000, 1.05, 10) <= 20);
    }

    #[test]
    fn real_changes_are_caught() {
        assert!(verdicts(Verdict::Slower, 500, 1.10, 1) >= 495);
        assert!(verdicts(Verdict::Faster, 500, 0.90, 1) >= 495);
    }

    #[test]
    fn a_slowdown_never_passes_for_want_of_pairs() {
        let mut random = Random::new(9, 0);
        for slowdown in [1.2, 2.0, 200.0] {
            for pairs in 1..40 {
                let verdict = simulate(slowdown, pairs, RISK, &mut random);
                assert!(!verdict.passes(), "{slowdown}x in {pairs} pairs: {verdict}");
            }
        }
    }
}
