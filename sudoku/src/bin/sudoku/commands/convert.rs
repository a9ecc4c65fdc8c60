use arcwise_sudoku::{Format, Geometry, Puzzle};

use crate::options::{GridFormat, InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Convert {
    pub fn run(self) -> Result<Status, Fatal> {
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
                    let is_drawable = !puzzle.has_variants() && !has_own_boxes;
                    let format = if chosen.is_none() && !is_drawable { Format::Line } else { usual };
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
    !geometry.is_classic()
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
