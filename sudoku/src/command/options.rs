//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use arcwise_sudoku::rules::Rules;
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{
    Alphabet, BoxShape, Format, InputFormat, Order, ReadOptions, Simd, Solver, SolverBuilder, Strategy,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use crate::command::status::{Fatal, say};
use crate::command::{file_type, signals};

pub const INPUT_HEADING: &str = "Input";
const RULES: &str =
    "The techniques of the strategies `rules` and `learning`, in order, such as singles,pointing";
const MAX_THREADS: usize = 1024;
/// The formats of a result that is no grid.
const TEXT_FORMATS: &[Format] = &[Format::Line, Format::Csv, Format::Json];

/// Where puzzles come from, and how they are read.
#[derive(Args, Clone)]
#[command(next_help_heading = INPUT_HEADING)]
pub struct InputOptions {
    /// Files, puzzles typed out, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT", help_heading = None, value_hint = ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// Read this format, and do not detect it
    #[arg(long, value_name = "FORMAT", default_value_t, value_parser = named(InputFormat::ALL, InputFormat::name))]
    input_format: InputFormat,

    /// The rows and columns of a box, such as 3x2 [default: the squarest, lying flat]
    #[arg(long = "box", value_name = "RxC")]
    pub box_shape: Option<BoxShape>,

    /// The digits' symbols, such as 1-9A-G, 0-9A-F or A-P, or `numbers` [default: detected]
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,

    /// Add these rules to every puzzle
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named(Preset::ALL, Preset::name))]
    variant: Vec<Preset>,

    /// Read a SudokuPad link even if it has drawings, whose rules are then not enforced
    #[arg(long)]
    ignore_drawings: bool,

    /// Keep the ids, notes and other columns of the input beside the results
    #[arg(long)]
    pub keep_columns: bool,

    #[arg(skip)]
    pub awaits_progress: bool,
}

impl InputOptions {
    pub fn read_options(&self) -> ReadOptions {
        let mut options =
            ReadOptions::default().format(self.input_format).ignore_drawings(self.ignore_drawings);
        options = options.keep_columns(self.keep_columns).await_progress(self.awaits_progress);
        if let Some(shape) = self.box_shape {
            options = options.box_shape(shape);
        }
        if let Some(alphabet) = &self.alphabet {
            options = options.alphabet(alphabet.clone());
        }
        self.variant.iter().copied().fold(options, ReadOptions::variant)
    }
}

/// Where results go, and on how many threads they are made.
#[derive(Args)]
#[command(next_help_heading = None)]
pub struct RunOptions {
    /// Write the results to this file, which is never left half written
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Work on this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl RunOptions {
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }

    fn format(&self, chosen: Option<Format>, offered: &[Format]) -> Result<Option<Format>, Fatal> {
        file_type::format(
            chosen,
            self.output.as_deref(),
            offered.iter().map(|&format| (format.name(), format)),
        )
    }
}

/// The format of results that are grids.
#[derive(Args)]
pub struct GridFormat {
    /// The format to write [default: as -o ends, a grid for one puzzle on a terminal, else line]
    #[arg(long, value_parser = named(Format::ALL, Format::name))]
    format: Option<Format>,
}

impl GridFormat {
    pub fn of(&self, run: &RunOptions) -> Result<Option<Format>, Fatal> {
        run.format(self.format, Format::ALL)
    }
}

/// The format of results that are numbers and words.
#[derive(Args)]
pub struct TextFormat {
    /// The format to write [default: as -o ends, else line]
    #[arg(long, value_parser = named(TEXT_FORMATS, Format::name))]
    format: Option<Format>,
}

impl TextFormat {
    pub fn of(&self, run: &RunOptions) -> Result<Option<Format>, Fatal> {
        run.format(self.format, TEXT_FORMATS)
    }
}

#[derive(Args)]
pub struct TimeLimit {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl TimeLimit {
    /// Settings whose solvers, and so their explainers, stop at the limit and on Ctrl-C.
    pub fn builder(&self) -> SolverBuilder {
        self.timeout
            .into_iter()
            .fold(Solver::builder().cancel(signals::cancel().clone()), SolverBuilder::timeout)
    }
}

/// How puzzles are searched.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// How to search
    #[arg(long, default_value_t, value_parser = named(Strategy::ALL, Strategy::name))]
    strategy: Strategy,

    #[command(flatten)]
    solver: SolverOptions,

    /// Report the time and the work that the search took
    #[arg(long)]
    pub stats: bool,
}

impl SearchOptions {
    /// Settings whose solvers stop on Ctrl-C.
    pub fn builder(&self) -> SolverBuilder {
        self.solver.builder(&[self.strategy]).strategy(self.strategy)
    }
}

/// The settings of a search besides its strategy.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SolverOptions {
    #[arg(long, value_name = "LIST", help = RULES, long_help = with_rule_names(RULES))]
    pub rules: Option<Rules>,

    /// Where the engine's strategies guess
    #[arg(long, default_value_t, value_parser = named(Order::ALL, Order::name))]
    pub order: Order,

    /// The instruction set of the kernel, and of the rules up to 9×9
    #[arg(long, default_value = "auto", value_parser = instruction_set())]
    simd: Simd,

    #[command(flatten)]
    pub limit: TimeLimit,
}

impl SolverOptions {
    /// Settings whose solvers stop on Ctrl-C. It warns of options that none of `strategies` uses.
    pub fn builder(&self, strategies: &[Strategy]) -> SolverBuilder {
        self.warn_of_unused(strategies);
        let builder = self.limit.builder().order(self.order).simd(self.simd);
        self.rules.iter().cloned().fold(builder, SolverBuilder::rules)
    }

    fn warn_of_unused(&self, strategies: &[Strategy]) {
        use Strategy::{Auto, Dlx, Kernel, Learning};

        let any = |users: &[Strategy]| strategies.iter().any(|strategy| users.contains(strategy));
        let (has_rules, has_order) = (self.rules.is_some(), self.order != Order::Auto);
        let warn = |option, why| say(format_args!("warning: {option} has no effect: {why}"));
        if has_rules && !any(&[Auto, Strategy::Rules, Learning]) {
            warn("--rules", "only the strategies `rules` and `learning` take techniques");
        } else if let Some(rule) = self
            .rules
            .iter()
            .flat_map(Rules::iter)
            .find(|rule| rule.assumes_uniqueness() || rule.is_last_resort())
        {
            let why = if rule.assumes_uniqueness() {
                "a search uses no technique that assumes a single solution"
            } else {
                "it is a last resort for hints and ratings, and too slow for a search"
            };
            warn(rule.name(), why);
        }
        if has_order && strategies.iter().all(|strategy| [Kernel, Dlx].contains(strategy)) {
            warn("--order", "`kernel` and `dlx` keep their own order");
        }
        if self.simd != Simd::Auto && !any(&[Kernel]) && (has_rules || has_order || !any(&[Auto])) {
            warn("--simd", "these options do not run the kernel");
        }
    }
}

/// The long help of an option that takes techniques.
pub fn with_rule_names(help: &str) -> String {
    let all = Rules::all();
    let techniques: Vec<_> = all.iter().map(|rule| rule.name()).collect();
    let mut groups = vec!["all"];
    for group in all.iter().filter_map(|rule| rule.group()) {
        groups.extend((!groups.contains(&group)).then_some(group));
    }
    let lines = |names: &[&str]| names.chunks(5).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n");
    format!("{help}\n\nTechniques: {}\n\nGroups: {}", lines(&techniques), lines(&groups))
}

/// Parses one of the library's named values, and lists them in the help.
pub fn named<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err: Into<Fatal>> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

fn instruction_set() -> impl TypedValueParser<Value = Simd> {
    const SETS: [(&str, Simd); 4] =
        [("auto", Simd::Auto), ("avx512", Simd::Avx512), ("avx2", Simd::Avx2), ("portable", Simd::Portable)];
    PossibleValuesParser::new(SETS.map(|(name, _)| name)).try_map(|name| {
        let chosen = SETS.into_iter().find(|&(known, simd)| known == name && simd.is_supported());
        chosen.map(|(_, simd)| simd).ok_or("this processor lacks those instructions")
    })
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds above 0, such as 2.5")
}
