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
        let rank = sketch.rank("modular", self.modulus);
        let rule = match self.cells.first().filter(|_| rank > 0) {
            None => format!(
                "Any {0} successive cells on this line leave different remainders when divided by {0}",
                self.modulus
            ),
            Some(&first) => {
                sketch.tag(first, &self.modulus.to_string());
                "If this line starts with a small number, that is its divisor and its run of cells".into()
            }
        };
        sketch.keyed_line(
            &self.cells,
            Stroke::Broken,
            [0x5fc0b8, 0xc9b94c, 0xb5a28c, 0x9fb0d8][rank % 4],
            rule,
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("Modular", &[&self.modulus], &self.cells);
    }
}

pub(super) const TERMS: Terms = &[("Modular", |term, puzzle| {
    let number = term.value()?;
    puzzle.with_variant(ModularLine::new(term.cells()?, number))
})];
