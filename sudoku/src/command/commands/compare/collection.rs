//! The puzzles of a comparison.

use arcwise_sudoku::Puzzle;

use crate::command::input::{Chunk, Inputs, complaint};
use crate::command::pipeline::Feed;
use crate::command::status::{Status, say};

/// The puzzles of all the inputs, each named by its place.
#[derive(Default)]
pub struct Collection {
    pub names: Vec<String>,
    pub puzzles: Vec<Puzzle>,
    sources: Vec<String>,
}

impl Collection {
    /// Reads everything before any run, so that reading is never timed.
    pub fn read(inputs: &mut Inputs, are_several: bool) -> (Self, Status) {
        let (mut collection, mut chunk, mut status) = (Self::default(), Chunk::default(), Status::Success);
        let mut fail = |message: String| {
            say(message);
            status = Status::Error;
        };
        while inputs.fill(&mut chunk, 1024) > 0 {
            let source = &chunk.name;
            if let Some(error) = &chunk.failure {
                fail(format!("{source}: error: {error}"));
            } else if collection.sources.last().is_none_or(|last| **last != **source) {
                collection.sources.push(source.to_string());
            }
            for record in chunk.records.drain(..) {
                match record {
                    Ok(record) => {
                        if let Some(warning) = &record.warning {
                            say(format_args!("{source}:{}: warning: {warning}", record.location));
                        }
                        collection.names.push(match (are_several, record.location) {
                            (true, location) => format!("{source}:{location}"),
                            (false, location) if location.column > 1 => format!("line {location}"),
                            (false, location) => format!("line {}", location.line),
                        });
                        collection.puzzles.push(record.puzzle);
                    }
                    Err(error) => fail(complaint(source, &error)),
                }
            }
        }
        (collection, status)
    }

    /// Words for a title. A page may be published, so it names no folder.
    pub fn describe(&self) -> String {
        let puzzles = match self.puzzles.len() {
            1 => "1 puzzle".into(),
            count => format!("{count} puzzles"),
        };
        let file = match &self.sources[..] {
            [source] if !source.starts_with('<') => std::path::Path::new(source).file_name(),
            _ => None,
        };
        file.map_or(puzzles.clone(), |file| format!("{puzzles} from {}", file.display()))
    }
}
