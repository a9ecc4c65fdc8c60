mod machine;

use std::sync::Arc;

use arcwise::constraints::Regular;
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use machine::Machine;
use percent_encoding::percent_decode_str;

use super::shared::*;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The digits along a line match a regular expression.
///
/// ```
/// use arcwise_sudoku::variants::Pattern;
/// use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
///
/// let grid = Geometry::new(4)?;
/// let row = Pattern::new(grid.parse_cells("r1c1 r1c2 r1c3 r1c4")?, ".*12.*")?;
/// // In 6 of the 24 orders of a row, the 2 follows the 1.
/// assert_eq!(Solver::new().count(&Puzzle::new(grid).with_variant(row)?, None)?, Count::Exactly(288 / 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// Between two of them, a state machine reads the number after the highest digit.
    segments: Vec<Vec<Cell>>,
    machine: Arc<Machine>,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Regex(Arc<str>),
    /// A packed state machine, and its name.
    Packed(Arc<str>, String),
}

impl Pattern {
    /// The whole line matches `regex`, whose symbols are the digits in base 36. It may have `|`, `(…)`, `.`,
    /// `[…]`, `[^…]`, `*`, `+`, `?` and `{n,m}`.
    ///
    /// # Errors
    ///
    /// If the expression is faulty, or needs more than 4,096 states.
    pub fn new(cells: impl IntoIterator<Item = Cell>, regex: &str) -> Result<Self, VariantError> {
        let regex: String = regex.split_whitespace().collect();
        let machine = Machine::of_regex(&regex)?.into();
        Ok(Self { segments: vec![cells.into_iter().collect()], machine, source: Source::Regex(regex.into()) })
    }

    fn title(&self) -> String {
        match &self.source {
            Source::Regex(regex) => format!("the pattern {regex}"),
            Source::Packed(_, name) if name.is_empty() => "a state machine".into(),
            Source::Packed(_, name) => format!("the rule \"{name}\""),
        }
    }

    /// One of `items` for each cell, with a `mark` between the segments.
    fn word<T: Copy>(&self, mut items: &[T], mark: T) -> Vec<T> {
        let segments: Vec<_> =
            self.segments.iter().flat_map(|segment| items.split_off(..segment.len())).collect();
        segments.join(&mark)
    }
}

pub(super) fn save_regex(form: &mut Form<'_>, regex: &str, cells: &[Cell]) {
    form.term("Regex", &[&BASE64.encode(regex)], cells);
}

fn decode(word: &str) -> Result<Vec<u8>, VariantError> {
    BASE64.decode(word).map_err(|_| VariantError::new("its first argument is not base 64"))
}

fn read_regex(term: &mut Term<'_>, puzzle: Puzzle) -> Added {
    let word = term.word()?;
    let regex = if word.contains('%') { percent_decode_str(word).collect() } else { decode(word)? };
    let blank = Pattern::new([], &String::from_utf8_lossy(&regex))?;
    let lines = term.lists("")?.into_iter().filter(|line| !line.is_empty());
    with_each(puzzle, lines.map(|line| Pattern { segments: vec![line], ..blank.clone() }))
}

fn read_packed(term: &mut Term<'_>, puzzle: Puzzle) -> Added {
    let word: Arc<str> = term.word()?.into();
    let machine = Arc::new(Machine::unpack(&decode(&word)?, *puzzle.geometry().numbers().start())?);
    term.named_runs().into_iter().try_fold(puzzle, |puzzle, (name, mut run)| {
        let source = Source::Packed(word.clone(), name);
        puzzle.with_variant(Pattern { segments: run.lists("-")?, machine: machine.clone(), source })
    })
}

impl Variant for Pattern {
    fn name(&self) -> &'static str {
        "pattern"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, !self.segments.contains(&Vec::new()), "it needs a cell")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.segments.concat());
        self.machine.accepts(self.word(&digits, solution.geometry().numbers().end() + 1).into_iter())
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (cells, (low, high)) = (self.segments.concat(), parts.geometry().numbers().into_inner());
        parts.add(
            &cells,
            format_args!("The line from {} follows {}", cells[0], self.title()),
            |model, vars| {
                let moves = self.machine.moves.iter().flat_map(|&(from, numbers, to)| {
                    (low..=high + 1)
                        .filter(move |number| numbers >> number & 1 == 1)
                        .map(move |number| (from, number, to))
                });
                let word = self.word(vars, model.constant(high + 1));
                model.post(Regular::new(word, 0, moves, &self.machine.accepting));
            },
        );
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (letter, _) = sketch.letter_of(format!("{:?}", self.source));
        self.segments.iter().for_each(|segment| sketch.arrow(Sketch::path(segment), 0x3f9fb5));
        sketch.tag(self.segments[0][0], &letter);
        sketch.note(format!("lines from {letter} follow {}", self.title()));
    }

    fn save(&self, form: &mut Form<'_>) {
        match &self.source {
            Source::Regex(regex) => save_regex(form, regex, &self.segments[0]),
            Source::Packed(word, name) => {
                form.term("NFA", &[word, &format_args!("_{name}")], &self.segments[0])
            }
        }
        self.segments[1..].iter().for_each(|segment| form.more("~-", segment));
    }
}

pub(super) const TERMS: Terms = &[("Regex", read_regex), ("NFA", read_packed)];
