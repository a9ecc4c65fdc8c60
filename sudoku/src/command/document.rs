//! For commands that make one file from all their input, and so cannot stream.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;

use arcwise_sudoku::{Game, Puzzle};

use crate::command::input::{Chunk, Inputs, complaint};
use crate::command::options::InputOptions;
use crate::command::output::{Output, failure};
use crate::command::pipeline::Feed;
use crate::command::signals;
use crate::command::status::{Fatal, say};

/// How many faults in the input are listed before reading stops.
const MOST_FAULTS: usize = 20;

/// A puzzle, and what messages call its place.
pub struct Entry {
    pub place: String,
    pub puzzle: Puzzle,
    pub game: Option<Game>,
}

/// Every puzzle of the inputs, at least one, unless any cannot be read or there are more than `most`.
/// `excess` says what to do in that case.
pub fn read(
    input: &InputOptions,
    output: Option<&Path>,
    most: usize,
    excess: &str,
) -> Result<Vec<Entry>, Fatal> {
    if input.keep_columns {
        return Err("--keep-columns applies to commands that print a row for each puzzle".into());
    }
    let mut inputs = Inputs::new(input)?;
    inputs.refuse_appending(output)?;
    if let Some(path) = output.filter(|path| inputs.includes(path)) {
        return Err(format!("{} is an input, and would be lost", path.display()).into());
    }
    let (mut chunk, mut entries, mut faults) = (Chunk::default(), Vec::new(), Vec::new());
    while faults.len() < MOST_FAULTS && inputs.fill(&mut chunk, MOST_FAULTS) > 0 {
        let name = &chunk.name;
        faults.extend(chunk.failure.take().map(|error| format!("{name}: error: {error}")));
        for record in chunk.records.drain(..) {
            match record {
                Ok(record) => {
                    let place = format!("{name}:{}", record.location);
                    if entries.len() == most {
                        return Err(format!("{place}: {excess}").into());
                    }
                    record
                        .warning
                        .as_ref()
                        .inspect(|warning| say(format_args!("{place}: warning: {warning}")));
                    entries.push(Entry { place, game: record.game().cloned(), puzzle: record.puzzle });
                }
                Err(error) => faults.push(complaint(name, &error)),
            }
        }
    }
    faults.iter().for_each(say);
    if faults.is_empty() && !entries.is_empty() { Ok(entries) } else { Err("nothing was drawn".into()) }
}

/// All that is written in the one grid of a further input.
pub fn only_position(options: &InputOptions, input: OsString) -> Result<Puzzle, Fatal> {
    let mut options = options.clone();
    options.inputs = vec![input];
    let entries =
        read(&options, None, 1, "here is a second grid").map_err(|_| "--position needs one grid")?;
    Ok(entries[0].game.as_ref().map_or_else(|| entries[0].puzzle.clone(), Game::position))
}

/// Writes a whole file, unless the run was interrupted.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<(), Fatal> {
    if signals::cancel().is_cancelled() {
        return Ok(());
    }
    let mut output = Output::open(path)?;
    match output.write(bytes) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(failure(output.name(), &error)),
        _ => output.commit(),
    }
}
