//! The command line.

use std::path::PathBuf;

use arcwise::Inference;
use clap::{ArgGroup, Parser, ValueEnum, ValueHint};
use clap_complete::Shell;

const USAGE: &str = "\
fzn-arcwise [OPTIONS] <MODEL>
       fzn-arcwise --install [FOLDER]";

/// Solves a FlatZinc model, as a back end of MiniZinc
///
/// Usually MiniZinc calls this: run `fzn-arcwise --install` once, and then
/// `minizinc --solver arcwise model.mzn`.
#[derive(Parser)]
#[command(name = "fzn-arcwise", override_usage = USAGE, version, arg_required_else_help = true, args_override_self = true)]
#[command(group = ArgGroup::new("task").required(true))]
pub(super) struct Options {
    /// The model, as FlatZinc, FlatZinc JSON or the JSON that the engine saves, or - for standard input
    #[arg(group = "task", value_hint = ValueHint::FilePath)]
    pub model: Option<PathBuf>,
    /// Print every solution, or every improving one
    #[arg(short, long)]
    pub all_solutions: bool,
    /// Stop after N solutions, even short of an optimum; 0 is for all
    #[arg(short, long, value_name = "N")]
    pub num_solutions: Option<u64>,
    /// Print every improving solution
    #[arg(short, long)]
    pub intermediate: bool,
    /// Let the solver depart from the model's search annotations
    #[arg(short, long)]
    pub free_search: bool,
    /// Print statistics
    #[arg(short, long)]
    pub statistics: bool,
    /// Log progress to standard error
    #[arg(short, long)]
    pub verbose: bool,
    /// Search on N threads
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub parallel: u16,
    /// Seed the random choices
    #[arg(short, long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub random_seed: i128,
    /// Stop after this many milliseconds, reading included; 0 is for no limit
    #[arg(short, long, value_name = "MS", default_value_t = 0)]
    pub time_limit: u64,
    /// Stop once the objective is within this part of its bound: 0.01 is one percent
    #[arg(long, value_name = "PART", value_parser = parse_gap)]
    pub gap: Option<f64>,
    /// How much to infer between decisions
    #[arg(long, value_name = "LEVEL", default_value = "adaptive")]
    pub inference: Level,
    /// Print statistics, with the work of each kind of propagator. This slows the search
    #[arg(long)]
    pub profile: bool,
    /// Register this program with MiniZinc, in FOLDER or among the user's solvers
    #[arg(long, value_name = "FOLDER", group = "task", value_hint = ValueHint::DirPath)]
    pub install: Option<Option<PathBuf>>,
    /// Print the script that completes this command in a shell
    #[arg(long, value_name = "SHELL", group = "task")]
    pub completions: Option<Shell>,
    /// Print the man page
    #[arg(long, group = "task")]
    pub man: bool,
}

fn parse_gap(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|gap| *gap >= 0.0).ok_or("give a number from 0 up, such as 0.01 for one percent")
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Level {
    /// `learning` and `mac` in turns, mostly the one that gets further
    Adaptive,
    /// `mac` for a model's own search, and otherwise `learning`
    Auto,
    /// Check a constraint once its variables are assigned
    Backtrack,
    /// Run the constraints of the variable just assigned
    ForwardChecking,
    /// Maintain arc consistency
    Mac,
    /// Also try every value at every node
    Probing,
    /// Also learn a nogood from each failure
    Learning,
}

impl From<Level> for Inference {
    fn from(level: Level) -> Self {
        match level {
            Level::Adaptive => Self::Adaptive,
            Level::Auto => Self::Auto,
            Level::Backtrack => Self::Backtrack,
            Level::ForwardChecking => Self::ForwardChecking,
            Level::Mac => Self::Mac,
            Level::Probing => Self::Probing,
            Level::Learning => Self::Learning,
        }
    }
}

impl Options {
    /// How many solutions to look for.
    pub fn wanted(&self, optimizing: bool) -> u64 {
        match self.num_solutions {
            Some(count @ 1..) => count,
            None if !optimizing && !self.all_solutions => 1,
            _ => u64::MAX,
        }
    }

    /// Whether to print a solution that a better one may follow.
    pub fn shows_each(&self) -> bool {
        self.all_solutions || self.intermediate || self.num_solutions.is_some()
    }
}
