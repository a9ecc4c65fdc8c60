mod study;

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use arcwise_sudoku::Puzzle;
use arcwise_sudoku::draw::{Booklet, Paper, Picture};
use arcwise_sudoku::rules::Board;

use crate::document::{self, Entry};
use crate::file_type;
use crate::options::{InputOptions, RunOptions, named, seconds};
use crate::status::{Fatal, Status};
use study::{Facts, Study};

const MOST_PUZZLES: usize = 10_000;
/// In the name of an SVG file, it stands for the puzzle's number.
const NUMBER: &str = "{n}";

#[derive(clap::Args)]
pub struct Render {
    /// The type of picture [default: as -o ends, else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// A heading for the picture, or for each page
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,

    /// Show the candidates of each empty cell
    #[arg(long)]
    candidates: bool,

    /// Draw the solution in place of the puzzle
    #[arg(long, conflicts_with = "candidates")]
    solved: bool,

    /// Give up solving and rating a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    booklet: BookletOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "PDF")]
struct BookletOptions {
    /// The size of the paper [default: a4]
    #[arg(long, value_parser = named(Paper::ALL, Paper::name))]
    paper: Option<Paper>,

    /// The puzzles on a page [default: 6 up to 9x9, fewer for larger grids]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=48))]
    per_page: Option<u8>,

    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,

    /// Leave out the level over each puzzle
    #[arg(long)]
    no_levels: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Svg,
    Pdf,
}

impl Render {
    pub fn run(self) -> Result<Status, Fatal> {
        let format = match (self.format, file_type::of(self.output()).as_deref()) {
            (Some(format), _) => format,
            (None, None | Some("svg")) => Format::Svg,
            (None, Some("pdf")) => Format::Pdf,
            (None, Some(other)) => {
                return Err(format!("cannot draw a .{other} file: name a .svg or a .pdf").into());
            }
        };
        match format {
            Format::Svg if self.booklet != BookletOptions::default() => {
                Err("--paper, --per-page, --no-answers and --no-levels apply to PDF only".into())
            }
            Format::Svg => self.pictures(),
            Format::Pdf if self.output().is_none() && std::io::stdout().is_terminal() => {
                Err("a terminal cannot show a PDF: name a file with -o".into())
            }
            Format::Pdf => self.booklet(),
        }
    }

    fn pictures(&self) -> Result<Status, Fatal> {
        let pattern = self.output().and_then(Path::to_str).filter(|name| name.contains(NUMBER));
        let entries = if pattern.is_some() {
            self.read_many()?
        } else {
            let advice = format!(
                "an SVG holds one puzzle: name a .pdf, or numbered files with -o 'puzzle-{NUMBER}.svg'"
            );
            document::read(&self.input, self.output(), 1, &advice)?
        };
        let (facts, status) = self.study(&entries, self.solved, false)?;
        let width = entries.len().to_string().len();
        for ((entry, facts), number) in entries.iter().zip(facts).zip(1..) {
            let name = pattern.map(|pattern| pattern.replace(NUMBER, &format!("{number:0width$}")));
            if facts.solution.is_some() || !self.solved {
                let svg = self.picture(&entry.puzzle, &facts).title(&self.title).svg();
                document::write(name.as_deref().map(Path::new).or(self.output()), svg.as_bytes())?;
            }
        }
        Ok(status)
    }

    fn booklet(&self) -> Result<Status, Fatal> {
        let BookletOptions { paper, per_page, no_answers, no_levels } = self.booklet;
        let entries = self.read_many()?;
        let (facts, status) = self.study(&entries, self.solved || !no_answers, !no_levels)?;
        let mut booklet = Booklet::new().title(&self.title).paper(paper.unwrap_or_default());
        if let Some(per_page) = per_page.and_then(|count| NonZeroUsize::new(count.into())) {
            booklet = booklet.per_page(per_page);
        }
        for ((Entry { puzzle, .. }, facts), number) in entries.iter().zip(facts).zip(1..) {
            let title = format!("No. {number}");
            booklet.add_puzzle(self.picture(puzzle, &facts).title(&title).label(&facts.label));
            if let Some(solution) = facts.solution.filter(|_| !no_answers && !self.solved) {
                booklet.add_answer(Picture::solution(puzzle, &solution).title(title));
            }
        }
        document::write(self.output(), &booklet.pdf()?)?;
        Ok(status)
    }

    fn output(&self) -> Option<&Path> {
        self.run.output.as_deref()
    }

    fn read_many(&self) -> Result<Vec<Entry>, Fatal> {
        let excess = format!("at most {MOST_PUZZLES} puzzles can be drawn at once");
        document::read(&self.input, self.output(), MOST_PUZZLES, &excess)
    }

    fn study(&self, entries: &[Entry], solves: bool, rates: bool) -> Result<(Vec<Facts>, Status), Fatal> {
        Study { solves, rates, timeout: self.timeout }.all(entries, self.run.threads())
    }

    fn picture(&self, puzzle: &Puzzle, facts: &Facts) -> Picture {
        match &facts.solution {
            Some(solution) if self.solved => Picture::solution(puzzle, solution),
            _ if self.candidates => Picture::position(puzzle, &Board::new(puzzle)),
            _ => Picture::puzzle(puzzle),
        }
    }
}
