use arcwise_sudoku::draw::Picture;
use arcwise_sudoku::logic::{Explainer, LogicError, Step};
use arcwise_sudoku::rules::Board;
use arcwise_sudoku::{Answer, Puzzle};

use crate::file_type;
use crate::results::OK;
use crate::status::{Fatal, Status};
use crate::steps::{StepOptions, drawn, json, refusal, text};
use crate::stream::{self, Batch, Frame, Reply};

const STUCK: &str = "stuck";

#[derive(clap::Args)]
pub struct Hint {
    /// List every step that can be taken now, the easiest first
    #[arg(long)]
    all: bool,

    /// The format to write [default: as -o ends, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    options: StepOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences
    Text,
    /// An object for each puzzle, a line each
    Json,
    /// A diagram of one puzzle's step
    Svg,
}

impl Hint {
    pub fn run(self) -> Result<Status, Fatal> {
        let Self { all, format, options } = self;
        let files = [("json", Format::Json), ("svg", Format::Svg)];
        let format = file_type::format(format, options.run.output.as_deref(), files)?.unwrap_or(Format::Text);
        if format == Format::Svg {
            if all {
                return Err("a picture shows one step, so --all needs another format".into());
            }
            return drawn::run(&options, |puzzle, explainer| {
                Ok(explainer
                    .hint(puzzle)?
                    .map(|step| Picture::step(puzzle, &Board::new(puzzle), &step).svg()))
            });
        }
        let (builder, is_coloured) = (options.limit.builder(), options.is_coloured());
        let stuck = match options.rules {
            Some(_) => "None of the chosen techniques applies here.",
            None => "No technique applies here. Only a guess would go further.",
        };
        let invalid = if format == Format::Json {
            json::INVALID
        } else if all {
            "invalid\n"
        } else {
            "invalid"
        }
        .into();
        let explainers = options.explainers();
        stream::run(&options.input, &options.run, Frame { invalid, ..Frame::default() }, move || {
            let (mut explainer, builder) = (explainers()?, builder.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let (steps, trouble) = find(&mut explainer, puzzle, all);
                    let status = match trouble {
                        Some(error) => refusal(error, puzzle, &builder, reply),
                        None => Some(if steps.is_empty() { STUCK } else { OK }),
                    };
                    match (status, format) {
                        (None, _) => {}
                        (Some(status), Format::Json) => reply.line(json::object(puzzle, status, &steps)),
                        (Some(STUCK), _) => print(puzzle, stuck, &steps, all, is_coloured, reply),
                        (Some(status), _) => print(puzzle, status, &steps, all, is_coloured, reply),
                    }
                });
            })
        })
    }
}

/// The steps, and what else the player should know. `--all` lists steps even on a grid that has gone wrong.
fn find(explainer: &mut Explainer, puzzle: &Puzzle, all: bool) -> (Vec<Step>, Option<LogicError>) {
    let steps = if all {
        explainer.hints(puzzle).map_err(Into::into)
    } else {
        explainer.hint(puzzle).map(Vec::from_iter)
    };
    let steps = match steps {
        Ok(steps) => steps,
        Err(error) => return (Vec::new(), Some(error)),
    };
    let trouble = match explainer.solve(puzzle) {
        Err(error) => Some(error.into()),
        Ok(Answer::Impossible) => Some(LogicError::Impossible),
        Ok(Answer::Multiple(_)) => Some(LogicError::Multiple),
        Ok(Answer::Unique(_)) => Board::new(puzzle).is_full().then_some(LogicError::Finished),
    };
    (steps, trouble)
}

fn print(
    puzzle: &Puzzle,
    status: &str,
    steps: &[Step],
    all: bool,
    is_coloured: bool,
    reply: &mut Reply<'_, '_>,
) {
    if steps.is_empty() {
        reply.line(status);
    }
    for step in steps {
        reply.line(text::sentence(step, is_coloured));
        if is_coloured && !all {
            reply.line(text::picture(puzzle, &Board::new(puzzle), step));
        }
    }
    if all {
        reply.line("");
    }
}
