use std::ops::ControlFlow;

use crate::grid::DigitSet;
use crate::rules::{Board, Difficulty, Findings, Technique};

/// The last open cell of a house takes the digit that is missing.
#[derive(Clone, Copy, Debug)]
pub struct FullHouse;

impl Technique for FullHouse {
    fn name(&self) -> &'static str {
        "full-house"
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(10)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for house in board.changed_houses() {
            let cells = board.cells(house);
            let placed = cells.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | board.placed(cell));
            if let Some(digit) = (board.geometry().digits() - placed).single()
                && let Some(&cell) = cells.iter().find(|&&cell| board.is_open(cell))
            {
                found.place(cell, digit, |proof| {
                    proof.house_holds(house, digit.into(), board.places(house, digit));
                    proof.say(|words| {
                        format!(
                            "{cell} is the last open cell of {}, which lacks {}",
                            words.house(house),
                            words.digit(digit)
                        )
                    });
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}
