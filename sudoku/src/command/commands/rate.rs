use arcwise_sudoku::logic::Explainer;

use crate::command::options::{InputOptions, RunOptions, TextFormat, TimeLimit};
use crate::command::results::{Field, LOWER_BOUND, OK, Printer};
use crate::command::status::{Fatal, Status};
use crate::command::steps::refusal;
use crate::command::stream::{self, Batch};

#[derive(clap::Args)]
pub struct Rate {
    #[command(flatten)]
    format: TextFormat,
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
        let printer = Printer::new(self.format.of(&self.run)?, &["rating", "level", "technique"]);
        stream::run(&self.input, &self.run, printer.frame(), move || {
            let (mut explainer, builder) = (Explainer::with_solver(builder.build()?), builder.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| match explainer.rate(puzzle) {
                    Ok(grade) => {
                        let (level, technique) = (grade.level().name(), grade.technique().unwrap_or("guess"));
                        if !printer.has_rows() {
                            return reply.line(format_args!("{grade}\t{level}\t{technique}"));
                        }
                        let fields =
                            [Field::Number(&grade.rating()), Field::Word(level), Field::Word(technique)];
                        let status = if grade.is_lower_bound() { LOWER_BOUND } else { OK };
                        printer.row(puzzle, &fields, status, reply.results());
                    }
                    Err(error) => {
                        printer.none(puzzle, refusal(error, puzzle, &builder, reply), reply.results())
                    }
                });
            })
        })
    }
}
