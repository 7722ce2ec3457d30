//! The report of a comparison, as plain numbers for other programs.

use ninefold_formats::write_csv_field;

use super::standings::{Standing, Standings};
use crate::error::Error;
use crate::results::Results;

const HEADER: &str = "set,mode,solver,puzzles,problem,rank,gave_up,puzzles_per_second,mean,median,\
    p99,worst,nodes,guesses,backtracks,depth,per_node,startup,speed,speed_low,speed_high,\
    checks,worst_number,worst_puzzle\n";
/// The columns from `rank` to `worst_number`.
type Figures = [Option<f64>; 18];

impl Results {
    /// A row for each run, in plain numbers, with times in seconds.
    pub fn to_csv(&self, baseline: Option<&str>) -> Result<String, Error> {
        let mut text = Vec::from(HEADER);
        for standings in Standings::all(self, baseline)? {
            let ranked = standings.ranked.iter().zip(1..);
            let ranked = ranked.map(|(standing, rank)| {
                let worst = standing.worst_puzzles(1).pop();
                (standing.run, figures(standing, rank, worst), worst)
            });
            let unranked = standings.unranked.iter().map(|&run| (run, Figures::default(), None));
            for (run, figures, worst) in ranked.chain(unranked) {
                let problem = run.problem.as_ref().map(ToString::to_string).unwrap_or_default();
                let (mode, puzzles) =
                    (run.mode.to_string(), standings.set.puzzles.len().to_string());
                let figures =
                    figures.map(|figure| figure.map(|n| n.to_string()).unwrap_or_default());
                let worst =
                    worst.map(|index| standings.set.puzzles[index].clone()).unwrap_or_default();
                for field in [&run.set, &mode, &run.solver, &puzzles, &problem]
                    .into_iter()
                    .chain(&figures)
                    .chain([&worst])
                {
                    write_csv_field(field.as_bytes(), &mut text);
                    text.push(b',');
                }
                text.pop();
                text.push(b'\n');
            }
        }
        Ok(String::from_utf8_lossy_owned(text))
    }
}

fn figures(standing: &Standing, rank: u32, worst_index: Option<usize>) -> Figures {
    let [median, p99, worst] = [0.5, 0.99, 1.0].map(|share| {
        standing.time_at(share).map(|time| if time.gave_up { f64::INFINITY } else { time.seconds })
    });
    let &Standing { nodes, guesses, backtracks, depth, checks, speed, .. } = standing;
    [
        Some(rank.into()),
        Some(standing.run.gave_up.len() as f64),
        Some(standing.per_second),
        Some(standing.mean),
        median,
        p99,
        worst,
        nodes,
        guesses,
        backtracks,
        depth,
        standing.per_node(),
        standing.run.startup(),
        speed.map(|speed| speed.estimate),
        speed.map(|speed| speed.low),
        speed.map(|speed| speed.high),
        checks,
        worst_index.map(|index| index as f64 + 1.0),
    ]
}
