//! Finding where a noisy series of times moved to a new level and stayed there.
//!
//! ```text
//!                 .  . .. .      <- a step: three runs or more at a new level
//!        .
//!                                <- a spike: one or two runs, which are passed over
//! . .. .   . .. .
//! ```

use std::ops::Range;

use crate::stats::median;

/// A step is a change of more than this.
const SMALLEST_STEP: f64 = 1.10;
/// The runs that a level must last for. Two will do for the first, which may be all there is of it.
pub(super) const LASTING_RUNS: usize = 3;
/// No machine is taken to be steadier than this from run to run.
const LEAST_NOISE: f64 = 0.02;
/// A step must be this many standard errors high.
const STANDARD_ERRORS: f64 = 5.0;

/// In units of the squared noise, what an outlier costs a fit, and what a change of level does. Two
/// outliers are cheaper than leaving a level and coming back, and three are dearer.
const OUTLIER_COST: f64 = 9.0;
const CHANGE_COST: f64 = 11.0;

/// A move from one level to another.
#[derive(Debug, PartialEq)]
pub(super) struct Step {
    /// The place of the first time that has left the old level.
    pub(super) at: usize,
    /// The place of the first time at the new level, which is later if it came by degrees.
    pub(super) reached: usize,
    /// The median times of the two levels.
    pub(super) before: f64,
    pub(super) after: f64,
}

impl Step {
    fn between(old: &Range<usize>, new: &Range<usize>, times: &[f64], noise: f64) -> Step {
        let (before, after) = (median(&times[old.clone()]), median(&times[new.clone()]));
        let height = (after / before).ln().abs();
        // Nearer to a level than this, a time is at that level.
        let slack = (4.0 * noise).clamp(0.25 * height, 0.4 * height).max(SMALLEST_STEP.ln());
        let is_on_the_way = |&index: &usize| {
            let distances = [before, after].map(|level| (times[index] / level).ln().abs());
            distances.iter().all(|distance| (slack..height).contains(distance))
        };
        let at = new.start - old.clone().rev().take_while(is_on_the_way).count();
        Step {
            at,
            reached: new.start + new.clone().take_while(is_on_the_way).count(),
            before,
            after,
        }
    }
}

/// The standard deviation of the logs of the times, judged by the median jump between neighbours,
/// which steps and spikes hardly move.
pub(super) fn noise(times: &[f64]) -> f64 {
    /// For normal noise, the median jump is this share of the standard deviation.
    const MEDIAN_JUMP: f64 = 0.954;
    let jumps: Vec<f64> =
        times.array_windows().map(|[before, after]| (after / before).ln().abs()).collect();
    (median(&jumps) / MEDIAN_JUMP).max(LEAST_NOISE)
}

pub(super) fn find(times: &[f64], noise: f64) -> Vec<Step> {
    let level = |stretch: &Range<usize>| median(&times[stretch.clone()]);
    let height = |[before, after]: &[Range<usize>; 2]| (level(after) / level(before)).ln().abs();
    let is_short = |stretch: &Range<usize>| {
        stretch.len() < if stretch.start == 0 { LASTING_RUNS - 1 } else { LASTING_RUNS }
    };
    let is_step = |pair @ [before, after]: &[Range<usize>; 2]| {
        let error = noise * (1.0 / before.len() as f64 + 1.0 / after.len() as f64).sqrt();
        !pair.iter().any(is_short) && height(pair) > SMALLEST_STEP.ln().max(STANDARD_ERRORS * error)
    };

    // Join the two nearest stretches that no step divides, until steps divide them all.
    let mut stretches = fit_levels(times, noise);
    while let Some((index, _)) = (stretches.array_windows().enumerate())
        .filter(|(_, pair)| !is_step(pair))
        .min_by(|(_, a), (_, b)| height(a).total_cmp(&height(b)))
    {
        stretches[index].end = stretches.remove(index + 1).end;
    }
    let stretches: Vec<_> =
        stretches.into_iter().flat_map(|stretch| split_at_clean_break(stretch, times)).collect();
    stretches
        .array_windows()
        .map(|[before, after]| Step::between(before, after, times, noise))
        .collect()
}

/// Cuts a stretch where every later time is far from every earlier one. That finds a change whose
/// times are too unsteady to make a level.
fn split_at_clean_break(stretch: Range<usize>, times: &[f64]) -> Vec<Range<usize>> {
    const STEADY_RUNS: usize = 6;
    const CLEAN_BREAK: f64 = 1.4;
    let least = |times: &[f64]| times.iter().copied().fold(f64::INFINITY, f64::min);
    let most = |times: &[f64]| times.iter().copied().fold(0.0, f64::max);
    let is_break = |&at: &usize| {
        let (before, after) = (&times[stretch.start..at], &times[at..stretch.end]);
        least(after) > most(before) * CLEAN_BREAK || least(before) > most(after) * CLEAN_BREAK
    };
    match (stretch.start + STEADY_RUNS..=stretch.end.saturating_sub(LASTING_RUNS)).find(is_break) {
        Some(at) => vec![stretch.start..at, at..stretch.end],
        None => vec![stretch],
    }
}

/// Cuts the series into stretches of one level each, at the least cost in misfits and changes.
///
/// This is the Viterbi algorithm. For each level that the series might be at, it keeps the cheapest
/// way to explain the times so far that ends at that level.
fn fit_levels(times: &[f64], noise: f64) -> Vec<Range<usize>> {
    let heights: Vec<f64> = times.iter().map(|time| time.ln() / noise).collect();
    let mut levels: Vec<f64> = heights.iter().map(|height| (height * 2.0).round() / 2.0).collect();
    levels.sort_by(f64::total_cmp);
    levels.dedup();

    // For each level, that cost, and where the stretch at that level starts.
    let mut ways = vec![(0.0, 0); levels.len()];
    // For each time, where the last stretch of the cheapest way up to it starts.
    let mut starts = Vec::new();
    let mut cheapest = 0.0;
    for (index, height) in heights.iter().enumerate() {
        for (way, level) in ways.iter_mut().zip(&levels) {
            if cheapest + CHANGE_COST < way.0 {
                *way = (cheapest + CHANGE_COST, index);
            }
            // The small second term gives an outlier between two stretches to the nearer one.
            let distance = (height - level).abs();
            way.0 += distance.powi(2).min(OUTLIER_COST) + distance * 1e-3;
        }
        let best = ways.iter().copied().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        cheapest = best.0;
        starts.push(best.1);
    }

    let mut stretches = Vec::new();
    let mut end = times.len();
    while end > 0 {
        stretches.insert(0, starts[end - 1]..end);
        end = starts[end - 1];
    }
    stretches
}

#[cfg(test)]
mod tests {
    use ninefold_core::Random;

    use super::*;
    use crate::stats::tests::uniform;

    fn places(times: &[f64]) -> Vec<usize> {
        find(times, noise(times)).iter().map(|step| step.at).collect()
    }

    /// Times at the given levels, with normal noise of this share.
    fn noisy(levels: &[(usize, f64)], share: f64, random: &mut Random) -> Vec<f64> {
        let levels = levels.iter().flat_map(|&(runs, level)| vec![level; runs]);
        let mut normal = || (0..12).map(|_| uniform(random)).sum::<f64>() - 6.0;
        levels.map(|level| level * (share * normal()).exp()).collect()
    }

    #[test]
    fn a_step_is_found_once_with_the_levels_on_each_side() {
        let times = [12.6, 12.6, 12.7, 12.5, 31.9, 32.0, 31.8];
        assert_eq!(
            find(&times, noise(&times)),
            [Step { at: 4, reached: 4, before: 12.6, after: 31.9 }]
        );
        assert_eq!(places(&[1., 1., 1., 2., 2., 2., 4., 4., 4., 1., 1., 1.]), [3, 6, 9]);
    }

    #[test]
    fn what_does_not_last_is_no_step() {
        for times in [
            &[1., 2., 3.][..],
            &[9., 1., 1., 1., 1., 1.],
            &[1., 1., 1., 1., 1., 9., 9.],
            &[1., 1., 1., 9., 1., 1., 1.],
            &[1., 1., 1., 1., 9., 9., 1., 1., 1., 1.],
            &[1., 1., 1., 1., 1.05, 1.05, 1.05, 1.05],
        ] {
            assert!(places(times).is_empty(), "{times:?}");
        }
    }

    #[test]
    fn a_change_that_is_unsteady_or_comes_by_degrees_is_put_where_it_began() {
        let after_flat = |later: &[f64]| places(&[&[1.0; 10], later].concat());
        assert_eq!(after_flat(&[2., 3.].repeat(5)), [10]);
        assert_eq!(after_flat(&[3., 4., 5.]), [10]);
        assert_eq!(after_flat(&[1.5, 2.2, 3.3, 5., 7.5]), [10]);
        let twice = [1., 1., 1., 1., 2., 2., 4., 4., 4., 4.];
        assert_eq!(
            find(&twice, noise(&twice)),
            [Step { at: 4, reached: 6, before: 1., after: 4. }]
        );
    }

    #[test]
    fn a_spike_near_a_step_does_not_move_it() {
        assert_eq!(places(&[1., 1., 1., 1., 5., 1., 1., 2., 2., 2., 2.]), [7]);
        assert_eq!(places(&[1., 1., 1., 1., 5., 1., 2., 2., 2., 2., 2.]), [6]);
        assert_eq!(places(&[1., 1., 1., 1., 5., 2., 2., 2., 2.]), [4]);
        assert_eq!(places(&[1., 1., 1., 1., 2., 7., 2., 2., 2., 2.]), [4]);
    }

    #[test]
    fn noise_and_spikes_seldom_make_a_step() {
        let mut random = Random::new(1, 0);
        for share in [0.01, 0.05, 0.15] {
            let false_steps = |_| {
                let mut times = noisy(&[(100, 1.0)], share, &mut random);
                (0..5).for_each(|fifth| times[20 * fifth + random.below(15)] *= 3.0);
                places(&times).len()
            };
            let total: usize = (0..200).map(false_steps).sum();
            assert!(total <= 2, "{total} in 200 histories with a noise of {share}");
        }
    }

    #[test]
    fn steps_in_noise_are_found_at_their_places() {
        let mut random = Random::new(2, 0);
        for (share, step) in [(0.02, 1.2), (0.05, 1.5), (0.10, 2.5)] {
            let levels = [(20, 1.0), (12, step), (15, 1.0)];
            let right =
                (0..200).filter(|_| places(&noisy(&levels, share, &mut random)) == [20, 32]);
            assert!(right.count() >= 195, "a step of {step} in a noise of {share}");
        }
    }
}
