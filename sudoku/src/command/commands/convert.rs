use arcwise_sudoku::{Format, Puzzle, WriteError};

use crate::command::options::{GridFormat, InputOptions, RunOptions};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch, Frame};
use crate::command::writer::Writer;

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    format: GridFormat,

    /// Write each puzzle for another program, on a line
    #[arg(long, value_name = "PROGRAM", conflicts_with = "format")]
    to: Option<Program>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Program {
    /// A link to f-puzzles
    FPuzzles,
    /// A link to SudokuPad
    Sudokupad,
    /// A link to the Interactive Sudoku Solver
    Iss,
    /// The text that the Interactive Sudoku Solver loads
    IssText,
}

impl Program {
    fn text(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        match self {
            Self::FPuzzles => puzzle.fpuzzles_link(),
            Self::Sudokupad => puzzle.sudokupad_link(),
            Self::Iss => puzzle.iss_link(),
            Self::IssText => puzzle.iss_text(),
        }
    }
}

impl Convert {
    fn export(self, program: Program) -> Result<Status, Fatal> {
        let frame = Frame { rows: Some(Format::Line), ..Frame::default() };
        stream::run(&self.input, &self.run, frame, move || {
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| match program.text(puzzle) {
                    Ok(text) => reply.line(text),
                    Err(error) => {
                        reply.fail(Status::Error, format_args!("{error}"));
                        reply.line("invalid");
                    }
                });
            })
        })
    }

    pub fn run(self) -> Result<Status, Fatal> {
        if let Some(program) = self.to {
            return self.export(program);
        }
        let writer = Writer::new(&self.format, &self.run, &self.input)?;
        stream::run(&self.input, &self.run, writer.frame(), move || {
            Ok(move |batch: Batch<'_, '_>| {
                let writer = writer.for_batch(&batch);
                batch.answer(|puzzle, reply| writer.write(puzzle, reply));
            })
        })
    }
}
