use super::shared::*;

/// A killer cage: its digits differ, and add up to its total if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cage {
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: Option<u32>,
}

impl Cage {
    /// A cage with a total.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: u32) -> Self {
        Self { total: Some(total), ..Self::without_total(cells) }
    }

    /// A cage that only forbids repeats.
    pub fn without_total(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { cells, total: None }
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its total, if it has one.
    pub fn total(&self) -> Option<u32> {
        self.total
    }
}

impl Variant for Cage {
    fn name(&self) -> &'static str {
        "killer-cage"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_cells(geometry, &self.cells)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        all_differ(solution, &self.cells)
            && self.total.is_none_or(|sum| total(solution, &self.cells) == i64::from(sum))
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let words = format!("The cage of {} holds different digits", list(&self.cells, "and"));
        match self.total {
            Some(total) if self.cells.len() == 1 => {
                parts.sum(
                    &self.cells,
                    total.into(),
                    format_args!("The cage of {} alone has the total {total}", self.cells[0]),
                );
            }
            Some(total) => {
                parts.distinct_sum(&self.cells, total.into(), format_args!("{words} that add up to {total}"))
            }
            None => parts.distinct(&self.cells, words),
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.cage(&self.cells, self.total.map(|total| total.to_string()).unwrap_or_default());
        sketch.note("The digits in a cage differ, and add up to the number in its corner");
    }

    fn save(&self, form: &mut Form<'_>) {
        match self.total {
            _ if self.cells.is_empty() => form.no_more_terms(),
            // A cage of 0 would have no total.
            Some(0) => {
                form.term("Cage", &[&0], &self.cells);
                form.term("Sum", &[&0], &self.cells);
                return;
            }
            total => form.term("Cage", &[&total.unwrap_or(0)], &self.cells),
        }
        form.area_entry("killercage", &self.cells, self.total);
    }
}

/// A cell that is listed twice counts twice in the total.
fn read(term: &mut Term<'_>, puzzle: Puzzle) -> Added {
    let (total, cells): (u32, _) = (term.value()?, term.cells()?);
    let mut cage = Cage::without_total(cells.clone());
    cage.cells.dedup();
    match total {
        0 => puzzle.with_variant(cage),
        _ if cage.cells.len() == cells.len() => puzzle.with_variant(Cage::new(cells, total)),
        _ => puzzle.with_variant(cage)?.with_variant(super::Sum::new(cells, total.into())),
    }
}

pub(super) const TERMS: Terms = &[("Cage", read)];
