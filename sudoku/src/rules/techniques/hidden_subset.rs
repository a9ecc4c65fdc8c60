use std::ops::ControlFlow;

use super::tight_sets::for_each_tight;
use crate::grid::{DigitSet, Geometry};
use crate::rules::{Board, Difficulty, Findings, Places, Technique, ones};

/// Where `n` digits have `n` places in a house between them, those cells lose all other digits.
#[derive(Clone, Copy, Debug)]
pub struct HiddenSubset {
    name: &'static str,
    size: u32,
}

impl HiddenSubset {
    /// Two digits.
    pub const PAIR: Self = Self { name: "hidden-pair", size: 2 };
    /// Three digits.
    pub const TRIPLE: Self = Self { name: "hidden-triple", size: 3 };
    /// Four digits.
    pub const QUAD: Self = Self { name: "hidden-quad", size: 4 };
}

impl Technique for HiddenSubset {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("subsets")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated([34, 40, 54][self.size as usize - 2])
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for house in board.changed_houses() {
            let cells = board.cells(house);
            let mut places_of = [0; Geometry::MAX_SIZE];
            for (place, &cell) in cells.iter().enumerate() {
                ones(board.candidates(cell).bits()).for_each(|digit| places_of[digit] |= 1 << place);
            }
            for_each_tight(&places_of[..cells.len()], self.size, |digits, places| {
                let (digits, places) = (DigitSet::from_bits(digits), Places::from_bits(places));
                let others = board.geometry().digits() - digits;
                found.eliminate(places.iter().map(|place| (cells[place], others)), |proof| {
                    proof.house_holds(house, digits, places);
                    proof.say(|words| {
                        let (digits, places) = (words.digits(digits), words.places(house, places));
                        let house = words.house(house);
                        format!("The only places for {digits} in {house} are {places}, which they must fill")
                    });
                })
            })?;
        }
        ControlFlow::Continue(())
    }
}
