use arcwise::IntSet;
use arcwise::constraints::{Cardinality, Clause};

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

    /// A digit is in the circles of as many rows as it says, and so with columns and boxes.
    /// `vars` has all the cells, and `counts` the number of circles with each digit.
    fn post_by_houses(
        &self,
        model: &mut Model,
        geometry: &Geometry,
        vars: &[IntVar],
        counts: &[(i64, IntVar)],
    ) {
        for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
            let houses: Vec<_> = geometry.houses().iter().filter(|house| house.kind() == kind).collect();
            if houses.len() * geometry.size() != vars.len() {
                continue;
            }
            let circled: Vec<_> = houses.iter().map(|_| model.bool_vars(counts.len())).collect();
            for (house, circled) in houses.iter().zip(&circled) {
                let circles = house.cells().iter().filter(|cell| self.0.contains(cell)).count();
                model.post(LinearExpr::sum(circled).eq(circles as i64));
                for (cell, (&(digit, _), &is_circled)) in house
                    .cells()
                    .iter()
                    .flat_map(|cell| counts.iter().zip(circled).map(move |own| (cell, own)))
                {
                    let follows = if self.0.contains(cell) { is_circled } else { !is_circled };
                    model.post(Clause::new([vars[cell.index()].is_not(digit), follows.into()]));
                }
            }
            for (at, &(_, count)) in counts.iter().enumerate() {
                model.post(LinearExpr::sum(circled.iter().map(|own| own[at])).eq(count));
            }
        }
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
        // With few circles, the houses add nothing.
        let is_crowded = self.0.len() > 2 * geometry.size();
        let cells = if is_crowded { geometry.cells() } else { &self.0 };
        parts.add(cells, "A digit in a circle says how many circles hold it", |model, all| {
            let vars =
                if is_crowded { self.0.iter().map(|cell| all[cell.index()]).collect() } else { all.to_vec() };
            let most = self.most_alike(geometry);
            let count =
                |digit| (digit, model.int_var(IntSet::from_iter([0, if digit <= most { digit } else { 0 }])));
            let counts: Vec<_> = geometry.numbers().map(count).collect();
            model.post(LinearExpr::sum(counts.iter().map(|&(_, count)| count)).eq(vars.len() as i64));
            if is_crowded {
                self.post_by_houses(model, geometry, all, &counts);
            }
            model.post(Cardinality::new(vars, counts));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        for center in Sketch::path(&self.0) {
            sketch.disc_in(Tier::Ring, center, 0.42, 0x5b8fd6);
            sketch.disc_in(Tier::Bulb, center, 0.37, 0xe8f0fb);
        }
        sketch.note("A digit in a tinted circle says how many of them hold it");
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
