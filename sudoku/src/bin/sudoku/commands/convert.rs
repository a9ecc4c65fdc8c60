use std::path::Path;

use arcwise_sudoku::Format;

use crate::options::{InputOptions, RunOptions, named};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame};

pub const CSV_HEADER: &str = "puzzle\n";

#[derive(clap::Args)]
pub struct Convert {
    /// The format to write [default: csv or json if -o ends so, a grid for one puzzle on a
    /// terminal, else line]
    #[arg(long, value_parser = named(Format::ALL, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

impl Convert {
    pub fn run(self) -> Result<Status, Fatal> {
        let chosen = self.format.or_else(|| self.run.output.as_deref().and_then(format_of));
        let frame = match chosen {
            Some(Format::Csv) => Frame { header: CSV_HEADER, ..Frame::default() },
            Some(Format::Json) => Frame { invalid: r#"{"status":"invalid"}"#, ..Frame::default() },
            Some(Format::Grid) => Frame { invalid: "invalid\n", ..Frame::default() },
            _ => Frame::default(),
        };
        stream::run(&self.input, &self.run, frame, move || {
            Ok(move |batch: Batch<'_, '_>| {
                let format = chosen.unwrap_or_else(|| batch.default_format());
                batch.answer(|puzzle, reply| {
                    // A drawn grid has no room for a variant's rules.
                    let format =
                        if chosen.is_none() && puzzle.has_variants() { Format::Line } else { format };
                    if let Err(error) = format.write(puzzle, reply.results()) {
                        reply.fail(Status::Error, format_args!("{error}; try --format line or json"));
                        reply.line(frame.invalid);
                    } else if chosen == Some(Format::Grid) {
                        reply.line("");
                    }
                });
            })
        })
    }
}

pub fn format_of(path: &Path) -> Option<Format> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "csv" => Some(Format::Csv),
        "json" | "jsonl" => Some(Format::Json),
        _ => None,
    }
}
