//! The inputs of a command, read one after another.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use arcwise_sudoku::{ReadError, ReadErrorKind, ReadOptions, Reader, Record};
use same_file::Handle;

use crate::command::examples::EXAMPLES;
use crate::command::options::InputOptions;
use crate::command::output::is_descriptor;
use crate::command::pipeline::Feed;
use crate::command::status::Fatal;

/// The smallest puzzle's length. No option is as long without a letter in it.
const SHORTEST_PUZZLE: usize = 16;
const MOST_HELD: usize = 1000;

/// Puts a space before a puzzle that starts with `-`, lest it be taken for an option.
pub fn shield_puzzle(argument: OsString) -> OsString {
    let is_puzzle = |text: &&str| {
        text.starts_with('-') && text.len() >= SHORTEST_PUZZLE && !text.contains(char::is_lowercase)
    };
    argument.to_str().filter(is_puzzle).map(|text| format!(" {text}").into()).unwrap_or(argument)
}

/// Whether an error takes a puzzle's place, and is not about the input as a whole.
pub fn stands_for_puzzle(error: &ReadError) -> bool {
    !matches!(error.kind(), ReadErrorKind::NoPuzzle | ReadErrorKind::Io)
}

/// The message for an error in the input of this name.
pub fn complaint(name: &str, error: &ReadError) -> String {
    let location = if stands_for_puzzle(error) { format!(":{}", error.location()) } else { String::new() };
    format!("{name}{location}: error: {}", error.message())
}

/// Consecutive records of one input.
#[derive(Default)]
pub struct Chunk {
    /// What messages call the input.
    pub name: Arc<str>,
    pub records: Vec<Result<Record, ReadError>>,
    /// Why the input could not be opened.
    pub failure: Option<io::Error>,
    /// The names of the fields of the run's first puzzle.
    pub columns: Arc<[String]>,
}

type Opened = (Arc<str>, Reader<Box<dyn Read + Send>>);

pub struct Inputs {
    arguments: Vec<OsString>,
    next: usize,
    options: ReadOptions,
    current: Option<Opened>,
    /// Chunks that were read ahead.
    ahead: VecDeque<Chunk>,
    records: usize,
    keeps_columns: bool,
    columns: Option<Arc<[String]>>,
    /// The bytes of the inputs that are finished.
    bytes_before: u64,
}

impl Inputs {
    pub fn new(options: &InputOptions) -> Result<Self, Fatal> {
        if options.inputs.is_empty() && io::stdin().is_terminal() {
            return Err(format!(
                "no puzzle given: name a file, type a puzzle, or pipe some in\n\n{EXAMPLES}"
            )
            .into());
        }
        Ok(Self {
            arguments: if options.inputs.is_empty() { vec!["-".into()] } else { options.inputs.clone() },
            next: 0,
            options: options.read_options(),
            current: None,
            ahead: VecDeque::new(),
            records: 0,
            keeps_columns: options.keep_columns,
            columns: None,
            bytes_before: 0,
        })
    }

    /// Whether the regular file at `path` is one of the inputs, under any name.
    pub fn includes(&self, path: &Path) -> bool {
        regular_file(path).is_some_and(|file| self.name_of(&file).is_some())
    }

    /// An error if `output` is a stream that leads to an input, as after `>>`: we would read our own results.
    pub fn refuse_appending(&self, output: Option<&Path>) -> Result<(), Fatal> {
        let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        let file = match output.filter(|&path| path != Path::new("-")) {
            None => Handle::stdout().ok().filter(is_regular),
            Some(path) => is_descriptor(path).then(|| regular_file(path)).flatten(),
        };
        match file.and_then(|file| self.name_of(&file)) {
            Some(name) => {
                Err(format!("{name} is both an input and the output: write to another file, with -o").into())
            }
            None => Ok(()),
        }
    }

    fn name_of(&self, file: &Handle) -> Option<String> {
        self.arguments.iter().find_map(|argument| match argument == "-" {
            true => (Handle::stdin().ok()? == *file).then(|| "the file on standard input".into()),
            false => (regular_file(argument.as_ref())? == *file).then(|| shortened(argument)),
        })
    }

    /// Whether there is one record in all. This may wait for input.
    pub fn has_one_record(&mut self) -> bool {
        let mut chunk = Chunk::default();
        if self.records == 1 && self.read(&mut chunk, 1) > 0 {
            self.ahead.push_back(chunk);
        }
        self.records == 1
    }

    fn read(&mut self, chunk: &mut Chunk, wanted: usize) -> usize {
        chunk.records.clear();
        chunk.failure = None;
        loop {
            if let Some((name, reader)) = &mut self.current {
                reader.read_batch(&mut chunk.records, wanted);
                // A table's header needs the names, so errors before the first puzzle wait for it.
                while self.keeps_columns && self.columns.is_none() && chunk.records.iter().all(Result::is_err)
                {
                    if chunk.records.len() > MOST_HELD || reader.read_batch(&mut chunk.records, 1) == 0 {
                        break;
                    }
                }
                if let count @ 1.. = chunk.records.len() {
                    let first = chunk.records.iter().flatten().take(1).flat_map(Record::fields);
                    chunk.columns = Arc::clone(
                        self.columns.get_or_insert_with(|| first.map(|field| field.name.clone()).collect()),
                    );
                    chunk.name = Arc::clone(name);
                    self.records += count;
                    return count;
                }
                self.bytes_before += reader.bytes_read();
                self.current = None;
            }
            let Some(argument) = self.arguments.get(self.next) else { return 0 };
            self.next += 1;
            match self.open(argument) {
                Ok(opened) => self.current = Some(opened),
                Err(error) => {
                    (chunk.name, chunk.failure) = (shortened(argument).into(), Some(error));
                    return 1;
                }
            }
        }
    }

    fn open(&self, argument: &OsStr) -> io::Result<Opened> {
        let (name, input): (String, Box<dyn Read + Send>) = if argument == "-" {
            ("<stdin>".into(), Box::new(io::stdin()))
        } else {
            match (File::open(argument), argument.to_str()) {
                (Ok(file), _) => (argument.display().to_string(), Box::new(file)),
                (Err(_), Some(text)) if self.is_typed_puzzle(text) => {
                    (format!("<argument {}>", self.next), Box::new(Cursor::new(text.to_owned())))
                }
                (Err(error), _) => return Err(error),
            }
        };
        Ok((name.into(), Reader::with_options(input, self.options.clone())))
    }

    /// Whether an argument that names no file is a puzzle, perhaps a damaged one.
    fn is_typed_puzzle(&self, text: &str) -> bool {
        let extension = Path::new(text).extension().and_then(OsStr::to_str);
        let is_word = |end: &str| {
            end.len() <= 5 && end.contains(|symbol: char| symbol.is_alphabetic() && symbol != 'x')
        };
        let is_file_name = extension.is_some_and(is_word);
        match Reader::with_options(text.as_bytes(), self.options.clone()).next() {
            Some(Err(error)) => {
                error.kind() != ReadErrorKind::NoPuzzle && text.len() >= SHORTEST_PUZZLE / 2 && !is_file_name
            }
            _ => true,
        }
    }
}

impl Feed for Inputs {
    type Batch = Chunk;

    fn fill(&mut self, chunk: &mut Chunk, wanted: usize) -> usize {
        match self.ahead.pop_front() {
            Some(ahead) => {
                *chunk = ahead;
                chunk.records.len().max(1)
            }
            None => self.read(chunk, wanted),
        }
    }

    fn extent(&self) -> Option<u64> {
        let length =
            |argument| fs::metadata(argument).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        self.arguments.iter().map(length).sum()
    }

    fn position(&self) -> u64 {
        self.bytes_before + self.current.as_ref().map_or(0, |(_, reader)| reader.bytes_read())
    }
}

/// Opening a named pipe would wait for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn shortened(argument: &OsStr) -> String {
    const SHOWN: usize = 500;
    argument.to_string_lossy().chars().take(SHOWN).collect()
}
