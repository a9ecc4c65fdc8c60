use arcwise_sudoku::draw;
use arcwise_sudoku::logic::{Explainer, LogicError, Path};
use arcwise_sudoku::rules::Rules;

use crate::document;
use crate::options::{InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::steps::{Color, MULTIPLE, TimeLimit, drawn, json, refusal, text};
use crate::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Explain {
    /// Use only these techniques or groups, such as singles,x-wing [default: all]
    #[arg(long, value_name = "LIST")]
    rules: Option<Rules>,

    /// How to print steps [default: html if -o ends so, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences
    Text,
    /// An object for each puzzle, a line each
    Json,
    /// A page that steps through the diagrams of one puzzle
    Html,
}

impl Explain {
    pub fn run(self) -> Result<Status, Fatal> {
        let is_named =
            matches!(document::extension(self.run.output.as_deref()).as_deref(), Some("html" | "htm"));
        let format = self.format.unwrap_or(if is_named { Format::Html } else { Format::Text });
        let rules = self.rules.unwrap_or_else(Rules::all);
        if format == Format::Html {
            return drawn::run(&self.input, &self.run, &self.limit, rules, |puzzle, explainer| {
                Ok(Some(draw::html(&explainer.explain(puzzle)?)))
            });
        }
        let (builder, is_coloured) = (self.limit.builder(), self.color.applies(&self.run));
        let invalid = if format == Format::Json { json::INVALID } else { "invalid\n" };
        stream::run(&self.input, &self.run, Frame { invalid, ..Frame::default() }, move || {
            let mut explainer = Explainer::with_solver(builder.build()?).rules(rules.clone());
            let builder = builder.clone();
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let path = explainer.explain(puzzle);
                    let status = match &path {
                        Ok(path) if path.end().is_full() => Some("ok"),
                        Ok(_) => refusal(LogicError::Multiple, puzzle, &builder, reply),
                        Err(error) => refusal(*error, puzzle, &builder, reply),
                    };
                    let Some(status) = status else { return };
                    match (format, &path) {
                        (Format::Json, _) => {
                            reply.line(json::object(puzzle, status, path.as_ref().map_or(&[], Path::steps)))
                        }
                        (_, Ok(path)) => print(path, is_coloured, reply),
                        (_, Err(_)) => reply.line(format_args!("{status}\n")),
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
        if is_coloured && step.needs_pencil_marks() {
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
