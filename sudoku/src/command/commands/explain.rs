use arcwise_sudoku::draw;
use arcwise_sudoku::logic::{LogicError, Path};

use crate::command::file_type;
use crate::command::results::{MULTIPLE, OK};
use crate::command::status::{Fatal, Status};
use crate::command::steps::{StepOptions, drawn, json, refusal, text};
use crate::command::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Explain {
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
    /// A page that steps through the diagrams of one puzzle
    Html,
}

impl Explain {
    pub fn run(self) -> Result<Status, Fatal> {
        let Self { format, options } = self;
        let files = [("json", Format::Json), ("html", Format::Html)];
        let format = file_type::format(format, options.run.output.as_deref(), files)?.unwrap_or(Format::Text);
        if format == Format::Html {
            return drawn::run(&options, |entry, explainer| {
                let page = explainer.explain(&entry.puzzle).map(|path| draw::html(&path).into());
                Ok(page.map_err(|error| drawn::cause(error, &entry.puzzle, &options)))
            });
        }
        let (builder, is_coloured) = (options.limit.builder(), options.is_coloured());
        let invalid = if format == Format::Json { json::INVALID } else { "invalid\n" }.into();
        let explainers = options.explainers();
        stream::run(&options.input, &options.run, Frame { invalid, ..Frame::default() }, move || {
            let (mut explainer, builder) = (explainers()?, builder.clone());
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let path = explainer.explain(puzzle);
                    let status = match &path {
                        Ok(path) if path.end().is_full() => Some(OK),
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
        let text = text::sentence(step, is_coloured).replace('\n', &format!("\n{:width$}  ", ""));
        reply.line(format_args!("{:width$}. {text}", index + 1));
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
