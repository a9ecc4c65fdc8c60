use std::ops::ControlFlow;

use super::tight_sets::for_each_tight;
use crate::grid::{DigitSet, Geometry};
use crate::rules::{Board, Difficulty, Findings, Technique, ones};

/// Where `n` cells of a house have `n` candidates between them, its other cells lose those.
#[derive(Clone, Copy, Debug)]
pub struct NakedSubset {
    name: &'static str,
    size: u32,
}

impl NakedSubset {
    /// Two cells.
    pub const PAIR: Self = Self { name: "naked-pair", size: 2 };
    /// Three cells.
    pub const TRIPLE: Self = Self { name: "naked-triple", size: 3 };
    /// Four cells.
    pub const QUAD: Self = Self { name: "naked-quad", size: 4 };
}

impl Technique for NakedSubset {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("subsets")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated([30, 36, 50][self.size as usize - 2])
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let mut candidates = [0; Geometry::MAX_SIZE];
        for house in board.changed_houses() {
            let cells = board.cells(house);
            candidates.iter_mut().zip(cells).for_each(|(set, &cell)| *set = board.candidates(cell).bits());
            for_each_tight(&candidates[..cells.len()], self.size, |places, digits| {
                let digits = DigitSet::from_bits(digits);
                let others = ones(!places & ((1 << cells.len()) - 1));
                found.eliminate(others.map(|place| (cells[place], digits)), |proof| {
                    ones(places).for_each(|place| proof.cell_holds(cells[place], digits));
                    proof.cover(house);
                    proof.say(|words| {
                        let cells = words.cells(ones(places).map(|place| cells[place]));
                        let (digits, house) = (words.digits(digits), words.house(house));
                        format!(
                            "{cells} have only {digits} between them, and so use those digits up in {house}"
                        )
                    });
                })
            })?;
        }
        ControlFlow::Continue(())
    }
}
