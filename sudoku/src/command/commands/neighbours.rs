use crate::command::options::{GridFormat, InputOptions, RunOptions, TimeLimit};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch, Frame};
use crate::command::writer::Writer;

#[derive(clap::Args)]
pub struct Neighbours {
    /// How many clues to take away
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=8))]
    remove: u8,

    /// How many others to put in
    #[arg(long, value_name = "M", default_value_t = 1, value_parser = clap::value_parser!(u8).range(..=8))]
    add: u8,

    /// Print only those with no clue to spare
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Neighbours {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, writer) = (self.limit.builder(), Writer::new(&self.format, &self.run, &self.input)?);
        let Self { remove, add, minimal, .. } = self;
        stream::run(&self.input, &self.run, Frame { rows: None, ..writer.frame() }, move || {
            let (mut solver, mut judge) = (builder.build()?, builder.build()?);
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let walked = solver.for_each_neighbour(puzzle, remove.into(), add.into(), |neighbour| {
                        if !minimal
                            || judge.minimize(neighbour).is_ok_and(|least| least.as_ref() == Some(neighbour))
                        {
                            writer.write(neighbour, reply);
                        }
                        reply.flush_if_long()
                    });
                    writer.none(walked.err().and_then(|error| reply.stopped(error)), reply);
                });
            })
        })
    }
}
