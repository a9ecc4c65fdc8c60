use arcwise_sudoku::Count::{AtLeast, Exactly};

use crate::command::options::{InputOptions, RunOptions, SearchOptions, TextFormat};
use crate::command::results::{Field, LOWER_BOUND, OK, Printer};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch, Frame};

#[derive(clap::Args)]
pub struct Count {
    /// Stop at N solutions and print N+; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,

    #[command(flatten)]
    format: TextFormat,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Count {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, limit) =
            (self.search.builder().threads(self.run.threads()), Some(self.limit).filter(|&limit| limit > 0));
        let printer = Printer::new(self.format.of(&self.run)?, &["count"]);
        let frame = Frame { stats: self.search.stats, ..printer.frame() };
        stream::run(&self.input, &self.run, frame, move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                let mut outcomes = solver.search_batch(batch.puzzles(), limit);
                batch.answer(|puzzle, reply| {
                    let outcome = outcomes.next().expect("an outcome for each puzzle");
                    reply.tally().statistics += outcome.statistics;
                    if outcome.count == Ok(Exactly(0))
                        && let Some(clash) = puzzle.clash()
                    {
                        reply.warn("have clashing clues", clash);
                    }
                    match outcome.count {
                        Ok(count) if printer.has_rows() => {
                            let status = if matches!(count, Exactly(_)) { OK } else { LOWER_BOUND };
                            printer.row(puzzle, &[Field::Number(&count.found())], status, reply.results())
                        }
                        // Formatting would take a good part of an easy puzzle's time.
                        Ok(Exactly(count @ ..10)) => reply.results().extend([b'0' + count as u8, b'\n']),
                        Ok(AtLeast(count @ ..10)) => {
                            reply.results().extend([b'0' + count as u8, b'+', b'\n'])
                        }
                        Ok(count) => reply.line(count),
                        Err(error) => printer.none(puzzle, reply.stopped(error), reply.results()),
                    }
                });
            })
        })
    }
}
