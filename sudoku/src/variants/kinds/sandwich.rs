use super::lunchbox::{filling, post_filling};
use super::margin::Margin;
use super::shared::*;

/// The automata of a whole grid grow with the fifth power of its size.
const MAX_SIZE: usize = 25;

/// In a row or column, the digits between the lowest and the highest add up to the clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sandwich {
    pub(crate) is_row: bool,
    pub(crate) line: usize,
    pub(crate) total: u32,
}

impl Sandwich {
    /// The clue of a row, counted from 0.
    pub fn row(row: usize, total: u32) -> Self {
        Self { is_row: true, line: row, total }
    }

    /// The clue of a column, counted from 0.
    pub fn column(column: usize, total: u32) -> Self {
        Self { is_row: false, line: column, total }
    }

    /// Whether it is the clue of a row, and not of a column.
    pub fn is_row(&self) -> bool {
        self.is_row
    }

    /// Its row or column, counted from 0.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The clue.
    pub fn total(&self) -> u32 {
        self.total
    }

    fn margin(self) -> Margin {
        if self.is_row { Margin::Left(self.line) } else { Margin::Top(self.line) }
    }
}

impl Variant for Sandwich {
    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let lines = if self.is_row { geometry.rows() } else { geometry.columns() };
        require(geometry, self.line < lines, "the sandwich's line is outside the grid")?;
        require(
            geometry,
            geometry.size() <= MAX_SIZE,
            &format!("sandwiches need a grid of at most {MAX_SIZE} rows"),
        )?;
        self.margin().fit(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        filling(&values(solution, &self.margin().cells(solution.geometry()))) == i64::from(self.total)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, total, kind) =
            (parts.geometry(), self.total, if self.is_row { "row" } else { "column" });
        let words = format!(
            "In {kind} {}, the digits between the lowest and the highest add up to {total}",
            self.line + 1
        );
        parts.add(&self.margin().cells(geometry), words, |model, vars| {
            post_filling(model, vars, geometry, total.into())
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin().spot(sketch);
        sketch.text(spot, 0.45, self.total);
        sketch.note(
            "A plain number outside is the sum of the digits between the lowest and the highest in its line",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        let line =
            format!("{}{}", if self.is_row { 'R' } else { 'C' }, crate::variants::form::line_name(self.line));
        form.term("Sandwich", &[&self.total, &line], &[]);
        self.margin().entry(form, "sandwichsum", self.total);
    }
}

pub(super) const TERMS: Terms = &[("Sandwich", |term, puzzle| {
    let (total, (is_row, line, _)) = (term.value()?, Margin::ends(term)?[0].split());
    puzzle.with_variant(Sandwich { is_row, line, total })
})];
