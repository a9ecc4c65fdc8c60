use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::shared::*;

/// Some cells hold certain digits a certain number of times, as a look-and-say cage tells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contents {
    cells: Vec<Cell>,
    /// How many of which digit.
    counts: Vec<(u8, u8)>,
    is_exact: bool,
}

impl Contents {
    /// Each of `counts` is how many of the cells hold a digit, and then that digit. Others are free.
    pub fn exactly(
        cells: impl IntoIterator<Item = Cell>,
        counts: impl IntoIterator<Item = (u8, u8)>,
    ) -> Self {
        Self { cells: cells.into_iter().collect(), counts: counts.into_iter().collect(), is_exact: true }
    }

    /// As [`exactly`](Self::exactly), but more cells may hold those digits.
    pub fn at_least(
        cells: impl IntoIterator<Item = Cell>,
        counts: impl IntoIterator<Item = (u8, u8)>,
    ) -> Self {
        Self { is_exact: false, ..Self::exactly(cells, counts) }
    }

    /// The cage of a clue such as `2315`: two 3s and one 5.
    pub(crate) fn look_and_say(cells: Vec<Cell>, clue: &str) -> Result<Self, VariantError> {
        match clue.as_bytes().as_chunks() {
            (pairs @ [_, ..], []) if clue.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Self::exactly(cells, pairs.iter().map(|[count, digit]| (count - b'0', digit - b'0'))))
            }
            _ => Err(VariantError::new("expected pairs of a count and a digit")),
        }
    }

    pub(super) fn listed(cells: Vec<Cell>, mut digits: Vec<u8>, is_exact: bool) -> Self {
        digits.sort_unstable();
        let counts = digits.chunk_by(u8::eq).map(|same| (same.len().min(255) as u8, same[0]));
        Self { is_exact, ..Self::exactly(cells, counts) }
    }

    fn ranges(&self) -> BTreeMap<i64, RangeInclusive<i64>> {
        let mut ranges = BTreeMap::new();
        for &(count, digit) in &self.counts {
            let range = ranges.entry(digit.into()).or_insert(0..=self.cells.len() as i64);
            let most = if self.is_exact { count.into() } else { i64::MAX };
            *range = *range.start().max(&count.into())..=most.min(*range.end());
        }
        ranges
    }

    fn said(&self) -> String {
        let counts = self.counts.iter().map(|(count, digit)| format!("{count} of the digit {digit}"));
        format!("{} {}", if self.is_exact { "exactly" } else { "at least" }, list(counts, "and"))
    }

    /// The clue of its cage, if each number is one decimal digit.
    fn clue(&self) -> Option<String> {
        let clue: String = self.counts.iter().map(|(count, digit)| format!("{count}{digit}")).collect();
        (self.is_exact && clue.len() == 2 * self.counts.len()).then_some(clue)
    }
}

fn read(term: &mut Term<'_>, puzzle: Puzzle, is_exact: bool) -> Added {
    let digits = term.values()?;
    puzzle.with_variant(Contents::listed(term.cells()?, digits, is_exact))
}

impl Variant for Contents {
    fn name(&self) -> &'static str {
        "contents"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let is_digit = |&(count, digit): &(u8, u8)| count == 0 || geometry.digit(digit.into()).is_some();
        require(
            geometry,
            !self.counts.is_empty() && self.counts.iter().all(is_digit),
            "it needs digits of this grid",
        )?;
        check_area(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.cells);
        self.counts.iter().all(|&(count, digit)| {
            let found = digits.iter().filter(|&&own| own == i64::from(digit)).count();
            found == usize::from(count) || !self.is_exact && found > usize::from(count)
        })
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("The cells {} hold {}", list(&self.cells, "and"), self.said());
        parts.add(&self.cells, words, |model, vars| post_counts(model, vars, &self.ranges()));
    }

    fn draw(&self, sketch: &mut Sketch) {
        match self.clue().filter(|clue| clue.len() <= 6) {
            Some(clue) => {
                sketch.cage(&self.cells, format!("'{clue}'"));
                sketch.note("look and say: a cage marked '23' holds exactly two 3s");
            }
            None => lettered(sketch, &self.cells, self.said()),
        }
    }

    fn save(&self, form: &mut Form<'_>) {
        if let Some(clue) = self.clue().filter(|_| self.ranges().len() == self.counts.len()) {
            return form.term("LookAndSay", &[&clue], &self.cells);
        }
        form.no_more_terms();
        for &(count, digit) in &self.counts {
            let others = form.geometry().numbers().filter(|&other| other != i64::from(digit));
            match (count, self.is_exact) {
                (0, true) => self.cells.iter().for_each(|&cell| form.marks(cell, others.clone())),
                (0, false) => {}
                _ => {
                    let digits = vec![digit.to_string(); count.into()].join("_");
                    form.term(
                        if self.is_exact { "ContainExact" } else { "ContainAtLeast" },
                        &[&digits],
                        &self.cells,
                    );
                }
            }
        }
    }
}

pub(super) const TERMS: Terms = &[
    ("ContainExact", |term, puzzle| read(term, puzzle, true)),
    ("ContainAtLeast", |term, puzzle| read(term, puzzle, false)),
    ("LookAndSay", |term, puzzle| {
        let clue = term.word()?;
        puzzle.with_variant(Contents::look_and_say(term.cells()?, clue)?)
    }),
];
