//! The statistics behind intervals and verdicts.

use distrs::StudentsT;

/// The value below which this share of `sorted` lies, by nearest rank.
pub(crate) fn quantile<T: Copy>(sorted: &[T], share: f64) -> T {
    sorted[((share * sorted.len() as f64).ceil() as usize).clamp(1, sorted.len()) - 1]
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// Not a number if there are no values.
pub(crate) fn median(values: &[f64]) -> f64 {
    let sorted = sorted(values);
    let middle = |index: usize| sorted.get(index).copied().unwrap_or(f64::NAN);
    f64::midpoint(middle(sorted.len().saturating_sub(1) / 2), middle(sorted.len() / 2))
}

pub(crate) fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// `None` if there are no counts.
pub(crate) fn mean_count(counts: &[u64]) -> Option<f64> {
    (!counts.is_empty())
        .then(|| counts.iter().map(|&count| count as f64).sum::<f64>() / counts.len() as f64)
}

/// The mean distance from the median, as a share of it.
pub(crate) fn spread(values: &[f64]) -> f64 {
    let middle = median(values);
    values.iter().map(|value| (value / middle - 1.0).abs()).sum::<f64>() / values.len() as f64
}

/// A ratio, with the range that it is known to lie in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) estimate: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Ratio {
    fn from_logs(estimate: f64, low: f64, high: f64) -> Ratio {
        Ratio { estimate: estimate.exp(), low: low.exp(), high: high.exp() }
    }

    /// The geometric mean of `above[i] / below[i]`, with Student's 95% interval. Pairing the times
    /// of one round cancels what the machine was doing then.
    pub(crate) fn of_pairs(above: &[f64], below: &[f64]) -> Ratio {
        let logs: Vec<f64> =
            above.iter().zip(below).map(|(above, below)| (above / below).ln()).collect();
        let count = logs.len() as f64;
        let mean = logs.iter().sum::<f64>() / count;
        let variance = logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = match logs.len() {
            0 | 1 => f64::INFINITY,
            _ => StudentsT::ppf(0.975, count - 1.0) * (variance / count).sqrt(),
        };
        Ratio::from_logs(mean, mean - margin, mean + margin)
    }

    /// The median of `ratios`, with an interval that may be looked at after every new one: the
    /// chance that it ever lies above the true median is at most `risk`, and likewise below.
    ///
    /// It is a sign test, so outliers weigh nothing. With a risk of 1%, it takes 9 ratios of 9
    /// above some value to show that the median is above it, or 18 of 20, or 68 of 100. With fewer
    /// than 9, the interval is from 0 to infinity.
    pub(crate) fn of_sequence(ratios: &[f64], risk: f64) -> Ratio {
        let (sorted, estimate) = (sorted(ratios), median(ratios));
        match telling_majority(ratios.len(), risk) {
            Some(majority) => {
                Ratio { estimate, low: sorted[ratios.len() - majority], high: sorted[majority - 1] }
            }
            None => Ratio { estimate, low: 0.0, high: f64::INFINITY },
        }
    }
}

/// The fewest heads in so many tosses that show a coin to favour heads, if any number does.
///
/// Imagine a gambler who stakes a share of their money on heads at every toss. With a fair coin,
/// the chance that they ever have `1 / risk` times what they began with is at most `risk` (Ville's
/// inequality). So if they do, the coin is unfair. The money is split among bold and timid bets,
/// since bold ones win soonest on a very unfair coin, and timid ones on a nearly fair one.
pub(crate) fn telling_majority(tosses: usize, risk: f64) -> Option<usize> {
    const SHARES_ON_HEADS: [f64; 5] = [0.55, 0.65, 0.75, 0.85, 0.97];
    let money_after = |heads: usize| {
        let (heads, tails) = (heads as f64, (tosses - heads) as f64);
        let won =
            |share: f64| ((2.0 * share).ln() * heads + (2.0 - 2.0 * share).ln() * tails).exp();
        SHARES_ON_HEADS.map(won).iter().sum::<f64>() / SHARES_ON_HEADS.len() as f64
    };
    (tosses / 2 + 1..=tosses).find(|&heads| money_after(heads) >= 1.0 / risk)
}

#[cfg(test)]
pub(crate) mod tests {
    use ninefold_core::Random;

    use super::*;

    /// A number between 0 and 1.
    pub(crate) fn uniform(random: &mut Random) -> f64 {
        (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
    }

    #[test]
    fn the_sign_test_needs_the_majorities_that_its_comment_gives() {
        let needed = [8, 9, 20, 100].map(|tosses| telling_majority(tosses, 0.01));
        assert_eq!(needed, [None, Some(9), Some(18), Some(68)]);
    }

    #[test]
    fn the_interval_of_a_comparison_covers_the_truth_95_times_in_100() {
        for rounds in [3, 7, 20] {
            let covers = |trial: &u64| {
                let mut random = Random::new(8, *trial);
                let mut times = |pace: f64| {
                    (0..rounds)
                        .map(|_| pace * (1.0 + 0.01 / uniform(&mut random)))
                        .collect::<Vec<_>>()
                };
                let ratio = Ratio::of_pairs(&times(2.0), &times(1.0));
                (ratio.low..=ratio.high).contains(&2.0)
            };
            assert!(
                (1890..1995).contains(&(0..2000).filter(covers).count()),
                "with {rounds} rounds"
            );
        }
    }
}
