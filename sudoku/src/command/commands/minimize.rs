use crate::command::options::{GridFormat, InputOptions, RunOptions, TimeLimit};
use crate::command::results::MULTIPLE;
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch};
use crate::command::writer::Writer;

#[derive(clap::Args)]
pub struct Minimize {
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Minimize {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, writer) = (self.limit.builder(), Writer::new(&self.format, &self.run, &self.input)?);
        stream::run(&self.input, &self.run, writer.frame(), move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                let writer = writer.for_batch(&batch);
                batch.answer(|puzzle, reply| {
                    let word = match solver.minimize(puzzle).transpose() {
                        Some(Ok(minimal)) => return writer.write(&minimal, reply),
                        Some(Err(error)) => reply.stopped(error),
                        None if solver.first_solution(puzzle) == Ok(None) => Some(reply.impossible(puzzle)),
                        None => {
                            reply.warn(
                                "have more than one solution",
                                "more than one solution, so no clue can go",
                            );
                            Some(MULTIPLE)
                        }
                    };
                    writer.none(word, reply);
                });
            })
        })
    }
}
