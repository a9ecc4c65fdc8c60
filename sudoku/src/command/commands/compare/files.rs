//! Where a comparison is written.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use arcwise::compare::{Comparison, Plot};

use crate::command::file_type;
use crate::command::input::Inputs;
use crate::command::output::{Output, failure};
use crate::command::signals;
use crate::command::status::{Fatal, say};

#[derive(clap::Args)]
pub struct FileOptions {
    /// Write the table to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a row for every run to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write the table and the plots to this self-contained HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Write each plot as an SVG file in this folder
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Content {
    Table,
    Csv,
    Page,
    Plot(Plot),
}

/// Opened before the runs, so that a wrong path wastes none.
pub struct Files(Vec<(Content, Output)>);

impl Files {
    pub fn open(options: &FileOptions, inputs: &Inputs) -> Result<Self, Fatal> {
        if let Some(extension) = file_type::typed(options.output.as_deref()) {
            return Err(format!(
                "the table is text, and no .{extension} file: try --csv, --report or --plots"
            )
            .into());
        }
        let mut wanted: Vec<(Content, PathBuf)> = Vec::new();
        wanted.extend(options.csv.clone().map(|path| (Content::Csv, path)));
        wanted.extend(options.report.clone().map(|path| (Content::Page, path)));
        if let Some(folder) = &options.plots {
            fs::create_dir_all(folder).map_err(|error| failure(&folder.display().to_string(), &error))?;
            let file = |&plot: &Plot| (Content::Plot(plot), folder.join(plot.name()).with_extension("svg"));
            wanted.extend(Plot::ALL.iter().map(file));
        }
        // `--csv -` takes the table's place on standard output.
        if options.output.is_some() || wanted.iter().all(|(_, path)| path != Path::new("-")) {
            wanted.push((Content::Table, options.output.clone().unwrap_or("-".into())));
        }
        for (index, (_, path)) in wanted.iter().enumerate() {
            inputs.refuse_appending(Some(path))?;
            if inputs.includes(path) {
                return Err(format!("{} is an input, and would be lost", path.display()).into());
            }
            if wanted[..index].iter().any(|(_, earlier)| resolved(earlier) == resolved(path)) {
                return Err(format!("two results cannot both be written to {}", path.display()).into());
            }
        }
        let open = |(content, path): (Content, PathBuf)| Ok((content, Output::open(Some(&path))?));
        wanted.into_iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    /// Writes all that it can. Files replace nothing if the comparison was cut short, or any of them failed.
    pub fn write<C>(self, comparison: &Comparison<C>, is_complete: bool) -> Result<(), Fatal> {
        let (mut written, mut outcome) = (Vec::new(), Ok(()));
        for (content, mut output) in self.0 {
            let text = match content {
                Content::Table => format!("{comparison}\n"),
                Content::Csv => comparison.csv(),
                Content::Page => comparison.html(),
                Content::Plot(plot) => comparison.svg(plot),
            };
            let saved = match output.write(text.as_bytes()) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(failure(output.name(), &error)),
                _ if is_complete => output.sync(),
                _ => Ok(()),
            };
            written.extend(saved.is_ok().then_some(output));
            outcome = outcome.and(saved);
        }
        let _hold = signals::hold();
        for output in written {
            let name = output.name().to_owned();
            let placed = match is_complete && outcome.is_ok() {
                true => output.commit(),
                false => output.set_aside().map(|aside| {
                    aside.inspect(|path| {
                        say(format_args!(
                            "{name} is unchanged; the finished puzzles are in {}",
                            path.display()
                        ))
                    });
                }),
            };
            outcome = outcome.and(placed);
        }
        outcome
    }
}

/// One name for a file that need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}
