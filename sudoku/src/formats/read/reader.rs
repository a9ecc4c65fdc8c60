//! Gives an input to the parser of its kind of document.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

use super::encoding::Decoded;
use super::options::{InputFormat, ReadOptions};
use super::parser::{Parser, Step, Stepped};
use super::record::{Location, ReadError, ReadErrorKind, Record, Records};
use super::source::Source;
use super::{cells, json, text, xml};
use crate::grid::Puzzle;

/// A kind of input that is not read line by line.
struct Document {
    format: InputFormat,
    /// Whether it starts at the pending text, or `None` if more must arrive to tell.
    opens: fn(&Source) -> Option<bool>,
    parser: fn() -> Box<dyn Parser>,
}

const DOCUMENTS: [Document; 2] = [
    Document { format: InputFormat::Json, opens: json::opens, parser: start::<json::Stream> },
    Document { format: InputFormat::OpenSudoku, opens: xml::opens, parser: start::<xml::Stream> },
];

fn start<P: Parser + Default + 'static>() -> Box<dyn Parser> {
    Box::<P>::default()
}

/// Streams the puzzles of an input in any supported format and encoding, in bounded memory.
///
/// A damaged puzzle is an error in its place, after which reading goes on. The reader has
/// its own buffer.
///
/// ```
/// use arcwise_sudoku::Reader;
///
/// let text = "My puzzles\n12.. ..12\n\n1 2 | . .\n. . | 1 2\n2 . | . .\n. . | . 1\n";
/// let mut reader = Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap().unwrap_err().location().line, 2);
/// assert_eq!(reader.next().unwrap()?.puzzle.to_string(), "12....122......1");
/// # Ok::<(), arcwise_sudoku::ReadError>(())
/// ```
pub struct Reader<R> {
    input: Decoded<R>,
    source: Source,
    options: ReadOptions,
    /// None is left when the input has ended.
    parser: Option<Box<dyn Parser>>,
    /// Whether anything has been returned, be it an error.
    started: bool,
    queue: VecDeque<Result<Record, ReadError>>,
}

impl<R: Read> Reader<R> {
    /// A reader that infers format, size and alphabet from the content.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that infers only what `options` leaves open.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        let chosen = DOCUMENTS.iter().find(|document| document.format == options.format);
        let parser = Some(chosen.map_or_else(start::<text::Lines>, |document| (document.parser)()));
        let (input, source) = (Decoded::new(input), Source::default());
        Self { input, source, options, parser, started: false, queue: VecDeque::new() }
    }

    /// Appends about `wanted` records to `batch`, and returns how many: 0 at the end.
    ///
    /// It returns fewer in preference to waiting for input, so a slow producer is answered
    /// puzzle by puzzle.
    pub fn read_batch(&mut self, batch: &mut Vec<Result<Record, ReadError>>, wanted: usize) -> usize {
        let before = batch.len();
        let goal = before.saturating_add(wanted.max(1));
        batch.extend(self.queue.drain(..));
        let fresh = batch.len();
        while batch.len() < goal {
            let step = match self.step(batch, goal) {
                Ok(Step::Starved) if batch.len() > before => break,
                Ok(Step::Starved) => self.source.fill(&mut self.input).map(|()| Step::Advanced),
                step => step,
            };
            match step {
                Ok(Step::Advanced | Step::Starved) => continue,
                Ok(Step::Finished) if self.started || batch.len() > before => {
                    self.parser = None;
                    break;
                }
                Ok(Step::Finished) => {
                    batch.push(Err(ReadError::new(
                        ReadErrorKind::NoPuzzle,
                        Location::START,
                        "no puzzle found",
                    )));
                    self.parser = None;
                }
                Err(error) => {
                    batch.push(Err(error));
                    self.parser = None;
                }
            }
        }
        self.options.add_presets(&mut batch[fresh..]);
        self.started = true;
        batch.len() - before
    }

    /// How many bytes of the input have been taken in.
    pub fn bytes_read(&self) -> u64 {
        self.input.bytes_read()
    }

    fn step(&mut self, out: &mut Records, goal: usize) -> Stepped {
        let Some(parser) = &mut self.parser else { return Ok(Step::Finished) };
        if self.options.format == InputFormat::Auto && parser.is_undecided() {
            for document in &DOCUMENTS {
                let Some(opens) = (document.opens)(&self.source) else { return Ok(Step::Starved) };
                if opens {
                    *parser = (document.parser)();
                    break;
                }
            }
        }
        parser.step(&mut self.source, &self.options, out, goal)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.queue.is_empty() {
            let mut batch = Vec::from(std::mem::take(&mut self.queue));
            self.read_batch(&mut batch, 64);
            self.queue = batch.into();
        }
        self.queue.pop_front()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Reads a text that holds one puzzle, in any form that a [`Reader`] knows.
impl FromStr for Puzzle {
    type Err = ReadError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ReadError> {
        // A reader costs more to set up than such a puzzle does to solve.
        if let Some(line) = <&[u8; 81]>::try_from(text.as_bytes()).ok().filter(|line| cells::is_classic(line))
        {
            return Ok(cells::classic(line));
        }
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next().expect("an input without puzzles yields an error")?;
        match reader.next().transpose()? {
            Some(second) => Err(ReadError::malformed(second.location, "a second puzzle, expected one")),
            None => Ok(first.puzzle),
        }
    }
}
