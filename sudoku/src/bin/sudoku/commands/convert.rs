use arcwise_sudoku::{Format, Geometry, Puzzle, WriteError};

use crate::options::{GridFormat, InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame, Reply};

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
            Self::FPuzzles => puzzle.link(),
            Self::Sudokupad => puzzle.sudokupad_link(),
            Self::Iss => puzzle.iss_link(),
            Self::IssText => puzzle.iss_text(),
        }
    }
}

impl Convert {
    fn export(self, program: Program) -> Result<Status, Fatal> {
        let frame = Frame { invalid: "invalid".into(), ..Frame::default() };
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
        let chosen = self.format.of(&self.run)?;
        let invalid = match chosen {
            Some(Format::Json) => r#"{"puzzle":null,"status":"invalid"}"#,
            Some(Format::Grid) => "invalid\n",
            _ => "invalid",
        };
        let header = chosen.map_or("", Format::header).into();
        let frame = Frame { header, invalid: invalid.into(), ..Frame::default() };
        let are_boxes_named = self.input.box_shape.is_some();
        stream::run(&self.input, &self.run, frame, move || {
            Ok(move |batch: Batch<'_, '_>| {
                let usual = chosen.unwrap_or_else(|| batch.default_format());
                batch.answer(|puzzle, reply| {
                    let has_own_boxes = !are_boxes_named && has_unusual_boxes(puzzle);
                    // A drawn grid has no room for a variant's rules.
                    let is_drawable = || !has_own_boxes && Format::Grid.text(puzzle).is_ok();
                    let format = if chosen.is_none() && usual == Format::Grid && !is_drawable() {
                        Format::Line
                    } else {
                        usual
                    };
                    if let Err(error) = write(puzzle, format, has_own_boxes, reply) {
                        reply.fail(Status::Error, format_args!("{error}; try --format line or json"));
                        reply.line(invalid);
                    } else if chosen == Some(Format::Grid) {
                        reply.line("");
                    }
                });
            })
        })
    }
}

/// Whether its cells alone would be read with other boxes.
fn has_unusual_boxes(puzzle: &Puzzle) -> bool {
    let geometry = puzzle.geometry();
    let is_square = [geometry.rows(), geometry.columns()] == [geometry.size(); 2];
    !geometry.is_classic()
        && is_square
        && *geometry.numbers().start() == 1
        && geometry.houses().len() == geometry.size() * (2 + usize::from(geometry.box_shape().is_some()))
        && !puzzle.has_variants()
        && Geometry::new(geometry.size()).as_ref() != Ok(geometry)
}

fn write(
    puzzle: &Puzzle,
    format: Format,
    has_own_boxes: bool,
    reply: &mut Reply<'_, '_>,
) -> Result<(), Fatal> {
    match format {
        Format::Line | Format::Csv if has_own_boxes => reply.line(puzzle.link()?),
        Format::Grid if has_own_boxes && puzzle.geometry().box_shape().is_none() => {
            return Err("this format cannot hold a grid without boxes".into());
        }
        _ => {
            format.write(puzzle, reply.results())?;
            if puzzle.has_notes() && !puzzle.has_variants() && format != Format::Json {
                let advice =
                    "only the cells are written; --format json keeps the title, prose and other notes";
                reply.warn("lost their notes", advice);
            }
        }
    }
    Ok(())
}
