//! A proportion over records, with its 95% confidence interval.

use serde_json::{Value, json};

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_964;

/// Successes among trials. Records are independent, but the trials within one record are not.
#[derive(Clone, Copy, Default)]
pub struct Proportion {
    record_count: f64,
    pub successes: f64,
    pub trials: f64,
    /// Sums over records of successes², successes × trials, and trials².
    products: [f64; 3],
}

impl Proportion {
    /// The proportion of one record.
    #[inline(always)]
    pub fn from_record(successes: f64, trials: f64) -> Proportion {
        let products = [successes * successes, successes * trials, trials * trials];
        Proportion { record_count: trials.min(1.0), successes, trials, products }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Proportion) {
        self.record_count += other.record_count;
        self.successes += other.successes;
        self.trials += other.trials;
        self.products = std::array::from_fn(|index| self.products[index] + other.products[index]);
    }

    /// Rounded down, so that 100% means all.
    pub fn format_percent(&self) -> String {
        let hundredths = (self.successes * 1e4 / self.trials.max(1.0) + 1e-9).floor();
        format!("{:.2}%", hundredths / 100.0)
    }

    /// The Wilson interval at the effective sample size, which the variance between records gives.
    /// With one trial in each record, that size is the number of records.
    fn estimate_interval(&self) -> [f64; 2] {
        let (share, [squares, cross, trial_squares]) =
            (self.successes / self.trials, self.products);
        let residual = squares - 2.0 * share * cross + share * share * trial_squares;
        let binomial_variance = share * (1.0 - share);
        let size = if residual > 1e-9 {
            (binomial_variance * self.trials * self.trials / residual).min(self.trials)
        } else {
            self.record_count
        };
        let radius = Z * (size * binomial_variance + Z * Z / 4.0).sqrt();
        [-radius, radius].map(|offset| (size * share + Z * Z / 2.0 + offset) / (size + Z * Z))
    }

    /// `null` if there is no trial.
    pub fn to_json(self) -> Value {
        if self.trials == 0.0 {
            return Value::Null;
        }
        let round = |value: f64| (value * 1e6).round().abs() / 1e6;
        json!({
            "share": round(self.successes / self.trials),
            "interval": self.estimate_interval().map(round),
        })
    }
}
