use crate::command::options::{GridFormat, InputOptions, RunOptions, TimeLimit};
use crate::command::results::{OK, Printer};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch};

#[derive(clap::Args)]
pub struct Candidates {
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Candidates {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, printer) =
            (self.limit.builder(), Printer::new(self.format.of(&self.run)?, &["candidates"]));
        stream::run(&self.input, &self.run, printer.frame(), move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                let printer = printer.for_batch(&batch);
                batch.answer(|puzzle, reply| match solver.candidates(puzzle) {
                    Ok(Some(candidates)) => printer.grid(puzzle, &candidates, OK, reply.results()),
                    Ok(None) => printer.none(puzzle, Some(reply.impossible(puzzle)), reply.results()),
                    Err(error) => printer.none(puzzle, reply.stopped(error), reply.results()),
                });
            })
        })
    }
}
