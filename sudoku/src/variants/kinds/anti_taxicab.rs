use arcwise::constraints::Clause;

use super::shared::*;

/// No digit stands again as many steps along rows and columns away as it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AntiTaxicab;

/// Each two cells that a digit could keep apart, with that digit.
fn spans(geometry: &Geometry) -> impl Iterator<Item = ([Cell; 2], i64)> {
    let pairs =
        geometry.cells().iter().flat_map(|&b| geometry.cells()[..b.index()].iter().map(move |&a| [a, b]));
    let steps = |[a, b]: [Cell; 2]| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    pairs.filter(move |&pair| steps(pair) <= geometry.size()).map(move |pair| (pair, steps(pair) as i64))
}

impl Variant for AntiTaxicab {
    fn name(&self) -> &'static str {
        "anti-taxicab"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, *geometry.numbers().start() == 1, "it needs digits from 1")
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        spans(solution.geometry()).all(|(pair, steps)| values(solution, &pair) != [steps; 2])
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        for (pair, steps) in spans(geometry).filter(|&([a, b], _)| !geometry.sees(a, b)) {
            parts.add(&pair, format_args!("No two {steps}s are {steps} steps apart"), |model, vars| {
                model.post(Clause::new(vars.iter().map(|var| var.is_not(steps))));
            });
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("No digit stands again as many steps away as it says, along rows and columns");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("AntiTaxicab", &[], &[]);
    }
}

pub(super) const TERMS: Terms = &[("AntiTaxicab", |_, puzzle| puzzle.with_variant(AntiTaxicab))];
