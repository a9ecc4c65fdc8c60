use super::shared::*;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A cell is above, or below, each that shares an edge with it, unless that is marked likewise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fortress {
    /// It is below them.
    Minimum(Cell),
    /// It is above them.
    Maximum(Cell),
}

impl Fortress {
    fn cell(self) -> Cell {
        let (Self::Minimum(cell) | Self::Maximum(cell)) = self;
        cell
    }

    /// The comparisons that it makes, each with the lower cell first.
    fn comparisons(self, puzzle: &Puzzle) -> impl Iterator<Item = [Cell; 2]> {
        let neighbours =
            SIDES.into_iter().filter_map(move |side| moved(puzzle.geometry(), self.cell(), side));
        neighbours.filter_map(move |other| {
            let (twin, pair) = match self {
                Self::Minimum(cell) => (Self::Minimum(other), [cell, other]),
                Self::Maximum(cell) => (Self::Maximum(other), [other, cell]),
            };
            puzzle.variants_of::<Self>().all(|&marked| marked != twin).then_some(pair)
        })
    }
}

impl Variant for Fortress {
    fn name(&self) -> &'static str {
        match self {
            Self::Minimum(_) => "minimum",
            Self::Maximum(_) => "maximum",
        }
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_cells(geometry, &[self.cell()])
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        self.comparisons(puzzle).all(|[low, high]| solution.digit(low) < solution.digit(high))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("The cell {} is the {} among its unmarked neighbours", self.cell(), self.name());
        self.comparisons(parts.puzzle()).for_each(|pair| parts.pair(pair, &words, |low, high| low < high));
    }

    /// A chevron on each side points at the lower cell.
    fn draw(&self, sketch: &mut Sketch) {
        let [x, y] = Sketch::center(&[self.cell()]);
        let (base, tip) = if matches!(self, Self::Maximum(_)) { (0.36, 0.44) } else { (0.44, 0.36) };
        sketch.square([x, y], 1.0, 0xe0e0e0);
        for (down, across) in SIDES.map(|(down, across)| (down as f32, across as f32)) {
            let point =
                |out: f32, aside: f32| [x + across * out + down * aside, y + down * out + across * aside];
            sketch.line_in(
                Tier::Sign,
                [point(base, -0.1), point(tip, 0.0), point(base, 0.1)],
                0.025,
                0x333333,
            );
        }
        sketch.note("Each small arrowhead in a shaded cell points to the lower digit");
    }

    fn save(&self, form: &mut Form<'_>) {
        form.no_more_terms();
        self.comparisons(form.puzzle()).for_each(|[low, high]| form.term("GreaterThan", &[], &[high, low]));
        form.cell_entry(self.name(), self.cell());
    }
}
