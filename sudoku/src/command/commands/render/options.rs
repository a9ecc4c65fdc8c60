//! The options of `render`, and what pictures and books both make of them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use arcwise_sudoku::Puzzle;
use arcwise_sudoku::draw::{Font, Length, Paper, Picture, Vocabulary};
use arcwise_sudoku::rules::Board;
use clap::builder::PossibleValuesParser;

use super::study::Facts;
use crate::command::document::{self, Entry};
use crate::command::options::{InputOptions, RunOptions, seconds};
use crate::command::status::Fatal;

const MOST_PUZZLES: usize = 10_000;

#[derive(clap::Args)]
pub struct Render {
    /// The type of picture [default: as -o ends, else svg]
    #[arg(long, value_enum)]
    pub(super) format: Option<Format>,

    /// A heading for the picture, or for each page
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub(super) title: String,

    /// Show the candidates of each empty cell
    #[arg(long)]
    candidates: bool,

    /// Draw the solution in place of the puzzle
    #[arg(long, conflicts_with = "candidates")]
    pub(super) solved: bool,

    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) first_number: u32,

    /// The language of the fixed words
    #[arg(long, default_value = "en", value_parser = PossibleValuesParser::new(Vocabulary::LANGUAGES))]
    language: String,

    /// A file of your own fixed words, as `answers = Lösungen`, a line each
    #[arg(long, value_name = "FILE")]
    vocabulary: Option<PathBuf>,

    /// A TrueType or OpenType font for PDF and PNG; a second is its bold [default: Noto Sans]
    #[arg(long, value_name = "FILE")]
    pub(super) font: Vec<PathBuf>,

    /// The pixels to a cell of a PNG [default: 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(8..=1000))]
    pub(super) pixels: Option<u32>,

    /// Give up solving and rating a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub(super) timeout: Duration,

    #[command(flatten)]
    pub(super) run: RunOptions,
    #[command(flatten)]
    pub(super) book: BookOptions,
    #[command(flatten)]
    pub(super) input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    Svg,
    Png,
    Pdf,
}

impl Render {
    pub(super) fn output(&self) -> Option<&Path> {
        self.run.output.as_deref()
    }

    pub(super) fn font(&self) -> Result<Font, Fatal> {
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

    pub(super) fn vocabulary(&self) -> Result<Vocabulary, Fatal> {
        let vocabulary = Vocabulary::of(&self.language)?;
        let Some(path) = &self.vocabulary else { return Ok(vocabulary) };
        let file = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&file);
        if has_errors {
            return Err(format!("{}: it is not UTF-8 text; save it as that", path.display()).into());
        }
        Ok(vocabulary.with_lines(&text).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    pub(super) fn read_many(&self) -> Result<Vec<Entry>, Fatal> {
        let excess = format!("at most {MOST_PUZZLES} puzzles can be drawn at once");
        document::read(&self.input, self.output(), MOST_PUZZLES, &excess)
    }

    pub(super) fn picture(&self, puzzle: &Puzzle, facts: &Facts) -> Picture {
        match &facts.solution {
            Some(solution) if self.solved => Picture::solution(puzzle, solution),
            _ if self.candidates => Picture::position(puzzle, &Board::new(puzzle)),
            _ => Picture::puzzle(puzzle),
        }
    }
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "PDF")]
pub struct BookOptions {
    /// The size of the paper: a4, a5, letter, or a width and a height, as 6x9in or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE", value_parser = paper)]
    pub(super) paper: Option<[Length; 2]>,

    /// The margin on each side, as 15mm or 0.5in [default: to suit the paper]
    #[arg(long, value_name = "LENGTH")]
    pub(super) margin: Option<Length>,

    /// Lay out facing pages, with this much more margin at the spine
    #[arg(long, value_name = "LENGTH")]
    pub(super) gutter: Option<Length>,

    /// The puzzles on a page [default: as many as leave room to write, up to 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=48))]
    pub(super) per_page: Option<u8>,

    /// Make the puzzles and the answers larger
    #[arg(long)]
    pub(super) large_print: bool,

    /// Sort the puzzles into a section for each level, and by size within each
    #[arg(long)]
    pub(super) sections: bool,

    /// Leave out the answers at the back
    #[arg(long)]
    pub(super) no_answers: bool,

    /// Leave out the level over each puzzle
    #[arg(long)]
    pub(super) no_levels: bool,
}

fn paper(text: &str) -> Result<[Length; 2], Fatal> {
    let text = text.to_lowercase().replace('×', "x");
    if let Ok(paper) = text.parse::<Paper>() {
        return Ok(paper.size());
    }
    let (width, height) =
        text.split_once('x').ok_or("expected a4, a5, letter, or a size such as 6x9in or 148x210mm")?;
    let unit = if width.contains(char::is_alphabetic) {
        ""
    } else {
        height.trim_start_matches(|symbol: char| !symbol.is_alphabetic())
    };
    Ok([format!("{width}{unit}").parse()?, height.parse()?])
}
