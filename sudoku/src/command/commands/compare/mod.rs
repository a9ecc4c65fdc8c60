//! Strategies, or lists of rules, side by side.

mod ablation;
mod files;
mod race;

use std::path::PathBuf;
use std::time::Duration;

use arcwise::compare::{Answer, Comparison, Run};
use arcwise_sudoku::{Order, Puzzle, Strategy};

use crate::command::input::{Chunk, Inputs, complaint};
use crate::command::options::{InputOptions, SolverOptions, named};
use crate::command::pipeline::Feed;
use crate::command::status::{Fatal, Status, say};
use files::Files;
use race::Contender;

const TIMEOUT: Duration = Duration::from_secs(10);
const STRATEGIES: &str = "backtrack,forward-checking,mac-binary,mac,probing,rules,learning,dlx,kernel";

#[derive(clap::Args)]
#[command(after_help = "Runs are made one at a time, and --timeout is 10 seconds unless it is given.\n\
                        Only an --order makes the engine's strategies all guess alike.")]
pub struct Compare {
    /// The strategies to run
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = STRATEGIES,
          value_parser = named(Strategy::ALL, Strategy::name))]
    strategies: Vec<Strategy>,

    /// In place of strategies, compare --rules with each rule added, removed or moved
    #[arg(long, conflicts_with = "strategies")]
    ablate: bool,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    first: bool,

    /// Write the table to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a row for every run to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write the table and the plots to this self-contained HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Write each plot as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,

    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

/// The puzzles of all the inputs, each named by its place.
#[derive(Default)]
struct Collection {
    names: Vec<String>,
    puzzles: Vec<Puzzle>,
    sources: Vec<String>,
}

impl Compare {
    pub fn run(mut self) -> Result<Status, Fatal> {
        let mut inputs = Inputs::new(&self.input)?;
        let (collection, mut status) = Collection::read(&mut inputs, self.input.inputs.len() > 1);
        if collection.puzzles.is_empty() {
            return Ok(Status::Error);
        }
        let timeout = *self.solver.limit.timeout.get_or_insert(TIMEOUT);
        let strategies = if self.ablate { &[Strategy::Rules] } else { &self.strategies[..] };
        let (builder, rules) =
            (self.solver.builder(strategies), self.solver.rules.clone().unwrap_or_default());
        let files = Files::open(&self, &inputs)?;

        let limit = if self.first { 1 } else { 2 };
        let mut comparison = if self.ablate {
            ablation::run(&builder.strategy(Strategy::Rules), &rules, &collection, limit)?
        } else {
            let contender = |&strategy: &Strategy| Contender {
                name: strategy.to_string(),
                settings: builder.clone().strategy(strategy),
            };
            let mut contenders: Vec<Contender> = Vec::new();
            for contender in self.strategies.iter().map(contender) {
                if contenders.iter().all(|earlier| earlier.name != contender.name) {
                    contenders.push(contender);
                }
            }
            race::run(contenders, &collection, limit)?
        };

        let subject = if self.ablate { "Rules" } else { "Strategies" };
        let goal = if self.first { "finds a solution" } else { "finds a solution and looks for a second" };
        let order = match self.solver.order {
            Order::Auto => "Each strategy guesses in its own order".into(),
            order => format!("The engine's strategies all guess in the order {order}"),
        };
        comparison = comparison.title(format!("{subject} compared on {}", collection.describe())).note(format!(
            "Each run {goal}, on one thread, within {timeout:?}. {order}. The rules are {}. Made by sudoku {}.",
            rules.to_string().replace(',', ", "),
            env!("CARGO_PKG_VERSION"),
        ));
        status = status.max(verdict(&comparison));
        files.write(&comparison, comparison.instances().len() == collection.puzzles.len())?;
        Ok(status)
    }
}

/// Says what went wrong, each kind once, and returns the exit status for it.
fn verdict(comparison: &Comparison<Contender>) -> Status {
    let mut status = Status::Success;
    if let Some(disagreement) = comparison.disagreements().first() {
        say(format_args!("error: {disagreement}"));
        status = Status::Error;
    }
    let mut check = |what: &str, outcome: Status, applies: fn(&[Run]) -> bool| {
        let mut puzzles = comparison.instances().filter(|(_, runs)| applies(runs));
        if let Some((first, _)) = puzzles.next() {
            say(format_args!("puzzles {what}: {}, the first at {first}", 1 + puzzles.count()));
            status = status.max(outcome);
        }
    };
    check("that no strategy supports", Status::Error, |runs| {
        runs.iter().all(|run| run.answer == Answer::Unsupported)
    });
    check("with no solution", Status::Unanswered, |runs| {
        runs.iter().any(|run| run.answer == Answer::Exactly(0))
    });
    check("on which time ran out", Status::Unanswered, |runs| {
        runs.iter().any(|run| matches!(run.answer, Answer::Stopped(_)))
    });
    status
}

impl Collection {
    /// Reads everything before any run, so that reading is never timed.
    fn read(inputs: &mut Inputs, are_several: bool) -> (Self, Status) {
        let (mut collection, mut chunk, mut status) = (Self::default(), Chunk::default(), Status::Success);
        let mut fail = |message: String| {
            say(message);
            status = Status::Error;
        };
        while inputs.fill(&mut chunk, 1024) > 0 {
            let source = &chunk.name;
            if let Some(error) = &chunk.failure {
                fail(format!("{source}: error: {error}"));
            } else if collection.sources.last().is_none_or(|last| **last != **source) {
                collection.sources.push(source.to_string());
            }
            for record in chunk.records.drain(..) {
                match record {
                    Ok(record) => {
                        if let Some(warning) = &record.warning {
                            say(format_args!("{source}:{}: warning: {warning}", record.location));
                        }
                        collection.names.push(match (are_several, record.location) {
                            (true, location) => format!("{source}:{location}"),
                            (false, location) if location.column > 1 => format!("line {location}"),
                            (false, location) => format!("line {}", location.line),
                        });
                        collection.puzzles.push(record.puzzle);
                    }
                    Err(error) => fail(complaint(source, &error)),
                }
            }
        }
        (collection, status)
    }

    /// Words for a title. A page may be published, so it names no folder.
    fn describe(&self) -> String {
        let puzzles = match self.puzzles.len() {
            1 => "1 puzzle".into(),
            count => format!("{count} puzzles"),
        };
        let file = match &self.sources[..] {
            [source] if !source.starts_with('<') => std::path::Path::new(source).file_name(),
            _ => None,
        };
        file.map_or(puzzles.clone(), |file| format!("{puzzles} from {}", file.display()))
    }
}
