use super::EqualSums;
use super::shared::*;

on_cells! {
    /// The borders of boxes or regions cut a line into stretches, which all have the same sum.
    /// In a grid with neither, those of the rows do.
    RegionSumLine,
    /// The line through these cells. One that ends where it starts is a loop.
    new
}

fn region(geometry: &Geometry, cell: Cell) -> Option<usize> {
    let of = |kind| geometry.sets().position(|set| set.kind() == kind && set.contains(cell));
    of(HouseKind::Box).or_else(|| of(HouseKind::Region))
}

/// A term knows no loops, and takes all cells outside the regions for one more.
fn plain_stretches(cells: &[Cell], geometry: &Geometry) -> Vec<Vec<Cell>> {
    cells.chunk_by(|&a, &b| region(geometry, a) == region(geometry, b)).map(<[_]>::to_vec).collect()
}

impl RegionSumLine {
    pub(crate) fn stretches(&self, geometry: &Geometry) -> Vec<Vec<Cell>> {
        let region = |cell: Cell| region(geometry, cell).ok_or(cell.row());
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
        parts.add(&stretches.concat(), words, |model, vars| {
            post_equal_sums(model, vars, stretches.iter().map(Vec::len))
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(
            &self.0,
            Stroke::Dashed,
            0x8fd6ff,
            "This line has the same sum in each region that it crosses",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        let (geometry, stretches) = (form.geometry(), self.stretches(form.geometry()));
        let has_boxes_of_terms =
            geometry.box_shape().is_none() || crate::variants::box_size(geometry).is_some();
        if geometry.is_square() && has_boxes_of_terms && stretches == plain_stretches(&self.0, geometry) {
            form.line("RegionSumLine", &[], &self.0);
        } else if stretches.len() > 1 {
            EqualSums::new(stretches).save(form);
        }
        form.no_more_terms();
        form.line_entry("regionsumline", &self.0);
    }
}

pub(super) const TERMS: Terms = &[("RegionSumLine", |term, puzzle| {
    let line = RegionSumLine::new(term.cells()?);
    match plain_stretches(&line.0, puzzle.geometry()) {
        stretches if stretches == line.stretches(puzzle.geometry()) => puzzle.with_variant(line),
        stretches if stretches.len() > 1 => puzzle.with_variant(EqualSums::new(stretches)),
        _ => Ok(puzzle),
    }
})];
