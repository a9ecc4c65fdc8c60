use arcwise_sudoku::logic::{Explainer, LogicError, Path};
use arcwise_sudoku::rules::Rules;

use crate::options::{InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::steps::{Color, MULTIPLE, TimeLimit, json, refusal, text};
use crate::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Explain {
    /// Use only these techniques or groups, such as singles,x-wing [default: all]
    #[arg(long, value_name = "LIST")]
    rules: Option<Rules>,

    /// How to print steps
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// When to draw the harder steps, with their patterns in colour
    #[arg(long, value_name = "WHEN", value_enum, default_value_t)]
    color: Color,

    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Explain {
    pub fn run(self) -> Result<Status, Fatal> {
        let (builder, rules) = (self.limit.builder(), self.rules.unwrap_or_else(Rules::all));
        let (format, is_coloured) = (self.format, self.color.applies(&self.run));
        let invalid = if format == Format::Json { json::INVALID } else { "invalid\n" };
        stream::run(&self.input, &self.run, Frame { invalid, ..Frame::default() }, move || {
            let mut explainer = Explainer::with_solver(builder.build()?).rules(rules.clone());
            let builder = builder.clone();
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let path = explainer.explain(puzzle);
                    let status = match &path {
                        Ok(path) if path.end().is_full() => Some("ok"),
                        Ok(_) => refusal(LogicError::Ambiguous, puzzle, &builder, reply),
                        Err(error) => refusal(*error, puzzle, &builder, reply),
                    };
                    let Some(status) = status else { return };
                    match (format, &path) {
                        (Format::Json, _) => {
                            reply.line(json::object(puzzle, status, path.as_ref().map_or(&[], Path::steps)))
                        }
                        (Format::Text, Ok(path)) => print(path, is_coloured, reply),
                        (Format::Text, Err(_)) => reply.line(format_args!("{status}\n")),
                    }
                });
            })
        })
    }
}

fn print(path: &Path, is_coloured: bool, reply: &mut Reply<'_, '_>) {
    let steps = path.steps();
    let width = steps.len().to_string().len();
    for (index, (board, step)) in path.positions().enumerate() {
        reply.line(format_args!("{:width$}. {}", index + 1, text::sentence(step, is_coloured)));
        if is_coloured && text::needs_marks(step) {
            reply.line(text::picture(path.puzzle(), &board, step));
        }
    }
    let solved = format!("Solved in {} step{}", steps.len(), if steps.len() == 1 { "" } else { "s" });
    match steps.iter().filter(|step| step.is_guess()).count() {
        _ if !path.end().is_full() => {
            reply.line(format_args!("No technique goes further: the puzzle has {MULTIPLE}.\n"))
        }
        0 => reply.line(format_args!("{solved}, with no guess.\n")),
        1 => reply.line(format_args!("{solved}, one of them a guess.\n")),
        guesses => reply.line(format_args!("{solved}, {guesses} of them guesses.\n")),
    }
}
