use arcwise::IntSet;
use arcwise::constraints::{Clause, Connected, InSet};

use super::jigsaw::pieces;
use super::shared::*;

/// The cells that hold certain digits hang together by their edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConnectedDigits {
    digits: Vec<u8>,
    count: Option<u32>,
}

impl ConnectedDigits {
    /// The cells with any of `digits` form one area, of `count` cells if that is given.
    pub fn new(digits: impl IntoIterator<Item = u8>, count: Option<u32>) -> Self {
        Self { digits: digits.into_iter().collect(), count }
    }

    fn said(&self) -> String {
        let size = self.count.map(|count| format!(" of {count} cells")).unwrap_or_default();
        format!("cells with {} form one area{size}", list(&self.digits, "or"))
    }
}

impl Variant for ConnectedDigits {
    fn name(&self) -> &'static str {
        "connected-digits"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let are_digits = self.digits.iter().all(|&digit| geometry.digit(digit.into()).is_some());
        require(
            geometry,
            are_digits && !self.digits.is_empty() && !geometry.has_gaps(),
            "it needs a rectangle, and some of its digits",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let mut cells = solution.geometry().cells().to_vec();
        cells.retain(|&cell| self.digits.contains(&(value(solution, cell) as u8)));
        self.count.is_none_or(|count| cells.len() == count as usize) && pieces(cells).len() == 1
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        parts.add(geometry.cells(), format_args!("The {}", self.said()), |model, grid| {
            let digits: IntSet = self.digits.iter().map(|&digit| i64::from(digit)).collect();
            let inside: Vec<_> =
                grid.iter().map(|&var| model.reify(InSet::new(var, digits.clone()))).collect();
            model.post(Connected::grid(inside.chunks(geometry.columns()).map(<[_]>::to_vec)));
            model.post(Clause::new(inside.clone()));
            self.count
                .into_iter()
                .for_each(|count| model.post(LinearExpr::sum(&inside).eq(i64::from(count))));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note(format!("the {}", self.said()));
    }

    fn save(&self, form: &mut Form<'_>) {
        let digits: Vec<_> = self.digits.iter().map(u8::to_string).collect();
        form.term("ConnectedValues", &[&"", &digits.join("_")], &[]);
        self.count.into_iter().for_each(|count| form.more(&format!("~{count}"), &[]));
    }
}

pub(super) const TERMS: Terms = &[("ConnectedValues", |term, puzzle| {
    require(puzzle.geometry(), term.word()?.is_empty(), "only the cells of the grid can be connected")?;
    let (digits, count) = (term.values()?, term.word().ok().filter(|count| !count.is_empty()));
    puzzle.with_variant(ConnectedDigits::new(digits, count.map(Term::parse).transpose()?))
})];
