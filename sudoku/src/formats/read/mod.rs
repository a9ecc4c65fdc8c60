//! Bytes become text ([`encoding`], [`source`]), each format cuts the text into a token per
//! cell ([`text`], [`json`], [`opensudoku`]), and [`cells`] makes a puzzle of the tokens.

mod candidates;
mod cells;
mod detect;
mod encoding;
mod json;
mod names;
mod opensudoku;
mod record;
mod source;
mod symbols;
mod text;
mod tokens;
mod variants;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::str::FromStr;

pub use record::{Location, ReadError, ReadErrorKind, Record};

use crate::grid::{Alphabet, BoxShape, Puzzle};
use crate::named::named_enum;
use crate::variants::Preset;
use record::Records;
use source::Source;

named_enum! {
    /// What a [`Reader`] is to take its input for.
    #[derive(Default)]
    pub enum InputFormat {
        /// Whatever the content shows it to be.
        #[default]
        Auto = "auto",
        /// A puzzle on each line.
        Line = "line",
        /// A row of a grid on each line, plain or drawn, with clues or pencil marks.
        Grid = "grid",
        /// A string of candidates on each line: 729 characters for a 9×9 grid.
        Candidates = "candidates",
        /// A table with a puzzle in each row, separated by commas, semicolons or tabs.
        Csv = "csv",
        /// JSON or JSON Lines.
        Json = "json",
        /// OpenSudoku's XML.
        OpenSudoku = "opensudoku",
    }
}

/// Settles what a [`Reader`] would otherwise infer.
///
/// ```
/// use arcwise_sudoku::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().alphabet("WORD".parse()?);
/// let record = Reader::with_options("WO....WOO......W".as_bytes(), options).next().unwrap()?;
/// assert_eq!(record.puzzle.clues().count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    format: InputFormat,
    box_shape: Option<BoxShape>,
    alphabet: Option<Alphabet>,
    presets: Vec<Preset>,
}

impl ReadOptions {
    /// Reads this format only.
    pub fn format(self, format: InputFormat) -> Self {
        Self { format, ..self }
    }

    /// Gives every puzzle these boxes, and so this size.
    pub fn box_shape(self, shape: BoxShape) -> Self {
        Self { box_shape: Some(shape), ..self }
    }

    /// Reads every puzzle in these symbols.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Adds this rule to every puzzle, besides any that were chosen before.
    pub fn variant(mut self, preset: Preset) -> Self {
        self.presets.extend((!self.presets.contains(&preset)).then_some(preset));
        self
    }

    fn add_presets(&self, records: &mut [Result<Record, ReadError>]) {
        for preset in &self.presets {
            for entry in &mut *records {
                let Ok(record) = entry else { continue };
                match preset.apply(record.puzzle.clone()) {
                    Ok(puzzle) => record.puzzle = puzzle,
                    Err(error) => *entry = Err(ReadError::malformed(record.location, error.to_string())),
                }
            }
        }
    }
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
    input: R,
    source: Source,
    options: ReadOptions,
    parser: Parser,
    /// Whether anything has been returned, be it an error.
    started: bool,
    queue: VecDeque<Result<Record, ReadError>>,
}

enum Parser {
    Text(Box<text::Parser>),
    Json(json::Parser),
    OpenSudoku(opensudoku::Parser),
    Finished,
}

impl Parser {
    fn new(format: InputFormat) -> Self {
        match format {
            InputFormat::Json => Self::Json(json::Parser::default()),
            InputFormat::OpenSudoku => Self::OpenSudoku(opensudoku::Parser::default()),
            _ => Self::Text(Box::default()),
        }
    }
}

/// An error ends the input.
type Stepped = Result<Step, ReadError>;

/// Why a parser returned.
enum Step {
    /// It used some input, and may be able to use more.
    Advanced,
    /// It needs more input.
    Starved,
    /// The input is of this other format.
    Switch(InputFormat),
    /// The input is at its end.
    Finished,
}

impl<R: Read> Reader<R> {
    /// A reader that infers format, size and alphabet from the content.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::default())
    }

    /// A reader that infers only what `options` leaves open.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        let parser = Parser::new(options.format);
        Self { input, source: Source::new(), options, parser, started: false, queue: VecDeque::new() }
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
                Ok(Step::Switch(format)) => self.parser = Parser::new(format),
                Ok(Step::Finished) if self.started || batch.len() > before => {
                    self.parser = Parser::Finished;
                    break;
                }
                Ok(Step::Finished) => {
                    batch.push(Err(ReadError::new(
                        ReadErrorKind::NoPuzzle,
                        Location::START,
                        "no puzzle found",
                    )));
                    self.parser = Parser::Finished;
                }
                Err(error) => {
                    batch.push(Err(error));
                    self.parser = Parser::Finished;
                }
            }
        }
        self.options.add_presets(&mut batch[fresh..]);
        self.started = true;
        batch.len() - before
    }

    /// How many bytes of the input have been taken in.
    pub fn bytes_read(&self) -> u64 {
        self.source.bytes_read()
    }

    fn step(&mut self, out: &mut Records, goal: usize) -> Stepped {
        let (source, options) = (&mut self.source, &self.options);
        match &mut self.parser {
            Parser::Text(parser) => parser.step(source, options, out, goal),
            Parser::Json(parser) => parser.step(source, options, out),
            Parser::OpenSudoku(parser) => parser.step(source, options, out),
            Parser::Finished => Ok(Step::Finished),
        }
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

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next().expect("an input without puzzles yields an error")?;
        match reader.next().transpose()? {
            Some(second) => Err(ReadError::malformed(second.location, "a second puzzle, expected one")),
            None => Ok(first.puzzle),
        }
    }
}
