use arcwise_sudoku::Format;

use crate::options::{InputOptions, RunOptions, SolverOptions, named};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame};

#[derive(clap::Args)]
pub struct Candidates {
    /// How to print them [default: a grid for one puzzle on a terminal, else line]
    #[arg(long, value_parser = named(&[Format::Line, Format::Grid], Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    solver: SolverOptions,
}

impl Candidates {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, chosen) = (self.solver.builder(), self.format);
        let is_spaced = chosen == Some(Format::Grid);
        let frame = Frame { invalid: if is_spaced { "invalid\n" } else { "invalid" }, ..Frame::default() };
        stream::run(&self.input, &self.run, frame, move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                let format = chosen.unwrap_or_else(|| batch.default_format());
                batch.answer(|puzzle, reply| {
                    let word = match solver.candidates(puzzle) {
                        Ok(Some(marks)) => {
                            format.write_without_variants(&marks, reply.results());
                            None
                        }
                        Ok(None) => Some(reply.impossible(puzzle)),
                        Err(error) => reply.stopped(error),
                    };
                    word.into_iter().chain(is_spaced.then_some("")).for_each(|line| reply.line(line));
                });
            })
        })
    }
}
