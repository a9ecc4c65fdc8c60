use crate::grid::{Cell, Digit};
use crate::rules::{Board, Proof, Statement, Words};

/// The only two places of a digit in a house.
#[derive(Clone, Copy)]
pub(super) struct Conjugate {
    pub(super) house: usize,
    pub(super) digit: Digit,
    pub(super) cells: [Cell; 2],
}

impl Conjugate {
    /// Each such pair of open cells once, under the first house that has it.
    pub(super) fn all(board: &Board, digit: Digit) -> Vec<Self> {
        let mut pairs: Vec<Self> = Vec::new();
        for house in 0..board.geometry().houses().len() {
            let cells =
                board.places(house, digit).pair().map(|pair| pair.map(|place| board.cells(house)[place]));
            if let Some(cells) = cells
                && cells.iter().all(|&cell| board.is_open(cell))
                && pairs.iter().all(|pair| pair.cells != cells)
            {
                pairs.push(Self { house, digit, cells });
            }
        }
        pairs
    }

    pub(super) fn both_ways(self) -> [Self; 2] {
        [self, Self { cells: [self.cells[1], self.cells[0]], ..self }]
    }

    /// If its first cell does not hold the digit, the second does.
    pub(super) fn prove(self, board: &Board, proof: &mut Proof) {
        proof.house_holds(self.house, self.digit.into(), board.places(self.house, self.digit));
        proof.link(Statement::off(self.cells[0], self.digit), Statement::on(self.cells[1], self.digit));
    }

    /// `row 3 has 5 in r3c1 or r3c7`.
    pub(super) fn describe(self, words: &Words) -> String {
        format!(
            "{} has its {} in {}",
            words.house(self.house),
            words.digit(self.digit),
            words.any_cell(self.cells)
        )
    }
}
