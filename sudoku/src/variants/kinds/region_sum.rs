use arcwise::LinearExpr;

use super::shared::*;

on_cells! {
    /// The borders of boxes or regions cut a line into stretches, which all have the same sum.
    /// In a grid with neither, those of the rows do.
    RegionSumLine,
    /// The line through these cells. One that ends where it starts is a loop.
    new
}

impl RegionSumLine {
    fn stretches(&self, geometry: &Geometry) -> Vec<Vec<Cell>> {
        let region = |cell: Cell| {
            let mut blocks = geometry.houses().iter();
            blocks
                .position(|house| {
                    matches!(house.kind(), HouseKind::Box | HouseKind::Region) && house.contains(cell)
                })
                .ok_or(cell.row())
        };
        let mut stretches: Vec<_> =
            self.0.chunk_by(|&a, &b| region(a) == region(b)).map(<[_]>::to_vec).collect();
        if stretches.len() > 1
            && self.0.first() == self.0.last()
            && let Some(last) = stretches.pop()
        {
            stretches[0].extend(&last[..last.len() - 1]);
        }
        stretches
    }
}

impl Variant for RegionSumLine {
    fn name(&self) -> &'static str {
        "region-sum-line"
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let stretches = self.stretches(solution.geometry());
        stretches.iter().all(|stretch| total(solution, stretch) == total(solution, &stretches[0]))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (Some(first), stretches) = (self.0.first(), self.stretches(parts.geometry())) else { return };
        let words = format!("The line from {first} has the same sum in each region that it crosses");
        parts.add(&stretches.concat(), words, |model, mut vars| {
            let sum = model.define(LinearExpr::sum(&vars[..stretches[0].len()]));
            vars = &vars[stretches[0].len()..];
            for stretch in &stretches[1..] {
                let (own, rest) = vars.split_at(stretch.len());
                model.post(LinearExpr::sum(own).eq(sum));
                vars = rest;
            }
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.line(Sketch::path(&self.0), 0.18, 0x8fd6ff);
        sketch.note("region sums in blue");
    }
}
