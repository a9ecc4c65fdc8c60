use arcwise_sudoku::draw::Picture;
use arcwise_sudoku::logic::{Explainer, LogicError, Step};
use arcwise_sudoku::rules::{Board, Rules};
use arcwise_sudoku::{Answer, Puzzle, Solver};

use crate::document;
use crate::options::{InputOptions, RunOptions};
use crate::status::{Fatal, Status};
use crate::steps::{Color, TimeLimit, drawn, json, refusal, text};
use crate::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Hint {
    /// List every step that can be taken now, the easiest first
    #[arg(long)]
    all: bool,

    /// Use only these techniques or groups, such as singles,x-wing [default: all]
    #[arg(long, value_name = "LIST")]
    rules: Option<Rules>,

    /// How to print steps [default: svg if -o ends so, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// When to draw the position, with the pattern in colour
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
    /// A diagram of one puzzle's step
    Svg,
}

impl Hint {
    pub fn run(self) -> Result<Status, Fatal> {
        let is_named = matches!(document::extension(self.run.output.as_deref()).as_deref(), Some("svg"));
        let format = self.format.unwrap_or(if is_named { Format::Svg } else { Format::Text });
        let rules = self.rules.unwrap_or_else(Rules::all);
        if format == Format::Svg {
            if self.all {
                return Err("a picture shows one step, so --all needs another format".into());
            }
            return drawn::run(&self.input, &self.run, &self.limit, rules, |puzzle, explainer| {
                Ok(explainer
                    .hint(puzzle)?
                    .map(|step| Picture::step(puzzle, &Board::new(puzzle), &step).svg()))
            });
        }
        let (all, builder) = (self.all, self.limit.builder());
        let is_coloured = self.color.applies(&self.run);
        let invalid = if format == Format::Json { json::INVALID } else { Frame::default().invalid };
        stream::run(&self.input, &self.run, Frame { invalid, ..Frame::default() }, move || {
            let mut explainer = Explainer::with_solver(builder.build()?).rules(rules.clone());
            let (mut solver, builder) = (builder.build()?, builder.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let (steps, trouble) = find(&mut explainer, &mut solver, puzzle, all);
                    let status = match trouble {
                        Some(error) => refusal(error, puzzle, &builder, reply),
                        None => Some(if steps.is_empty() { STUCK } else { "ok" }),
                    };
                    match (status, format) {
                        (None, _) => {}
                        (Some(status), Format::Json) => reply.line(json::object(puzzle, status, &steps)),
                        (Some(status), _) => print(puzzle, status, &steps, all, is_coloured, reply),
                    }
                });
            })
        })
    }
}

const STUCK: &str = "stuck";

/// The steps, and what else the player should know. `--all` lists steps even on a grid that has gone wrong.
fn find(
    explainer: &mut Explainer,
    solver: &mut Solver,
    puzzle: &Puzzle,
    all: bool,
) -> (Vec<Step>, Option<LogicError>) {
    let steps = if all {
        explainer.hints(puzzle).map_err(Into::into)
    } else {
        explainer.hint(puzzle).map(Vec::from_iter)
    };
    let steps = match steps {
        Ok(steps) => steps,
        Err(error) => return (Vec::new(), Some(error)),
    };
    let trouble = match solver.solve(puzzle) {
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
        reply.line(if status == STUCK {
            "No technique applies here. Only a guess would go further."
        } else {
            status
        });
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
