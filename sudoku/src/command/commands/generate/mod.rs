mod options;
mod rows;

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::{Format, SolveError, Solver};
use options::{DifficultyOptions, GridOptions};

use crate::command::options::{GridFormat, RunOptions, seconds};
use crate::command::output::Output;
use crate::command::pipeline::{self, Feed, Report};
use crate::command::signals::{self, lock};
use crate::command::status::{Fatal, Status, say};

/// Without `--timeout`, the longest wait for one puzzle.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Generate {
    /// How many different puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// In one release, the same seed and options give the same puzzles on any machine [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    format: GridFormat,

    /// Stop after this long in all [default: after 60 seconds without a new puzzle]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    difficulty: DifficultyOptions,
    #[command(flatten)]
    grid: GridOptions,
}

impl Generate {
    pub fn run(self) -> Result<Status, Fatal> {
        let start = Instant::now();
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let (builder, geometry) = self.grid.builder()?;
        let builders = self.difficulty.builders(builder.seed(seed).cancel(signals::cancel().clone()));
        // A wrong request is refused before any level is begun.
        builders.iter().try_for_each(|builder| builder.build().map(drop))?;
        let (threads, each, has_layout) = (self.run.threads(), self.count, self.grid.has_layout());
        let (generator, count) = (
            Mutex::new(builders[0].clone().threads(threads).build()?),
            each.saturating_mul(builders.len() as u64),
        );
        let chosen = self.format.of(&self.run)?;
        if has_layout && chosen == Some(Format::Grid) {
            return Err("a grid cannot show cages or regions: pipe the lines into `sudoku render`".into());
        }
        let output = Output::open(self.run.output.as_deref())?;
        if self.seed.is_none() && std::io::stderr().is_terminal() {
            say(format_args!("seed {seed}"));
        }
        let usual =
            if count == 1 && !has_layout && output.is_terminal() { Format::Grid } else { Format::Line };
        let format = chosen.unwrap_or(usual);
        self.grid.omitted(&geometry, format).inspect(|advice| say(format_args!("warning: {advice}")));
        let timeout = self.timeout;
        let orders = Arc::new(Mutex::new(Orders { placed: 0, count }));
        let (shared, generator) = (Arc::clone(&orders), Arc::new(generator));
        // Dropping the generator waits for its threads, which must not hold up the results.
        let _generator = Arc::clone(&generator);
        // The generator has threads of its own, so one is enough to write its puzzles.
        let ending = pipeline::run(orders, output, 1, move || {
            let (orders, generator, mut found) = (Arc::clone(&shared), Arc::clone(&generator), 0);
            let solver = Solver::builder().cancel(signals::cancel().clone()).build()?;
            let (mut explainer, builders) = (Explainer::with_solver(solver), builders.clone());
            Ok(move |&wanted: &usize, report: &mut Report<'_>| {
                for _ in 0..wanted {
                    if found > 0 && found % each == 0 {
                        let next = builders[(found / each) as usize].clone().threads(threads).build();
                        *lock(&generator) = next.expect("these settings were built before");
                    }
                    let wait = timeout.map_or(PATIENCE, |timeout| timeout.saturating_sub(start.elapsed()));
                    match lock(&generator).generate_within(wait) {
                        Ok(puzzle) => rows::write(&puzzle, format, seed, found == 0, &mut explainer, report),
                        Err(SolveError::Timeout) => {
                            lock(&orders).count = 0;
                            return report.message(Status::Unanswered, shortfall(found, count, timeout));
                        }
                        Err(_) => return report.cut(),
                    }
                    found += 1;
                }
            })
        })?;
        ending.settle(false)
    }
}

/// The puzzles that are still to be asked for.
struct Orders {
    placed: u64,
    count: u64,
}

impl Feed for Orders {
    type Batch = usize;

    fn fill(&mut self, batch: &mut usize, wanted: usize) -> usize {
        *batch = self.count.saturating_sub(self.placed).min(wanted as u64) as usize;
        self.placed += *batch as u64;
        *batch
    }

    fn extent(&self) -> Option<u64> {
        Some(self.count)
    }

    fn position(&self) -> u64 {
        self.placed
    }
}

fn shortfall(found: u64, count: u64, timeout: Option<Duration>) -> String {
    let cause = timeout
        .map_or(format!("no new puzzle came in {} seconds", PATIENCE.as_secs()), |_| "time ran out".into());
    format!(
        "{cause}: found {found} of {count}. Such puzzles may be rare or may not exist: ask for less, or give a longer --timeout"
    )
}
