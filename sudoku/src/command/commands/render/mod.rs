mod book;
mod study;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arcwise_sudoku::Puzzle;
use arcwise_sudoku::draw::{Font, Picture, Vocabulary};
use arcwise_sudoku::rules::Board;
use clap::builder::PossibleValuesParser;

use crate::command::document::{self, Entry};
use crate::command::file_type;
use crate::command::options::{InputOptions, RunOptions, seconds};
use crate::command::status::{Fatal, Status};
use book::BookOptions;
use study::{Facts, Study};

const MOST_PUZZLES: usize = 10_000;
/// In the name of a picture's file, it stands for the puzzle's number.
const NUMBER: &str = "{n}";
const PIXELS: u32 = 120;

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

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,

    /// The language of the fixed words
    #[arg(long, default_value = "en", value_parser = PossibleValuesParser::new(Vocabulary::LANGUAGES))]
    language: String,

    /// A file of your own fixed words, as `answers = Lösungen`, a line each
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// A TrueType or OpenType font for PDF and PNG; a second is its bold [default: Noto Sans]
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    /// The pixels to a cell of a PNG [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(8..=1000))]
    pixels: Option<u32>,

    /// Give up solving and rating a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    book: BookOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
    Pdf,
}

impl Render {
    pub fn run(self) -> Result<Status, Fatal> {
        let format = match (self.format, file_type::of(self.output()).as_deref()) {
            (Some(format), _) => format,
            (None, None | Some("svg")) => Format::Svg,
            (None, Some("png")) => Format::Png,
            (None, Some("pdf")) => Format::Pdf,
            (None, Some(other)) => {
                return Err(format!("cannot draw a .{other} file: name a .svg, a .png or a .pdf").into());
            }
        };
        match format {
            Format::Svg | Format::Png if self.book != BookOptions::default() => {
                Err("--paper and the other options of a book apply to PDF only".into())
            }
            Format::Svg if !self.font.is_empty() => {
                Err("an SVG takes its viewer's fonts, so --font needs PDF or PNG".into())
            }
            Format::Svg | Format::Pdf if self.pixels.is_some() => Err("--pixels applies to PNG only".into()),
            Format::Png | Format::Pdf if self.output().is_none() && std::io::stdout().is_terminal() => {
                Err("a terminal cannot show a PDF or a PNG: name a file with -o".into())
            }
            Format::Pdf => book::print(&self),
            _ => self.pictures(format),
        }
    }

    fn pictures(&self, format: Format) -> Result<Status, Fatal> {
        let (font, vocabulary) = (self.font()?, self.vocabulary()?);
        let pattern = self.output().and_then(Path::to_str).filter(|name| name.contains(NUMBER));
        let entries = if pattern.is_some() {
            self.read_many()?
        } else {
            let advice = format!(
                "a picture holds one puzzle: name a .pdf, or numbered files with -o 'puzzle-{NUMBER}.svg'"
            );
            document::read(&self.input, self.output(), 1, &advice)?
        };
        let study = Study { solves: self.solved, rates: false, checks: false, timeout: self.timeout };
        let (facts, status) = study.all(&entries, self.run.threads())?;
        let width = (self.first_number as usize + entries.len() - 1).to_string().len();
        for ((entry, facts), number) in entries.iter().zip(facts).zip(u64::from(self.first_number)..) {
            let name = pattern.map(|pattern| pattern.replace(NUMBER, &format!("{number:0width$}")));
            if facts.solution.is_some() || !self.solved {
                let picture =
                    self.picture(&entry.puzzle, &facts).title(&self.title).vocabulary(vocabulary.clone());
                let file = if format == Format::Png {
                    picture.png(self.pixels.unwrap_or(PIXELS), &font)?
                } else {
                    picture.svg().into()
                };
                document::write(name.as_deref().map(Path::new).or(self.output()), &file)?;
            }
        }
        Ok(status)
    }

    fn output(&self) -> Option<&Path> {
        self.run.output.as_deref()
    }

    fn font(&self) -> Result<Font, Fatal> {
        let with = |font: Font, (place, path): (usize, &PathBuf)| {
            let file = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
            let font = if place == 0 { Font::new(file) } else { font.bold(file) };
            Ok(font.map_err(|error| format!("{}: {error}", path.display()))?)
        };
        if self.font.len() > 2 {
            return Err("--font is given once, or again for the bold weight".into());
        }
        self.font.iter().enumerate().try_fold(Font::default(), with)
    }

    fn vocabulary(&self) -> Result<Vocabulary, Fatal> {
        let vocabulary = Vocabulary::of(&self.language)?;
        let Some(path) = &self.words else { return Ok(vocabulary) };
        let file = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&file);
        if has_errors {
            return Err(format!("{}: it is not UTF-8 text; save it as that", path.display()).into());
        }
        Ok(vocabulary.with_lines(&text).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    fn read_many(&self) -> Result<Vec<Entry>, Fatal> {
        let excess = format!("at most {MOST_PUZZLES} puzzles can be drawn at once");
        document::read(&self.input, self.output(), MOST_PUZZLES, &excess)
    }

    fn picture(&self, puzzle: &Puzzle, facts: &Facts) -> Picture {
        match &facts.solution {
            Some(solution) if self.solved => Picture::solution(puzzle, solution),
            _ if self.candidates => Picture::position(puzzle, &Board::new(puzzle)),
            _ => Picture::puzzle(puzzle),
        }
    }
}
