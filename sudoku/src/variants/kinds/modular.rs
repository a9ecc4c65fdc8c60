use super::shared::*;

/// Any few cells in a row on a line leave different remainders, one for each cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModularLine {
    cells: Vec<Cell>,
    modulus: u8,
}

impl ModularLine {
    /// The line on which each `modulus` cells in a row, usually 3, differ modulo that.
    pub fn new(cells: impl IntoIterator<Item = Cell>, modulus: u8) -> Self {
        Self { cells: cells.into_iter().collect(), modulus }
    }
}

impl Variant for ModularLine {
    fn name(&self) -> &'static str {
        "modular-line"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, self.modulus > 1, "the modulus is at least 2")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let rests: Vec<_> =
            values(solution, &self.cells).iter().map(|digit| digit % i64::from(self.modulus)).collect();
        (0..rests.len())
            .all(|at| !rests[(at + 1).saturating_sub(self.modulus.into())..at].contains(&rests[at]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (Some(first), modulus) = (self.cells.first(), self.modulus) else { return };
        let words = format!(
            "Each {modulus} cells of the modular line from {first} leave different remainders by {modulus}"
        );
        parts.add(&self.cells, words, |model, vars| {
            post_cycle(model, vars, modulus.into(), |digit| digit % i64::from(modulus))
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let (color, name) = [(0x7fd0c8, "teal"), (0xd9c95c, "mustard"), (0xb5a28c, "taupe")]
            [sketch.rank("modular", self.modulus) % 3];
        coloured_line(sketch, &self.cells, color, format!("modular lines of {} in {name}", self.modulus));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("Modular", &[&self.modulus], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("Modular", |term, puzzle| {
    let number = term.value()?;
    puzzle.with_variant(ModularLine::new(term.cells()?, number))
})];
