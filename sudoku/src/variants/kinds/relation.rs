use std::sync::Arc;

use arcwise::constraints::{Binary, Combination};
use base64::alphabet::URL_SAFE;

use super::shared::*;

/// With more digits than this, listing the sets that a group can hold prunes no more than its pairs do.
const MAX_LISTED: usize = 10;
const COLORS: [u32; 6] = [0xe6826e, 0x5fa8d3, 0x8fbf5a, 0xc48fd6, 0xe0b84c, 0x6cc4b8];

/// Any rule about two digits, between neighbours on a line or between all cells of a group.
///
/// ```
/// use arcwise_sudoku::variants::Relation;
/// use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
///
/// let grid = Geometry::new(4)?;
/// let line = Relation::along("odd sum", grid.parse_cells("r1c1 r1c2")?, |a, b| (a + b) % 2 == 1);
/// // Of the 12 ways to fill two cells, 8 have an odd sum.
/// assert_eq!(Solver::new().count(&Puzzle::new(grid).with_variant(line)?, None)?, Count::Exactly(288 * 8 / 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    label: String,
    /// Bit `b` of row `a` is set if `b` may come after `a`.
    rows: Arc<[u64]>,
    lines: Vec<Vec<Cell>>,
    is_among_all: bool,
    /// It holds wherever nothing is marked, and so has only a note.
    is_unmarked: bool,
}

impl Relation {
    /// Each digit and the next along `cells` pass a test. The `label` tells players what it is.
    pub fn along(
        label: &str,
        cells: impl IntoIterator<Item = Cell>,
        holds: impl Fn(i64, i64) -> bool,
    ) -> Self {
        let numbers = || 0..=Geometry::MAX_SIZE as i64;
        let rows = numbers().map(|a| numbers().map(|b| u64::from(holds(a, b)) << b).sum()).collect();
        Self {
            label: label.into(),
            rows,
            lines: vec![cells.into_iter().collect()],
            is_among_all: false,
            is_unmarked: false,
        }
    }

    /// As [`along`](Self::along), for each digit and every later one.
    pub fn among(
        label: &str,
        cells: impl IntoIterator<Item = Cell>,
        holds: impl Fn(i64, i64) -> bool,
    ) -> Self {
        Self { is_among_all: true, ..Self::along(label, cells, holds) }
    }

    /// For all neighbours but those that are `marked`.
    pub(crate) fn elsewhere(
        label: &str,
        geometry: &Geometry,
        marked: &[[Cell; 2]],
        holds: impl Fn(i64, i64) -> bool,
    ) -> Self {
        let lines = unmarked(geometry, marked.iter().copied()).into_iter().map(Vec::from).collect();
        Self { lines, is_unmarked: true, ..Self::along(label, [], holds) }
    }

    fn allows(&self, a: i64, b: i64) -> bool {
        self.rows[a as usize] >> b & 1 == 1
    }

    fn pairs<T: Copy>(&self, line: &[T]) -> Vec<[T; 2]> {
        let earlier = |at: usize| &line[if self.is_among_all { 0 } else { at.saturating_sub(1) }..at];
        (0..line.len()).flat_map(|at| earlier(at).iter().map(move |&first| [first, line[at]])).collect()
    }

    fn title(&self) -> String {
        if self.label.is_empty() { "its own rule".into() } else { format!("the rule \"{}\"", self.label) }
    }
}

/// Writes lines along which each digit and the next pass a test.
pub(super) fn save_pairs<L: AsRef<[Cell]>>(
    form: &mut Form<'_>,
    label: &str,
    lines: impl IntoIterator<Item = L>,
    holds: impl Fn(i64, i64) -> bool,
) {
    save_as("Pair", form, label, lines, holds);
}

/// The table has a bit for each two digits, six to a symbol of base 64, from the lowest.
fn save_as<L: AsRef<[Cell]>>(
    kind: &str,
    form: &mut Form<'_>,
    label: &str,
    lines: impl IntoIterator<Item = L>,
    holds: impl Fn(i64, i64) -> bool,
) {
    let numbers = || form.geometry().numbers();
    let bits: Vec<bool> =
        numbers().flat_map(|a| numbers().map(move |b| (a, b))).map(|(a, b)| holds(a, b)).collect();
    let symbol = |bits: &[bool]| {
        URL_SAFE.as_str().as_bytes()[bits.iter().rfold(0, |all, &bit| all << 1 | usize::from(bit))]
    };
    let key: String = bits.chunks(6).map(symbol).map(char::from).collect();
    form.no_more_terms();
    for (at, line) in lines.into_iter().enumerate() {
        match at {
            0 => form.term(kind, &[&key.trim_end_matches('A'), &format_args!("_{label}")], line.as_ref()),
            _ => form.more("~", line.as_ref()),
        }
    }
}

fn read(term: &mut Term<'_>, puzzle: Puzzle, is_among_all: bool, is_old: bool) -> Added {
    // The older terms exchange the last two symbols.
    let value = |symbol| {
        URL_SAFE.as_str().find(symbol).map(|value: usize| value ^ usize::from(is_old && value >= 62))
    };
    let key: Vec<usize> = term
        .word()?
        .chars()
        .map(value)
        .collect::<Option<_>>()
        .ok_or_else(|| VariantError::new("its table is damaged"))?;
    let (numbers, size) = (puzzle.geometry().numbers(), puzzle.geometry().size());
    require(
        puzzle.geometry(),
        key.len() <= (size * size).div_ceil(6),
        "its table is for a grid with more digits",
    )?;
    let holds = |a: i64, b: i64| {
        let bit = || (a - numbers.start()) as usize * size + (b - numbers.start()) as usize;
        numbers.contains(&a)
            && numbers.contains(&b)
            && key.get(bit() / 6).is_some_and(|bits| bits >> (bit() % 6) & 1 == 1)
    };
    let blank = Relation { is_among_all, ..Relation::along("", [], holds) };
    term.named_runs().into_iter().try_fold(puzzle, |puzzle, (label, mut run)| {
        puzzle.with_variant(Relation { label, lines: vec![run.cells()?], ..blank.clone() })
    })
}

impl Variant for Relation {
    fn name(&self) -> &'static str {
        "relation"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        self.lines.iter().flat_map(|line| self.pairs(&values(solution, line))).all(|[a, b]| self.allows(a, b))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        let is_set = self.is_among_all
            && geometry.size() <= MAX_LISTED
            && geometry
                .numbers()
                .all(|a| geometry.numbers().all(|b| self.allows(a, b) == (a != b && self.allows(b, a))));
        for line in self.lines.iter().filter(|line| !line.is_empty()) {
            let place = if self.is_unmarked {
                "Unmarked neighbours obey".into()
            } else {
                format!("The line from {} obeys", line[0])
            };
            parts.add(line, format_args!("{place} {}", self.title()), |model, vars| {
                if is_set {
                    let sets = digit_sets(geometry, vars.len(), |set, digit| {
                        set.iter().all(|&other| self.allows(other, digit))
                    });
                    return model.post(Combination::new(vars, sets));
                }
                self.pairs(vars)
                    .into_iter()
                    .for_each(|[a, b]| model.post(Binary::new(a, b, |a, b| self.allows(a, b))));
            });
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        if self.is_unmarked {
            return sketch.note(format!("unmarked neighbours: {}", self.label));
        }
        let (letter, number) =
            sketch.letter_of(format!("{}{:?}{}", self.label, self.rows, self.is_among_all));
        for line in self.lines.iter().filter(|line| !line.is_empty()) {
            sketch.line_in(Tier::Thread, Sketch::path(line), 0.12, COLORS[number % COLORS.len()]);
            sketch.tag(line[0], &letter);
        }
        let who = if self.is_among_all { "all pairs" } else { "neighbours" };
        sketch.note(format!(
            "{who} on lines from {letter} obey {}",
            self.title().replace("its own", "their own")
        ));
    }

    fn save(&self, form: &mut Form<'_>) {
        let kind = if self.is_among_all { "PairX" } else { "Pair" };
        save_as(kind, form, &self.label, self.lines.iter().filter(|line| !line.is_empty()), |a, b| {
            self.allows(a, b)
        });
    }
}

pub(super) const TERMS: Terms = &[
    ("Pair", |term, puzzle| read(term, puzzle, false, false)),
    ("PairX", |term, puzzle| read(term, puzzle, true, false)),
    ("Binary", |term, puzzle| read(term, puzzle, false, true)),
    ("BinaryX", |term, puzzle| read(term, puzzle, true, true)),
];
