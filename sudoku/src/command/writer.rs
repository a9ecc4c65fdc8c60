//! Results that are puzzles, and so keep all their rules.

use arcwise_sudoku::{Format, Puzzle};

use crate::command::options::{GridFormat, InputOptions, RunOptions};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{Batch, Frame, Reply};

#[derive(Clone, Copy)]
pub struct Writer {
    chosen: Option<Format>,
    usual: Format,
    are_boxes_named: bool,
}

impl Writer {
    pub fn new(format: &GridFormat, run: &RunOptions, input: &InputOptions) -> Result<Self, Fatal> {
        let chosen = format.of(run)?;
        Ok(Self { chosen, usual: chosen.unwrap_or_default(), are_boxes_named: input.box_shape.is_some() })
    }

    /// Where no format was chosen, it draws a lone puzzle on a terminal.
    pub fn for_batch(self, batch: &Batch<'_, '_>) -> Self {
        Self { usual: self.chosen.unwrap_or_else(|| batch.default_format()), ..self }
    }

    pub fn frame(self) -> Frame {
        let header = self.usual.header().into();
        Frame { header, invalid: self.placeholder("invalid"), rows: Some(self.usual), ..Frame::default() }
    }

    fn placeholder(self, word: &str) -> String {
        match self.chosen {
            Some(Format::Json) => format!(r#"{{"puzzle":null,"status":"{word}"}}"#),
            Some(Format::Grid) => format!("{word}\n"),
            _ => word.into(),
        }
    }

    /// Prints why there is no puzzle, unless the run was stopped and there is no word for it.
    pub fn none(self, word: Option<&str>, reply: &mut Reply<'_, '_>) {
        word.into_iter().for_each(|word| reply.line(self.placeholder(word)));
    }

    pub fn write(self, puzzle: &Puzzle, reply: &mut Reply<'_, '_>) {
        let has_own_boxes = !self.are_boxes_named && puzzle.has_unusual_boxes();
        // A drawn grid has no room for a variant's rules.
        let is_drawable = || !has_own_boxes && Format::Grid.text(puzzle).is_ok();
        let is_unfit = self.chosen.is_none() && self.usual == Format::Grid && !is_drawable();
        if let Err(error) =
            write(puzzle, if is_unfit { Format::Line } else { self.usual }, has_own_boxes, reply)
        {
            reply.fail(Status::Error, format_args!("{error}; try --format line or json"));
            self.none(Some("invalid"), reply);
        } else if self.chosen == Some(Format::Grid) {
            reply.line("");
        }
    }
}

fn write(
    puzzle: &Puzzle,
    format: Format,
    has_own_boxes: bool,
    reply: &mut Reply<'_, '_>,
) -> Result<(), Fatal> {
    match format {
        Format::Line | Format::Csv if has_own_boxes => reply.line(puzzle.fpuzzles_link()?),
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
