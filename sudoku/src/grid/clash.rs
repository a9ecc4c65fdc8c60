use std::fmt;

use super::{Cell, Digit, House, Puzzle};

/// Two equal clues in one house. It displays as `two 5s in row 3 (r3c1, r3c7)`.
#[derive(Clone, Copy, Debug)]
pub struct Clash<'a> {
    puzzle: &'a Puzzle,
    house: &'a House,
    digit: Digit,
    cells: [Cell; 2],
}

impl<'a> Clash<'a> {
    pub(super) fn find(puzzle: &'a Puzzle) -> Option<Self> {
        puzzle.geometry().sets().find_map(|house| {
            house.cells().iter().enumerate().find_map(|(i, &second)| {
                let digit = puzzle.clue(second)?;
                let &first = house.cells()[..i].iter().find(|&&cell| puzzle.clue(cell) == Some(digit))?;
                Some(Self { puzzle, house, digit, cells: [first, second] })
            })
        })
    }

    /// The house that holds the digit twice.
    pub fn house(&self) -> &'a House {
        self.house
    }

    /// The repeated digit.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The two clues' cells.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }
}

impl fmt::Display for Clash<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = self.puzzle.alphabet().symbol(self.digit);
        write!(f, "two {symbol}s in {} ({}, {})", self.house, self.cells[0], self.cells[1])
    }
}
