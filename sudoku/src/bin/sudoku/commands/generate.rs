use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use arcwise_sudoku::generate::{Generator, GeneratorBuilder, Symmetry};
use arcwise_sudoku::logic::Level;
use arcwise_sudoku::rules::{Rating, Rules};
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Alphabet, BoxShape, Format, Geometry, Puzzle, SolveError};
use clap::builder::PossibleValuesParser;

use crate::options::{GridFormat, RunOptions, named, seconds, with_rule_names};
use crate::output::Output;
use crate::pipeline::{self, Feed, Report};
use crate::signals::{self, lock};
use crate::status::{Fatal, Status, say};

/// Without `--timeout`, the longest wait for one puzzle.
const PATIENCE: Duration = Duration::from_secs(60);
const KILLER: &str = "killer";
const JIGSAW: &str = "jigsaw";
const SAMURAI: &str = "samurai";
const TECHNIQUE: &str = "A technique that `sudoku explain` uses on them, or one of a list or group. \
                         Without --level or --rating, they need no harder one";

#[derive(clap::Args)]
pub struct Generate {
    /// How many different puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// In one release, the same seed and options give the same puzzles on any machine [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    format: GridFormat,

    /// Stop after this long in all [default: after 60 seconds without a new puzzle]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    difficulty: DifficultyOptions,
    #[command(flatten)]
    grid: GridOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Difficulty")]
struct DifficultyOptions {
    /// The level that `sudoku rate` gives the puzzles [default: any]
    #[arg(long, value_parser = named(Level::ALL, Level::name))]
    level: Option<Level>,

    /// Their ratings, with both ends included: 4.2..4.4, 7.., ..2.5 or 3.2
    #[arg(long, value_name = "LOW..HIGH", value_parser = ratings, conflicts_with = "level")]
    rating: Option<RangeInclusive<Rating>>,

    #[arg(long, value_name = "LIST", help = TECHNIQUE, long_help = with_rule_names(TECHNIQUE))]
    technique: Option<Rules>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Grid")]
struct GridOptions {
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
}

impl Generate {
    pub fn run(self) -> Result<Status, Fatal> {
        let start = Instant::now();
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let generator = Mutex::new(self.builder()?.seed(seed).build()?);
        let has_layout = self.grid.has(KILLER) || self.grid.has(JIGSAW);
        let chosen = self.format.of(&self.run)?;
        if has_layout && chosen == Some(Format::Grid) {
            return Err("a grid cannot show cages or regions: pipe the lines into `sudoku render`".into());
        }
        let output = Output::open(self.run.output.as_deref())?;
        if self.seed.is_none() && std::io::stderr().is_terminal() {
            say(format_args!("seed {seed}"));
        }
        let usual =
            if self.count == 1 && !has_layout && output.is_terminal() { Format::Grid } else { Format::Line };
        let format = chosen.unwrap_or(usual);
        self.grid.omitted(format).inspect(|advice| say(format_args!("warning: {advice}")));
        let Self { count, timeout, .. } = self;
        let orders = Arc::new(Mutex::new(Orders { placed: 0, count }));
        let (shared, generator) = (Arc::clone(&orders), Arc::new(generator));
        // Dropping the generator waits for its threads, which must not hold up the results.
        let _generator = Arc::clone(&generator);
        // The generator has threads of its own, so one is enough to write its puzzles.
        let ending = pipeline::run(orders, output, 1, move || {
            let (orders, generator, mut found) = (Arc::clone(&shared), Arc::clone(&generator), 0);
            Ok(move |&wanted: &usize, report: &mut Report<'_>| {
                for _ in 0..wanted {
                    let wait = timeout.map_or(PATIENCE, |timeout| timeout.saturating_sub(start.elapsed()));
                    match lock(&generator).generate_within(wait) {
                        Ok(puzzle) => write(&puzzle, format, found == 0, report),
                        Err(SolveError::Timeout) => {
                            lock(&orders).count = 0;
                            return report.message(Status::Unanswered, shortfall(found, count, timeout));
                        }
                        Err(_) => return report.cut(),
                    }
                    found += 1;
                }
            })
        })?;
        ending.settle(false)
    }

    fn builder(&self) -> Result<GeneratorBuilder, Fatal> {
        let DifficultyOptions { level, rating, technique } = &self.difficulty;
        let builder = Generator::builder()
            .template(self.grid.template()?)
            .symmetry(self.grid.symmetry)
            .minimal(self.grid.minimal)
            .killer(self.grid.has(KILLER))
            .jigsaw(self.grid.has(JIGSAW))
            .techniques(technique.clone().unwrap_or_else(Rules::none))
            .threads(self.run.threads())
            .cancel(signals::cancel().clone());
        Ok(level.map(Level::ratings).or(rating.clone()).into_iter().fold(builder, GeneratorBuilder::ratings))
    }
}

fn variants() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [KILLER, JIGSAW, SAMURAI].into_iter().chain(Preset::ALL.iter().map(|preset| preset.name())),
    )
}

impl GridOptions {
    fn has(&self, variant: &str) -> bool {
        self.variant.iter().any(|name| name == variant)
    }

    /// What the puzzles lose in this format, and how to make up for it.
    fn omitted(&self, format: Format) -> Option<String> {
        let rules: Vec<_> = self.variant.iter().map(String::as_str).filter(|&name| name != SAMURAI).collect();
        if !rules.is_empty() {
            let names = rules.join(",");
            return (format == Format::Grid)
                .then(|| format!("a grid does not show its rules: read it with --variant {names}"));
        }
        let shape = self.box_shape.filter(|&shape| BoxShape::for_size(shape.size()) != Ok(shape))?;
        matches!(format, Format::Line | Format::Csv).then(|| {
            format!("a line does not show its boxes: read it with --box {shape}, or write --format json")
        })
    }

    fn template(&self) -> Result<Puzzle, Fatal> {
        let puzzle = Puzzle::new(match (self.size, self.box_shape) {
            (None, None) if self.has(SAMURAI) => Geometry::samurai(),
            _ if self.has(SAMURAI) => return Err("a samurai has its own size and boxes".into()),
            (Some(size), Some(shape)) if size != shape.size() => {
                return Err(
                    format!("boxes of {shape} make a grid of size {}, not {size}", shape.size()).into()
                );
            }
            (_, Some(shape)) => Geometry::with_boxes(shape),
            (size, None) => Geometry::new(size.unwrap_or(9))?,
        });
        let mut presets = Preset::ALL.iter().filter(|preset| self.has(preset.name()));
        let puzzle = presets.try_fold(puzzle, |puzzle, preset| preset.apply(puzzle))?;
        Ok(self.alphabet.iter().cloned().try_fold(puzzle, Puzzle::with_alphabet)?)
    }
}

/// The puzzles that are still to be asked for.
struct Orders {
    placed: u64,
    count: u64,
}

impl Feed for Orders {
    type Batch = usize;

    fn fill(&mut self, batch: &mut usize, wanted: usize) -> usize {
        *batch = self.count.saturating_sub(self.placed).min(wanted as u64) as usize;
        self.placed += *batch as u64;
        *batch
    }

    fn extent(&self) -> Option<u64> {
        Some(self.count)
    }

    fn position(&self) -> u64 {
        self.placed
    }
}

fn write(puzzle: &Puzzle, format: Format, is_first: bool, report: &mut Report<'_>) {
    if is_first {
        report.results().extend_from_slice(format.header().as_bytes());
    } else if format == Format::Grid {
        report.line("");
    }
    if format == Format::Grid {
        format.write_without_variants(puzzle, report.results());
    } else if let Err(error) = format.write(puzzle, report.results()) {
        return report.message(Status::Error, format_args!("error: {error}"));
    }
    report.tally().puzzles += 1;
}

fn shortfall(found: u64, count: u64, timeout: Option<Duration>) -> String {
    let cause = timeout
        .map_or(format!("no new puzzle came in {} seconds", PATIENCE.as_secs()), |_| "time ran out".into());
    format!(
        "{cause}: found {found} of {count}. Such puzzles may be rare or may not exist: ask for less, or give a longer --timeout"
    )
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>, Fatal> {
    let Some((low, high)) = text.split_once("..") else { return Ok(text.parse()?..=text.parse()?) };
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    Ok(end(low, Rating::MIN)?..=end(high.strip_prefix('=').unwrap_or(high), Rating::MAX)?)
}
