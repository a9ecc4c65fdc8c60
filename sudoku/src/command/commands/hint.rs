use std::ffi::OsString;

use arcwise_sudoku::draw::{Font, Picture};
use arcwise_sudoku::logic::{Explainer, LogicError, Mistake, Step};
use arcwise_sudoku::rules::Board;
use arcwise_sudoku::{Answer, Game, Puzzle, SolverBuilder};

use crate::command::results::OK;
use crate::command::status::{Fatal, Status};
use crate::command::steps::{StepOptions, drawn, json, refusal, text};
use crate::command::stream::{self, Batch, Frame, Reply};
use crate::command::{document, file_type};

const STUCK: &str = "stuck";
const MISTAKE: &str = "mistake";

#[derive(clap::Args)]
pub struct Hint {
    /// List every step that can be taken now, the easiest first
    #[arg(long)]
    all: bool,

    /// How much to give away
    #[arg(long, value_enum, default_value_t, conflicts_with = "all")]
    degree: Degree,

    /// Your grid so far, as a file or typed out, where the input has only the clues
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    position: Option<OsString>,

    /// The format to write [default: as -o ends, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    options: StepOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Degree {
    /// Where to look
    Nudge,
    /// That, and the technique
    Technique,
    /// The whole step
    #[default]
    Step,
    /// Every step up to the next digit
    Digit,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences
    Text,
    /// An object for each puzzle, a line each
    Json,
    /// A diagram of one puzzle's step
    Svg,
    /// The same in pixels
    Png,
}

/// What is asked of each puzzle, and how it is told.
#[derive(Clone)]
struct Request {
    all: bool,
    degree: Degree,
    position: Option<Puzzle>,
    is_json: bool,
    is_coloured: bool,
    stuck: &'static str,
    builder: SolverBuilder,
}

impl Hint {
    pub fn run(self) -> Result<Status, Fatal> {
        let Self { all, degree, position, format, mut options } = self;
        options.input.awaits_progress = true;
        let files = [("json", Format::Json), ("svg", Format::Svg), ("png", Format::Png)];
        let format = file_type::format(format, options.run.output.as_deref(), files)?.unwrap_or(Format::Text);
        let position = position.map(|input| document::only_position(&options.input, input)).transpose()?;
        let stuck = match options.rules {
            Some(_) => "None of the chosen techniques applies here.",
            None => "No technique applies here. Only a guess would go further.",
        };
        let (is_json, is_coloured, builder) =
            (format == Format::Json, options.is_coloured(), options.limit.builder());
        let request = Request { all, degree, position, is_json, is_coloured, stuck, builder };
        if matches!(format, Format::Svg | Format::Png) {
            return request.draw(&options, format);
        }
        let invalid = if is_json { json::INVALID } else { ["invalid", "invalid\n"][usize::from(all)] }.into();
        let explainers = options.explainers();
        stream::run(&options.input, &options.run, Frame { invalid, ..Frame::default() }, move || {
            let (mut explainer, request) = (explainers()?, request.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| request.answer(puzzle, &mut explainer, reply))
            })
        })
    }
}

impl Request {
    fn game(&self, puzzle: &Puzzle, saved: Option<&Game>) -> Result<Option<Game>, Fatal> {
        let clues = saved.map_or(puzzle, Game::puzzle);
        let given = self.position.as_ref().map(|position| Game::at(clues.clone(), position)).transpose();
        Ok(given.map_err(|error| format!("--position does not fit the puzzle: {error}"))?.or(saved.cloned()))
    }

    fn draw(&self, options: &StepOptions, format: Format) -> Result<Status, Fatal> {
        if self.all || self.degree != Degree::Step {
            return Err("a picture shows one whole step, so --all and --degree need another format".into());
        }
        drawn::run(options, |entry, explainer| {
            let game = self.game(&entry.puzzle, entry.game.as_ref())?;
            if let Some(mistake) = game.iter().flat_map(|game| explainer.mistakes(game)).flatten().next() {
                return Ok(Err(mistake.to_string()));
            }
            let (clues, position) = game
                .as_ref()
                .map_or((&entry.puzzle, entry.puzzle.clone()), |game| (game.puzzle(), game.position()));
            let picture = match explainer.hint(&position) {
                Ok(Some(step)) => Picture::step(clues, &Board::new(&position), &step),
                Ok(None) => return Ok(Err("no technique applies".into())),
                Err(error) => return Ok(Err(drawn::cause(error, &position, options))),
            };
            Ok(Ok(if format == Format::Png {
                picture.png(120, &Font::default())?
            } else {
                picture.svg().into()
            }))
        })
    }

    fn answer(&self, puzzle: &Puzzle, explainer: &mut Explainer, reply: &mut Reply<'_, '_>) {
        let game = match self.game(puzzle, reply.record().game()) {
            Ok(game) => game,
            Err(error) => {
                reply.fail(Status::Error, error);
                return reply.line(if self.is_json { json::INVALID } else { "invalid" });
            }
        };
        // If the clues have no solution, or the work is stopped, the position will show that too.
        let mistakes = game.as_ref().and_then(|game| explainer.mistakes(game).ok()).unwrap_or_default();
        let position = game.as_ref().map_or_else(|| puzzle.clone(), Game::position);
        let (steps, trouble) = if mistakes.is_empty() || self.all {
            self.find(explainer, &position)
        } else {
            Default::default()
        };
        let status = match trouble {
            _ if !mistakes.is_empty() => {
                reply.tally().status = reply.tally().status.max(Status::Unanswered);
                Some(MISTAKE)
            }
            Some(error) => refusal(error, &position, &self.builder, reply),
            None => Some(if steps.is_empty() { STUCK } else { OK }),
        };
        match status {
            None => {}
            Some(status) if self.is_json => {
                reply.line(json::with_mistakes(json::object(&position, status, &steps), &mistakes))
            }
            Some(status) => self.print(
                &position,
                if status == STUCK { self.stuck } else { status },
                &steps,
                &mistakes,
                reply,
            ),
        }
    }

    /// The steps, and what else the player should know. `--all` lists steps even on a grid that has gone wrong.
    fn find(&self, explainer: &mut Explainer, puzzle: &Puzzle) -> (Vec<Step>, Option<LogicError>) {
        let steps = match self.degree {
            _ if self.all => explainer.hints(puzzle).map_err(Into::into),
            Degree::Digit => explainer.next_digit(puzzle).map(|path| path.steps().to_vec()),
            _ => explainer.hint(puzzle).map(Vec::from_iter),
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
        &self,
        puzzle: &Puzzle,
        status: &str,
        steps: &[Step],
        mistakes: &[Mistake],
        reply: &mut Reply<'_, '_>,
    ) {
        mistakes.iter().for_each(|mistake| reply.line(format_args!("Mistake: {mistake}")));
        if steps.is_empty() && mistakes.is_empty() {
            reply.line(status);
        }
        let mut board = Board::new(puzzle);
        for step in steps {
            match self.degree {
                Degree::Nudge => reply.line(step.nudge()),
                Degree::Technique => {
                    reply.line(format_args!("{}: {}", text::heading(step, self.is_coloured), step.nudge()))
                }
                Degree::Step | Degree::Digit => {
                    reply.line(text::sentence(step, self.is_coloured));
                    if self.is_coloured && !self.all {
                        reply.line(text::picture(puzzle, &board, step));
                    }
                }
            }
            step.apply(&mut board);
        }
        if self.all {
            reply.line("");
        }
    }
}
