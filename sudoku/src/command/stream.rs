//! The frame of every command that answers puzzles one by one.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use arcwise_sudoku::{Format, Location, Puzzle, Record, SolveError};

use crate::command::input::{self, Chunk, Inputs};
use crate::command::kept;
use crate::command::options::{InputOptions, RunOptions};
use crate::command::output::Output;
use crate::command::pipeline::{self, Report, Tally};
use crate::command::signals::lock;
use crate::command::status::{Fatal, Status, say};

/// How long a first answer on a terminal waits to learn whether it is the only one.
const PATIENCE: Duration = Duration::from_millis(200);

/// What a command prints besides its answers.
#[derive(Clone)]
pub struct Frame {
    /// Comes before the first result.
    pub header: String,
    /// Takes the place of a puzzle that could not be read.
    pub invalid: String,
    /// Whether to report the time and the work at the end.
    pub stats: bool,
    /// The format of the results, if each puzzle gets one that the input's own columns can stand beside.
    pub rows: Option<Format>,
}

impl Default for Frame {
    fn default() -> Self {
        Self { header: String::new(), invalid: "invalid".into(), stats: false, rows: None }
    }
}

/// Answers every puzzle of the inputs. `hire` is called on each thread for what it does to a batch.
pub fn run<W: FnMut(Batch<'_, '_>)>(
    input: &InputOptions,
    options: &RunOptions,
    frame: Frame,
    hire: impl Fn() -> Result<W, Fatal> + Send + Sync + 'static,
) -> Result<Status, Fatal> {
    let (start, wants_stats) = (Instant::now(), frame.stats);
    let kept = frame.rows.filter(|&format| input.keep_columns && format != Format::Grid);
    if input.keep_columns && kept.is_none() {
        return Err("--keep-columns needs a line, a row of CSV or a JSON object for each puzzle".into());
    }
    let inputs = Inputs::new(input)?;
    inputs.refuse_appending(options.output.as_deref())?;
    let replaces_input = options.output.as_ref().is_some_and(|path| inputs.includes(path));
    let output = Output::open(options.output.as_deref())?;
    let inputs = Arc::new(Mutex::new(inputs));
    let watched = (output.is_terminal() && kept.is_none()).then(|| Arc::clone(&inputs));
    let ending = pipeline::run(inputs, output, options.threads(), move || {
        let (mut work, watched, frame) = (hire()?, watched.clone(), frame.clone());
        Ok(move |chunk: &Chunk, report: &mut Report<'_>| {
            if report.is_first() {
                report.results().extend(kept::header(&frame.header, &chunk.columns).bytes());
            }
            work(Batch { chunk, report, invalid: &frame.invalid, kept, watched: watched.as_ref() });
        })
    })?;
    let tally = ending.tally;
    let status = ending.settle(replaces_input)?;
    if wants_stats {
        say_statistics(tally, start.elapsed());
    }
    Ok(status)
}

fn say_statistics(Tally { puzzles, statistics, .. }: Tally, time: Duration) {
    let seconds = time.as_secs_f64();
    say(format_args!("puzzles   {puzzles}"));
    say(format_args!("seconds   {seconds:.6} ({:.0} puzzles a second)", puzzles as f64 / seconds));
    for (name, total) in
        [("nodes", statistics.nodes), ("guesses", statistics.guesses), ("failures", statistics.failures)]
    {
        say(format_args!("{name:9} {total} ({:.2} a puzzle)", total as f64 / puzzles.max(1) as f64));
    }
}

/// Some consecutive puzzles, to be answered.
pub struct Batch<'a, 'r> {
    chunk: &'a Chunk,
    report: &'a mut Report<'r>,
    invalid: &'a str,
    /// The format, if the input's columns are kept.
    kept: Option<Format>,
    /// The inputs, if the results go to a terminal.
    watched: Option<&'a Arc<Mutex<Inputs>>>,
}

impl<'a, 'r> Batch<'a, 'r> {
    /// The puzzles that [`answer`](Self::answer) will ask about, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = &'a Puzzle> + Clone + use<'a> {
        self.chunk.records.iter().filter_map(|record| Some(&record.as_ref().ok()?.puzzle))
    }

    /// How many batches came before this one.
    pub fn number(&self) -> u64 {
        self.report.number()
    }

    /// A grid if this is the run's only puzzle and its result goes to a terminal, else a line.
    pub fn default_format(&self) -> Format {
        let Some(inputs) = self.watched.filter(|_| self.report.is_first()).cloned() else {
            return Format::Line;
        };
        let (sender, receiver) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || sender.send(lock(&inputs).has_one_record()));
        if receiver.recv_timeout(PATIENCE) == Ok(true) { Format::Grid } else { Format::Line }
    }

    /// Calls `answer` for each puzzle, and reports the unreadable ones between them.
    #[inline]
    pub fn answer(self, mut answer: impl FnMut(&Puzzle, &mut Reply<'_, 'r>)) {
        let Self { chunk: Chunk { name, records, failure, columns }, report, invalid, kept, .. } = self;
        if let Some(error) = failure {
            report.message(Status::Error, format_args!("{name}: error: {error}"));
        }
        for record in records {
            match record {
                Ok(record) => {
                    let mut reply = Reply { report, name, record };
                    if let Some(warning) = &record.warning {
                        reply.warn("were read with a warning", warning);
                    }
                    let before = reply.results().len();
                    answer(&record.puzzle, &mut reply);
                    if let Some(format) = kept.filter(|_| reply.results().len() > before)
                        && let Some(lost) = kept::append(reply.results(), format, record.fields(), columns)
                    {
                        reply.warn(
                            "lost a column",
                            format_args!("{lost:?} is not kept, as the first puzzle has no such column"),
                        );
                    }
                }
                Err(error) => {
                    report.message(Status::Error, input::complaint(name, error));
                    if !input::stands_for_puzzle(error) {
                        continue;
                    }
                    report.line(invalid);
                    kept.map(|format| kept::append(report.results(), format, &[], columns));
                }
            }
            if report.is_cut() {
                return;
            }
            report.tally().puzzles += 1;
            if report.flush_if_long().is_break() {
                return report.cut();
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Place<'a> {
    name: &'a str,
    location: Location,
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.location)
    }
}

/// The [`Report`], with messages that name one puzzle's place.
pub struct Reply<'a, 'r> {
    report: &'a mut Report<'r>,
    name: &'a str,
    record: &'a Record,
}

impl<'a> Reply<'a, '_> {
    pub fn record(&self) -> &'a Record {
        self.record
    }

    fn place(&self) -> Place<'a> {
        Place { name: self.name, location: self.record.location }
    }

    /// Says why the puzzle got no answer.
    pub fn fail(&mut self, status: Status, cause: impl Display) {
        let label = if status == Status::Error { "error: " } else { "" };
        self.report.message(status, format_args!("{}: {label}{cause}", self.place()));
    }

    /// Warns of this puzzle, unless many have come before it. `kind` completes `12 puzzles …`.
    pub fn warn(&mut self, kind: &'static str, warning: impl Display) {
        self.report.repeated_message(kind, format_args!("{}: warning: {warning}", self.place()));
    }

    /// Says that the puzzle has no solution, and why if that is plain. Returns the word for it.
    pub fn impossible(&mut self, puzzle: &Puzzle) -> &'static str {
        let bare = || puzzle.geometry().cells().iter().find(|&&cell| puzzle.candidates(cell).is_empty());
        let cause = puzzle
            .clash()
            .map(|clash| format!(": {clash}"))
            .or_else(|| bare().map(|cell| format!(": {cell} has no candidate")))
            .or_else(|| crate::command::diagnosis::contradiction(puzzle));
        self.fail(Status::Unanswered, format_args!("no solution{}", cause.unwrap_or_default()));
        "no solution"
    }

    /// Says why a search gave no answer. Returns the word for it, unless nothing is to be printed.
    pub fn stopped(&mut self, error: SolveError) -> Option<&'static str> {
        let (status, word) = match error {
            SolveError::Cancelled => {
                self.report.cut();
                return None;
            }
            SolveError::Timeout => (Status::Unanswered, "timeout"),
            _ => (Status::Error, "invalid"),
        };
        self.fail(status, error);
        Some(word)
    }
}

impl<'r> Deref for Reply<'_, 'r> {
    type Target = Report<'r>;

    fn deref(&self) -> &Report<'r> {
        self.report
    }
}

impl DerefMut for Reply<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.report
    }
}
