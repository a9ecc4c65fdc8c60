use arcwise::IntSet;
use arcwise::constraints::Cardinality;

use super::shared::*;

on_cells! {
    /// A digit in a circle says how many circles hold that digit.
    CountingCircles,
    /// All the circles.
    new
}

impl CountingCircles {
    /// How many houses it takes to cover the circles, at most. No digit can be in more of them.
    fn most_alike(&self, geometry: &Geometry) -> i64 {
        let (mut left, mut count) = (self.0.clone(), 0);
        let inside =
            |set: &crate::grid::House, left: &[Cell]| left.iter().filter(|&&cell| set.contains(cell)).count();
        while let Some(fullest) =
            geometry.sets().max_by_key(|set| inside(set, &left)).filter(|set| inside(set, &left) > 1)
        {
            left.retain(|&cell| !fullest.contains(cell));
            count += 1;
        }
        count + left.len() as i64
    }
}

impl Variant for CountingCircles {
    fn name(&self) -> &'static str {
        "counting-circles"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_area(geometry, &self.0)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let digits = values(solution, &self.0);
        digits.iter().all(|&digit| digits.iter().filter(|&&own| own == digit).count() as i64 == digit)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        parts.add(&self.0, "A digit in a circle says how many circles hold it", |model, vars| {
            let most = self.most_alike(geometry);
            let count =
                |digit| (digit, model.int_var(IntSet::from_iter([0, if digit <= most { digit } else { 0 }])));
            let counts: Vec<_> = geometry.numbers().map(count).collect();
            model.post(LinearExpr::sum(counts.iter().map(|&(_, count)| count)).eq(vars.len() as i64));
            model.post(Cardinality::new(vars, counts));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        for center in Sketch::path(&self.0) {
            sketch.disc(center, 0.42, 0x5b8fd6);
            sketch.disc(center, 0.37, 0xe8f0fb);
        }
        sketch.note("a digit in a blue circle says how many of them hold it");
        if sketch.turn("circles") > 0 {
            lettered(sketch, &self.0, "circles that count apart");
        }
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("CountingCircles", &[], &self.0);
    }
}

pub(super) const TERMS: Terms =
    &[("CountingCircles", |term, puzzle| puzzle.with_variant(CountingCircles::new(term.cells()?)))];
