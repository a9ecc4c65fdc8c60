use arcwise::constraints::Regular;

use super::shared::*;

/// The automaton of a loop has the square of its total in states.
const MAX_TOTAL: u32 = 200;

/// A line falls into stretches that each add up to its total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SumLine {
    cells: Vec<Cell>,
    total: u32,
}

impl SumLine {
    /// The line through `cells`. One that ends where it starts is a loop.
    pub fn new(cells: impl IntoIterator<Item = Cell>, total: u32) -> Self {
        Self { cells: cells.into_iter().collect(), total }
    }

    /// Its cells, each loop's first only once, and whether it is a loop.
    fn course(&self) -> (&[Cell], bool) {
        match &self.cells[..] {
            [first, _, .., last] if first == last => (&self.cells[1..], true),
            cells => (cells, false),
        }
    }

    /// A state is the sum that the first stretch began with, and the sum of the current one.
    fn automaton(&self, vars: &[IntVar], geometry: &Geometry, is_loop: bool) -> Regular {
        let (total, mut transitions) = (self.total as usize, Vec::new());
        let starts = 0..if is_loop { total } else { 1 };
        for (start, sum) in starts.clone().flat_map(|start| (0..total).map(move |sum| (start, sum))) {
            for digit in geometry.numbers().filter(|&digit| sum + digit as usize <= total) {
                let to = start * total + (sum + digit as usize) % total;
                transitions.push((start * total + sum, digit, to));
                transitions.extend((sum == start).then_some((total * total, digit, to)));
            }
        }
        Regular::new(vars, total * total, transitions, starts.map(|start| start * total + start))
    }
}

impl Variant for SumLine {
    fn name(&self) -> &'static str {
        "sum-line"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(geometry, !self.cells.is_empty(), "it needs a cell")?;
        require(
            geometry,
            (1..=MAX_TOTAL).contains(&self.total),
            &format!("its total is from 1 to {MAX_TOTAL}"),
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let ((cells, is_loop), total) = (self.course(), i64::from(self.total));
        let mut digits = values(solution, cells);
        (0..if is_loop { digits.len() } else { 1 }).any(|turn| {
            digits.rotate_left(turn.min(1));
            digits.iter().try_fold(0, |sum, digit| (sum + digit <= total).then_some((sum + digit) % total))
                == Some(0)
        })
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, (cells, is_loop), total) = (parts.geometry(), self.course(), i64::from(self.total));
        let words = format!("The line from {} falls into stretches that add up to {total}", self.cells[0]);
        parts.add(cells, words, |model, vars| {
            model.post(self.automaton(vars, geometry, is_loop));
            let stretches = model.int_var(0..=vars.len() as i64 * geometry.numbers().end() / total);
            model.post(LinearExpr::sum(vars).eq(stretches * total));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.keyed_line(
            &self.cells,
            Stroke::Pierced,
            0xa8bc88,
            "This line falls into stretches that each add up to the number at its start",
        );
        sketch.tag(self.cells[0], &self.total.to_string());
    }

    fn save(&self, form: &mut Form<'_>) {
        let (cells, is_loop) = self.course();
        form.term("SumLine", &[&self.total], &self.cells[..cells.len()]);
        form.more(if is_loop { "~LOOP" } else { "" }, &[]);
    }
}

pub(super) const TERMS: Terms = &[("SumLine", |term, puzzle| {
    let (total, is_loop) = (term.value()?, term.arguments.last() == Some(&"LOOP"));
    term.arguments = &term.arguments[..term.arguments.len() - usize::from(is_loop)];
    let mut cells = term.cells()?;
    if !is_loop && cells.len() > 2 && cells.first() == cells.last() {
        return Err(VariantError::new("it ends where it starts, but is not marked as a LOOP"));
    }
    cells.extend(cells.first().copied().filter(|_| is_loop && cells.len() > 1));
    puzzle.with_variant(SumLine::new(cells, total))
})];
