//! The report of a comparison, as text or Markdown.

use super::across::{Across, Quantity};
use super::standings::{Standing, Standings};
use crate::error::Error;
use crate::page::units::{amount, time};
use crate::page::{Style, Table, TextPage};
use crate::results::Results;

impl Results {
    /// The result and a table for each set and mode, or for a sweep its curves as tables. Speeds are
    /// relative to `baseline`, or to the first solver.
    pub fn to_tables(&self, style: Style, baseline: Option<&str>) -> Result<String, Error> {
        let (mut page, all) = (TextPage::new(style), Standings::all(self, baseline)?);
        let sweeps = self.sweeps(&all);
        sweeps.iter().for_each(|sweep| sweep.write(&mut page));
        if sweeps.is_empty() {
            all.iter().for_each(|standings| standings.write(&mut page));
            page.paragraph(
                "Counters are means over the puzzles, but depth is the greatest. Speed has its 95% interval in brackets.",
            );
        }
        page.paragraph(&self.conditions());
        Ok(page.finish())
    }

    /// One for each mode, if these are the results of a sweep.
    pub(super) fn sweeps<'a>(&'a self, all: &'a [Standings<'a>]) -> Vec<Across<'a>> {
        self.sweep.map(|_| Across::all(self, all)).unwrap_or_default()
    }

    /// The machine, the budget and the clock.
    pub(super) fn conditions(&self) -> String {
        let shuffles = match self.settings.shuffles {
            0 => String::new(),
            shuffles => format!(", {shuffles} shuffles from seed {}", self.settings.seed),
        };
        let has_cpu_time = self.runs.iter().any(|run| run.is_cpu_time);
        format!(
            "{}; {}; at most {} nodes a puzzle{shuffles}. {}Reading the clock takes {:.0} ns, which is subtracted.",
            self.machine,
            self.machine.compiler,
            self.settings.max_nodes,
            if has_cpu_time {
                "Built-in solvers are timed by their thread's CPU time. "
            } else {
                ""
            },
            self.timer_ns
        )
    }
}

impl Across<'_> {
    fn write(&self, page: &mut TextPage) {
        page.heading(&self.subject());
        page.lead(&self.summary());
        for quantity in Quantity::BOTH {
            page.heading(quantity.title());
            page.table(&self.table(quantity));
        }
        page.paragraph("Figures are means, with > where the solver gave up on some puzzles.");
        for standings in &self.sets {
            let faults = standings.cautions().into_iter().take(standings.unranked.len());
            faults.for_each(|caution| {
                page.note(&format!("{}: {}", standings.set.name, caution.text))
            });
        }
        let hardest = self.hardest();
        page.note_with_puzzles(
            &format!("Worst puzzles at {}:", hardest.set.name),
            &hardest.worst_lines(),
        );
    }
}

impl Standings<'_> {
    fn write(&self, page: &mut TextPage) {
        page.heading(&self.title());
        page.lead(&self.summary());
        page.table(&self.table());
        self.cautions().iter().for_each(|caution| page.note(&caution.text));
        let worst = self.worst_lines();
        if !worst.is_empty() {
            page.note_with_puzzles("Worst puzzles:", &worst);
        }
    }

    /// Each solver's one worst puzzle.
    fn worst_lines(&self) -> Vec<String> {
        let lines = self.worst_puzzles(1).into_iter().map(|worst| {
            let solvers: Vec<&str> = worst.costs.iter().map(|cost| cost.0).collect();
            format!(
                "{} is puzzle {}, for {}",
                self.set.puzzles[worst.index],
                worst.index + 1,
                solvers.join(", ")
            )
        });
        lines.collect()
    }

    pub(super) fn table(&self) -> Table {
        let header = [
            "solver",
            "speed",
            "puzzles/s",
            "gave up",
            "median",
            "p99",
            "worst",
            "nodes",
            "guesses",
            "backtracks",
            "depth",
            "checks",
            "per node",
            "start-up",
        ];
        let has_gave_up = self.ranked.iter().any(Standing::gave_up);
        let row = |standing: &Standing| {
            let [median, p99, worst] =
                [0.5, 0.99, 1.0].map(|share| standing.time_at(share).map(|time| time.to_string()));
            let cells = [
                Some(standing.name().into()),
                Some(self.speed(standing)),
                Some(amount(standing.per_second)),
                has_gave_up.then(|| standing.run.gave_up.len().to_string()),
                median,
                p99,
                worst,
                standing.nodes.map(amount),
                standing.guesses.map(amount),
                standing.backtracks.map(amount),
                standing.depth.map(|depth| depth.to_string()),
                standing.checks.map(amount),
                standing.per_node().map(time),
                standing.run.startup().map(time),
            ];
            cells.map(Option::unwrap_or_default).into()
        };
        let unranked = self.unranked.iter().map(|run| vec![run.solver.clone(), "unranked".into()]);
        Table::new(&header, self.ranked.iter().map(row).chain(unranked).collect())
    }
}
