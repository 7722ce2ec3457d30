//! Results in the formats of other tools.

use serde_json::{Map, Value, json};

use crate::results::{Results, Run};
use crate::stats::mean_count;

/// A run's figures for one puzzle. Times are in nanoseconds.
struct Figures<'a> {
    run: &'a Run,
    name: String,
    time: f64,
    quickest: f64,
    slowest: f64,
    nodes: Option<f64>,
}

impl Results {
    fn figures(&self) -> impl Iterator<Item = Figures<'_>> {
        self.runs.iter().filter_map(|run| {
            let size = self.set_of(run).puzzles.len() as f64;
            let times = || run.seconds.iter().map(|seconds| seconds / size * 1e9);

            Some(Figures {
                run,
                name: format!("{}/{}/{}", run.solver, run.set, run.mode),
                time: self.seconds_per_puzzle(run)? * 1e9,
                quickest: times().reduce(f64::min)?,
                slowest: times().reduce(f64::max)?,
                nodes: mean_count(&run.counters.nodes),
            })
        })
    }

    /// The JSON that github-action-benchmark takes with `tool: customSmallerIsBetter`.
    pub fn to_github_action_benchmark(&self) -> String {
        let mut entries = Vec::new();
        for Figures { run, name, time, quickest, slowest, nodes } in self.figures() {
            let extra = format!("gave up on {}; {}", run.gave_up.len(), self.machine);
            let range = format!("± {:.1}", (slowest - quickest) / 2.0);
            entries.push(json!({ "name": format!("{name} time"), "unit": "ns/puzzle", "value": time, "range": range, "extra": extra }));
            entries.extend(nodes.map(|nodes| json!({ "name": format!("{name} nodes"), "unit": "nodes/puzzle", "value": nodes })));
        }
        format!("{:#}\n", Value::from(entries))
    }

    /// Bencher Metric Format, in its first form or, if `is_version_1`, with a list for each benchmark.
    pub fn to_bencher(&self, is_version_1: bool) -> String {
        let benchmark = |Figures { run, name, time, quickest, slowest, nodes }: Figures| {
            let mut measures = json!({
                "latency": { "value": time, "lower_value": quickest, "upper_value": slowest },
                "gave-up": { "value": run.gave_up.len() as f64 },
            });
            if let Some(nodes) = nodes {
                measures["nodes"] = json!({ "value": nodes });
            }
            (name, if is_version_1 { json!([{ "measures": measures }]) } else { measures })
        };
        format!("{:#}\n", Value::from(self.figures().map(benchmark).collect::<Map<_, _>>()))
    }
}
