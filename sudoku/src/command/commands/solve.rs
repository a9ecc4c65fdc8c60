use arcwise_sudoku::{Count, Outcome, Puzzle, SolveError, Solver};

use crate::command::options::{GridFormat, InputOptions, RunOptions, SearchOptions};
use crate::command::results::{MULTIPLE, Printer};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Solve {
    /// Stop at the first solution, and do not prove that it is the only one
    #[arg(long, conflicts_with = "all")]
    first: bool,

    /// Print every solution
    #[arg(long, conflicts_with = "keep_columns")]
    all: bool,

    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn run(self) -> Result<Status, Fatal> {
        let Self { first, all, .. } = self;
        let (builder, printer) = (
            self.search.builder().threads(self.run.threads()),
            Printer::new(self.format.of(&self.run)?, &["solution"]),
        );
        stream::run(
            &self.input,
            &self.run,
            Frame { stats: self.search.stats, ..printer.frame() },
            move || {
                let mut solver = builder.build()?;
                Ok(move |batch: Batch<'_, '_>| {
                    if all {
                        return batch.answer(|puzzle, reply| print_all(&mut solver, puzzle, printer, reply));
                    }
                    let printer = printer.for_batch(&batch);
                    let mut outcomes = solver.search_batch(batch.puzzles(), Some(if first { 1 } else { 2 }));
                    batch.answer(|puzzle, reply| {
                        let outcome = outcomes.next().expect("an outcome for each puzzle");
                        print_one(&outcome, puzzle, printer, reply);
                    });
                })
            },
        )
    }
}

#[inline]
fn print_one(outcome: &Outcome, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    reply.tally().statistics += outcome.statistics;
    let (Ok(count), Some(solution)) = (outcome.count, &outcome.solution) else {
        if outcome.count == Err(SolveError::Timeout) && outcome.solution.is_some() {
            reply.warn(
                "timed out after a first solution",
                "a solution was found, but not proved unique; --first prints it",
            );
        }
        return print_none(outcome.count.err(), puzzle, printer, reply);
    };
    let status = match count {
        Count::Exactly(1) => "unique",
        Count::AtLeast(1) => "solved",
        _ => {
            reply.warn("have more than one solution", "more than one solution; this is one of them");
            MULTIPLE
        }
    };
    printer.grid(puzzle, solution.as_puzzle(), status, reply.results());
}

fn print_all(solver: &mut Solver, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    let outcome = solver.for_each_solution(puzzle, |solution| {
        printer.grid(puzzle, solution.as_puzzle(), "solved", reply.results());
        reply.flush_if_long()
    });
    reply.tally().statistics += outcome.statistics;
    match outcome.count {
        Ok(Count::Exactly(1..)) => {}
        Ok(Count::AtLeast(_)) => reply.cut(),
        count => print_none(count.err(), puzzle, printer, reply),
    }
}

fn print_none(error: Option<SolveError>, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    let word = match error {
        Some(error) => reply.stopped(error),
        None => Some(reply.impossible(puzzle)),
    };
    printer.none(puzzle, word, reply.results());
}
