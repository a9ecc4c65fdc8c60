//! Strategies, or lists of rules, side by side.

mod ablation;
mod collection;
mod files;
mod race;

use std::time::Duration;

use arcwise::compare::{Answer, Comparison, Run};
use arcwise_sudoku::{Order, Strategy};

use crate::command::input::Inputs;
use crate::command::options::{InputOptions, SolverOptions, named};
use crate::command::status::{Fatal, Status, say};
use collection::Collection;
use files::{FileOptions, Files};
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

    #[command(flatten)]
    files: FileOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    solver: SolverOptions,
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
        let files = Files::open(&self.files, &inputs)?;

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
