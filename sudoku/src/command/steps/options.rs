//! The options of `hint` and `explain`.

use std::io::IsTerminal;

use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::rules::Rules;

use crate::command::options::{InputOptions, RunOptions, TimeLimit, with_rule_names};
use crate::command::status::Fatal;

const RULES: &str = "Use only these techniques or groups, such as singles,x-wing [default: all]";

#[derive(clap::Args)]
pub struct StepOptions {
    #[arg(long, value_name = "LIST", help = RULES, long_help = with_rule_names(RULES))]
    pub rules: Option<Rules>,

    /// When to draw positions in the text, with their patterns in colour
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    color: Color,

    #[command(flatten)]
    pub limit: TimeLimit,
    #[command(flatten)]
    pub run: RunOptions,
    #[command(flatten)]
    pub input: InputOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Color {
    /// On a terminal, unless NO_COLOR is set
    #[default]
    Auto,
    Always,
    Never,
}

impl StepOptions {
    /// Makes an explainer for each thread that calls it.
    pub fn explainers(&self) -> impl Fn() -> Result<Explainer, Fatal> + use<> {
        let (builder, rules) = (self.limit.builder(), self.rules.clone().unwrap_or_else(Rules::all));
        move || Ok(Explainer::with_solver(builder.build()?).rules(rules.clone()))
    }

    pub fn is_coloured(&self) -> bool {
        let is_refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        match self.color {
            Color::Auto => self.run.output.is_none() && std::io::stdout().is_terminal() && !is_refused(),
            Color::Always => true,
            Color::Never => false,
        }
    }
}
