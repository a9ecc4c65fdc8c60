//! What the puzzles are to be like.

use std::ops::RangeInclusive;
use std::str::FromStr;

use arcwise_sudoku::generate::{Generator, GeneratorBuilder, Symmetry};
use arcwise_sudoku::logic::Level;
use arcwise_sudoku::rules::{Rating, Rules};
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Alphabet, BoxShape, Format, Geometry, Puzzle};
use clap::builder::PossibleValuesParser;

use crate::command::options::{named, with_rule_names};
use crate::command::status::Fatal;

const KILLER: &str = "killer";
const JIGSAW: &str = "jigsaw";
const SAMURAI: &str = "samurai";
const TECHNIQUE: &str = "A technique that `sudoku explain` uses on them, or one of a list or group. \
                         Without --level or --rating, they need no harder one";

#[derive(clap::Args)]
#[command(next_help_heading = "Difficulty")]
pub struct DifficultyOptions {
    /// The level that `sudoku rate` gives the puzzles; with several, --count of each [default: any]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named(Level::ALL, Level::name))]
    level: Vec<Level>,

    /// Their ratings, with both ends included: 4.2..4.4, 7.., ..2.5 or 3.2
    #[arg(long, value_name = "LOW..HIGH", value_parser = ratings, conflicts_with = "level")]
    rating: Option<RangeInclusive<Rating>>,

    #[arg(long, value_name = "LIST", help = TECHNIQUE, long_help = with_rule_names(TECHNIQUE))]
    technique: Option<Rules>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grid")]
pub struct GridOptions {
    /// The rows of the grid, from 4 to 36 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The rows and columns of a box, such as 3x2 [default: the squarest, lying flat]
    #[arg(long = "box", value_name = "RxC")]
    box_shape: Option<BoxShape>,

    /// The digits' symbols, such as 0-9A-F or A-P, or `numbers` [default: 1-9A-Z]
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,

    /// Further rules, which are written with the puzzles
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = variants())]
    variant: Vec<String>,

    /// The pattern of the clues
    #[arg(long, default_value_t, value_parser = named(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Leave no clue that could be spared
    #[arg(long)]
    minimal: bool,

    /// How many clues, with both ends included: 30..34, ..22 or 28 [default: as few as will do]
    #[arg(long, value_name = "LOW..HIGH", value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,

    /// A grid, or a file of one, with `.` for a blank and any other symbol where a clue must stand
    #[arg(long, value_name = "TEXT", conflicts_with = "symmetry", allow_hyphen_values = true)]
    pattern: Option<String>,

    /// Let a killer have cages of one cell
    #[arg(long)]
    single_cages: bool,
}

impl DifficultyOptions {
    /// The settings for each level in turn.
    pub fn builders(&self, builder: GeneratorBuilder) -> Vec<GeneratorBuilder> {
        let builder = builder.techniques(self.technique.clone().unwrap_or_else(Rules::none));
        let firsts = (0..self.level.len()).filter(|&at| !self.level[..at].contains(&self.level[at]));
        let ranges: Vec<_> = firsts.map(|at| self.level[at].ratings()).chain(self.rating.clone()).collect();
        if ranges.is_empty() {
            vec![builder]
        } else {
            ranges.into_iter().map(|range| builder.clone().ratings(range)).collect()
        }
    }
}

fn variants() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [KILLER, JIGSAW, SAMURAI].into_iter().chain(Preset::ALL.iter().map(|preset| preset.name())),
    )
}

impl GridOptions {
    /// Whether each puzzle gets cages or regions of its own.
    pub fn has_layout(&self) -> bool {
        self.has(KILLER) || self.has(JIGSAW)
    }

    /// The generator's settings, and the grid that they are for.
    pub fn builder(&self) -> Result<(GeneratorBuilder, Geometry), Fatal> {
        if self.single_cages && !self.has(KILLER) {
            return Err("--single-cages needs --variant killer".into());
        }
        let text = self.pattern.as_ref().map(|text| {
            std::fs::read(text).map_or(text.clone(), |file| encoding_rs::UTF_8.decode(&file).0.into())
        });
        let marks: Option<Vec<_>> =
            text.map(|text| text.chars().filter(|symbol| !symbol.is_whitespace()).collect());
        let template =
            self.template(marks.as_ref().map(Vec::len).filter(|cells| cells.isqrt().pow(2) == *cells))?;
        let mut builder = Generator::builder().symmetry(self.symmetry).minimal(self.minimal);
        builder = builder.killer(self.has(KILLER)).single_cages(self.single_cages).jigsaw(self.has(JIGSAW));
        if let Some(marks) = marks {
            let cells = template.geometry().cells();
            if marks.len() != cells.len() {
                return Err(format!("the pattern has {} cells, expected {}", marks.len(), cells.len()).into());
            }
            builder = builder
                .pattern(cells.iter().zip(marks).filter(|&(_, mark)| mark != '.').map(|(&cell, _)| cell));
        }
        let geometry = template.geometry().clone();
        Ok((self.clues.iter().cloned().fold(builder.template(template), GeneratorBuilder::clues), geometry))
    }

    fn has(&self, variant: &str) -> bool {
        self.variant.iter().any(|name| name == variant)
    }

    /// What the puzzles lose in this format, and how to make up for it.
    pub fn omitted(&self, geometry: &Geometry, format: Format) -> Option<String> {
        let rules: Vec<_> = self.variant.iter().map(String::as_str).filter(|&name| name != SAMURAI).collect();
        if !rules.is_empty() {
            let names = rules.join(",");
            return (format == Format::Grid)
                .then(|| format!("a grid does not show its rules: read it with --variant {names}"));
        }
        if format != Format::Json && BoxShape::for_size(geometry.size()).is_ok_and(|shape| shape.rows() == 1)
        {
            return Some(format!(
                "a grid of a prime size has no boxes: read it with --box 1x{}",
                geometry.size()
            ));
        }
        let shape = self.box_shape.filter(|&shape| BoxShape::for_size(shape.size()) != Ok(shape))?;
        matches!(format, Format::Line | Format::Csv).then(|| {
            format!("a line does not show its boxes: read it with --box {shape}, or write --format json")
        })
    }

    fn template(&self, cells: Option<usize>) -> Result<Puzzle, Fatal> {
        let puzzle = Puzzle::new(match (self.size, self.box_shape) {
            (None, None) if self.has(SAMURAI) => Geometry::samurai(),
            _ if self.has(SAMURAI) => return Err("a samurai has its own size and boxes".into()),
            (Some(size), Some(shape)) if size != shape.size() => {
                return Err(
                    format!("boxes of {shape} make a grid of size {}, not {size}", shape.size()).into()
                );
            }
            (_, Some(shape)) => Geometry::with_boxes(shape),
            (size, None) => Geometry::new(size.or(cells.map(usize::isqrt)).unwrap_or(9))?,
        });
        let mut presets = Preset::ALL.iter().filter(|preset| self.has(preset.name()));
        let puzzle = presets.try_fold(puzzle, |puzzle, preset| preset.apply(puzzle))?;
        Ok(self.alphabet.iter().cloned().try_fold(puzzle, Puzzle::with_alphabet)?)
    }
}

fn range<T: FromStr<Err: Into<Fatal>>>(
    text: &str,
    lowest: T,
    highest: T,
) -> Result<RangeInclusive<T>, Fatal> {
    let end = |text: &str, open: Option<T>| {
        open.filter(|_| text.is_empty()).map_or_else(|| text.parse().map_err(Into::into), Ok)
    };
    let Some((low, high)) = text.split_once("..") else { return Ok(end(text, None)?..=end(text, None)?) };
    Ok(end(low, Some(lowest))?..=end(high.strip_prefix('=').unwrap_or(high), Some(highest))?)
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, Fatal> {
    range(text, Rating::MIN, Rating::MAX)
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, Fatal> {
    range(text, 0, usize::MAX)
}
