use arcwise_sudoku::logic::Explainer;

use crate::options::{InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::steps::{TimeLimit, refusal};
use crate::stream::{self, Batch, Frame};

#[derive(clap::Args)]
pub struct Rate {
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Rate {
    pub fn run(self) -> Result<Status, Fatal> {
        let builder = self.limit.builder();
        stream::run(&self.input, &self.run, Frame::default(), move || {
            let (mut explainer, builder) = (Explainer::with_solver(builder.build()?), builder.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| match explainer.rate(puzzle) {
                    Ok(grade) => {
                        reply.line(format_args!(
                            "{grade}\t{}\t{}",
                            grade.level(),
                            grade.technique().unwrap_or("guess")
                        ));
                    }
                    Err(error) => {
                        refusal(error, puzzle, &builder, reply).into_iter().for_each(|word| reply.line(word))
                    }
                });
            })
        })
    }
}
