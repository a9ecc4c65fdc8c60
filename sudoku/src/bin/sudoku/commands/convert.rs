use arcwise_sudoku::Format;

use crate::options::{GridFormat, InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame};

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
        stream::run(&self.input, &self.run, frame, move || {
            Ok(move |batch: Batch<'_, '_>| {
                let format = chosen.unwrap_or_else(|| batch.default_format());
                batch.answer(|puzzle, reply| {
                    // A drawn grid has no room for a variant's rules.
                    let format =
                        if chosen.is_none() && puzzle.has_variants() { Format::Line } else { format };
                    if let Err(error) = format.write(puzzle, reply.results()) {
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
