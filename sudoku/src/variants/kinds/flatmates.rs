use arcwise::constraints::Clause;

use super::shared::*;

/// Each middle digit has the lowest just above it or the highest just below: a 5 has a 1 above or a 9 below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DutchFlatmates;

fn middle(geometry: &Geometry) -> i64 {
    geometry.size().div_ceil(2) as i64
}

/// The cells above and below, each with the digit that would do there.
fn mates(geometry: &Geometry, cell: Cell) -> Vec<(Cell, i64)> {
    let mate = |(down, digit)| Some((moved(geometry, cell, (down, 0))?, digit));
    [(-1, 1), (1, geometry.size() as i64)].into_iter().filter_map(mate).collect()
}

impl Variant for DutchFlatmates {
    fn name(&self) -> &'static str {
        "dutch-flatmates"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, *geometry.numbers().start() == 1, "it needs digits from 1")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let geometry = solution.geometry();
        let mut middles = geometry.cells().iter().filter(|&&cell| value(solution, cell) == middle(geometry));
        middles.all(|&cell| mates(geometry, cell).iter().any(|&(mate, digit)| value(solution, mate) == digit))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        let words = format!("Each {} has a 1 above it or a {} below", middle(geometry), geometry.size());
        for &cell in geometry.cells() {
            let (mut cells, digits): (Vec<_>, Vec<_>) = mates(geometry, cell).into_iter().unzip();
            cells.push(cell);
            parts.add(&cells, &words, |model, vars| {
                let mates = vars.iter().zip(&digits).map(|(var, &digit)| var.is(digit));
                model.post(Clause::new(mates.chain([vars[digits.len()].is_not(middle(geometry))])));
            });
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("each middle digit has the lowest above it or the highest below");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("DutchFlatmates", &[], &[]);
    }
}

pub(super) const TERMS: Terms = &[("DutchFlatmates", |_, puzzle| puzzle.with_variant(DutchFlatmates))];
