//! The options that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use arcwise_sudoku::rules::Rules;
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{
    Alphabet, BoxShape, InputFormat, Order, ReadOptions, Simd, Solver, SolverBuilder, Strategy,
};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::signals;
use crate::status::Fatal;

const MAX_THREADS: usize = 1024;

/// Where puzzles come from, and how they are read.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Files, puzzles typed out, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT", help_heading = None)]
    pub inputs: Vec<OsString>,

    /// Read this format, and do not detect it
    #[arg(long, value_name = "FORMAT", default_value_t, value_parser = named(InputFormat::ALL, InputFormat::name))]
    input_format: InputFormat,

    /// The rows and columns of a box, such as 3x2 [default: the squarest, lying flat]
    #[arg(long = "box", value_name = "RxC")]
    box_shape: Option<BoxShape>,

    /// The digits' symbols, such as 1-9A-G, 0-9A-F or A-P, or `numbers` [default: detected]
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,

    /// Add these rules to every puzzle
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named(Preset::ALL, Preset::name))]
    variant: Vec<Preset>,
}

impl InputOptions {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default().format(self.input_format);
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
        self.solver.builder().strategy(self.strategy)
    }
}

/// The settings of a search besides its strategy.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SolverOptions {
    /// The rules or groups of the strategy `rules`, in order, such as singles,pointing
    #[arg(long, value_name = "LIST")]
    pub rules: Option<Rules>,

    /// Where the engine's strategies guess
    #[arg(long, default_value_t, value_parser = named(Order::ALL, Order::name))]
    pub order: Order,

    /// The kernel's instruction set
    #[arg(long, default_value = "auto", value_parser = instruction_set())]
    simd: Simd,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl SolverOptions {
    /// Settings whose solvers stop on Ctrl-C.
    pub fn builder(&self) -> SolverBuilder {
        let mut builder =
            Solver::builder().order(self.order).simd(self.simd).cancel(signals::cancel().clone());
        if let Some(rules) = &self.rules {
            builder = builder.rules(rules.clone());
        }
        if let Some(timeout) = self.timeout {
            builder = builder.timeout(timeout);
        }
        builder
    }
}

/// Parses one of the library's named values, and lists them in the help.
pub fn named<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err: Into<Fatal>> + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

pub fn instruction_set() -> impl TypedValueParser<Value = Simd> {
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
