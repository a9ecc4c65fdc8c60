use arcwise::constraints::Cardinality;

use super::shared::*;

/// Some groups of cells hold the same digits, as often each, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SameValues(Vec<Vec<Cell>>);

impl SameValues {
    /// The groups, which have as many cells each.
    pub fn new(groups: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        Self(groups.into_iter().map(Vec::from_iter).collect())
    }
}

/// Where a grid has digits to spare, its longest rows, columns and regions all hold the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SameDigitsThroughout;

impl SameDigitsThroughout {
    fn on(geometry: &Geometry) -> Option<SameValues> {
        use HouseKind::{Box, Column, Region, Row};
        let sets = geometry.sets().filter(|set| matches!(set.kind(), Row | Column | Box | Region));
        let longest = sets.clone().map(|set| set.cells().len()).max().filter(|&len| len < geometry.size())?;
        Some(SameValues::new(sets.filter(|set| set.cells().len() == longest).map(|set| set.cells().to_vec())))
    }
}

impl Variant for SameValues {
    fn name(&self) -> &'static str {
        "same-values"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let is_even = self.0.iter().all(|group| !group.is_empty() && group.len() == self.0[0].len());
        require(geometry, self.0.len() > 1 && is_even, "it needs two groups or more, with as many cells each")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let sorted = |group: &Vec<Cell>| {
            let mut digits = values(solution, group);
            digits.sort_unstable();
            digits
        };
        self.0.iter().all(|group| sorted(group) == sorted(&self.0[0]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, len) = (parts.geometry(), self.0[0].len());
        let most = if self.0.iter().any(|group| parts.all_see(group)) { 1 } else { len as i64 };
        let words = format!(
            "The groups from {} hold the same digits",
            list(self.0.iter().map(|group| group[0]), "and")
        );
        parts.add(&self.0.concat(), words, |model, vars| {
            if len == 1 {
                return vars.windows(2).for_each(|pair| model.post(pair[0].eq(pair[1])));
            }
            let counts: Vec<_> = geometry.numbers().map(|digit| (digit, model.int_var(0..=most))).collect();
            model.post(LinearExpr::sum(counts.iter().map(|&(_, count)| count)).eq(len as i64));
            vars.chunks(len).for_each(|group| model.post(Cardinality::new(group, counts.iter().copied())));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        if self.0[0].len() == 1 {
            return lettered(sketch, &self.0.concat(), "equal digits");
        }
        let letter = sketch.letter();
        for (number, group) in (1..).zip(&self.0) {
            group.iter().for_each(|&cell| sketch.tag(cell, &format!("{letter}{number}")));
        }
        sketch.note(format!("{letter}1 to {letter}{} hold the same digits", self.0.len()));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("SameValues", &[&self.0.len()], &self.0.concat());
    }
}

impl Variant for SameDigitsThroughout {
    fn name(&self) -> &'static str {
        "same-digits-throughout"
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        Self::on(solution.geometry()).is_none_or(|same| same.holds(puzzle, solution))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        Self::on(parts.geometry()).iter().for_each(|same| same.post(parts));
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("all rows, columns and regions use the same digits");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("RegionSameValues", &[], &[]);
    }
}

pub(super) const TERMS: Terms = &[
    ("SameValues", |term, puzzle| {
        let (count, cells): (usize, _) = (term.value()?, term.cells()?);
        require(
            puzzle.geometry(),
            count > 0 && cells.len().is_multiple_of(count),
            "its cells do not make that many groups",
        )?;
        puzzle.with_variant(SameValues::new(cells.chunks(cells.len() / count).map(<[_]>::to_vec)))
    }),
    ("RegionSameValues", |_, puzzle| puzzle.with_variant(SameDigitsThroughout)),
];
