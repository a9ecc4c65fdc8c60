use arcwise::constraints::{AllDifferent, When};

use super::shared::*;
use crate::grid::House;

/// In a grid with the digits from 0 to its size, each row, column and region has a 0 in the place of
/// another digit. No two of one kind lack the same, and nor do those that meet at a 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Doppelganger;

fn sets(geometry: &Geometry) -> Vec<&House> {
    use HouseKind::{Box, Column, Region, Row};
    let is_tile = |set: &&House| {
        matches!(set.kind(), Row | Column | Box | Region) && set.cells().len() == geometry.rows()
    };
    geometry.sets().filter(is_tile).collect()
}

impl Variant for Doppelganger {
    fn name(&self) -> &'static str {
        "doppelganger"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let is_square = geometry.rows() == geometry.columns() && geometry.has_lines() && !geometry.has_gaps();
        require(
            geometry,
            is_square && geometry.numbers() == (0..=geometry.rows() as i64),
            "it needs a square with the digits from 0 to its size",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let (geometry, sets) = (solution.geometry(), sets(solution.geometry()));
        let lacking = |set: &House| geometry.numbers().sum::<i64>() - total(solution, set.cells());
        let meet_at_zero = |a: &House, b: &House| {
            a.cells().iter().any(|&cell| b.contains(cell) && value(solution, cell) == 0)
        };
        sets.iter().enumerate().all(|(at, set)| {
            let mut rivals =
                sets[..at].iter().filter(|other| other.kind() == set.kind() || meet_at_zero(set, other));
            lacking(set) > 0 && rivals.all(|other| lacking(other) != lacking(set))
        })
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, sets) = (parts.geometry(), sets(parts.geometry()));
        for set in &sets {
            parts.add(set.cells(), format_args!("There is a 0 in {set}"), |model, vars| {
                model.post(arcwise::constraints::Clause::new(vars.iter().map(|var| var.is(0))));
            });
        }
        let words = "No two rows, columns or regions lack the same digit, and nor do those that meet at a 0";
        parts.add(geometry.cells(), words, |model, grid| {
            let lacking = model.int_vars(sets.len(), 1..=geometry.rows() as i64);
            let of = |test: &dyn Fn(&House) -> bool| {
                Vec::from_iter(sets.iter().zip(&lacking).filter(|(set, _)| test(set)).map(|(_, &var)| var))
            };
            for (set, &own) in sets.iter().zip(&lacking) {
                model.post(AllDifferent::new(set.cells().iter().map(|cell| grid[cell.index()]).chain([own])));
            }
            for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box, HouseKind::Region] {
                model.post(AllDifferent::new(of(&|set| set.kind() == kind)));
            }
            for &cell in geometry.cells() {
                let met = of(&|set| set.contains(cell));
                for (a, &b) in (0..met.len()).flat_map(|at| met[..at].iter().zip(std::iter::repeat(&met[at])))
                {
                    model.post(When::new([grid[cell.index()].is(0)], a.ne(b)));
                }
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note("Each row, column and region has a 0 for another digit. No two of a kind lack the same, nor do those that meet at a 0");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("Doppelganger", &[], &[]);
    }
}

pub(super) const TERMS: Terms = &[("Doppelganger", |_, puzzle| puzzle.with_variant(Doppelganger))];
