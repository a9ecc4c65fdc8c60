//! One digit's places along parallel lines, which plain and finned fish share.

use crate::grid::{Cell, Digit, Geometry};
use crate::rules::{Board, Places, Proof, Words, ones};

/// The rows or the columns as base lines, with the others as cover lines. A line is a number from 0.
pub(super) struct Lines<'a> {
    board: &'a Board,
    pub(super) digit: Digit,
    /// The houses of the first base line and the first cover line.
    first_base: usize,
    first_cover: usize,
    places: [u64; Geometry::MAX_SIZE],
}

impl<'a> Lines<'a> {
    /// Each digit by rows and by columns, in each square of the grid.
    pub(super) fn all(board: &'a Board) -> impl Iterator<Item = Self> {
        let (size, open) = (board.geometry().size(), board.open_digits());
        let squares = board.geometry().squares().iter();
        squares.flat_map(move |&first| open.iter().map(move |digit| (first, digit))).flat_map(
            move |(first, digit)| {
                let (mut rows, mut columns) = ([0; Geometry::MAX_SIZE], [0; Geometry::MAX_SIZE]);
                for (row, places) in rows[..size].iter_mut().enumerate() {
                    *places = board.places(first + row, digit).bits();
                    ones(*places).for_each(|column| columns[column] |= 1 << row);
                }
                [(first, first + size, rows), (first + size, first, columns)].map(
                    |(first_base, first_cover, places)| Self {
                        board,
                        digit,
                        first_base,
                        first_cover,
                        places,
                    },
                )
            },
        )
    }

    /// For each base line, the cover lines in which it has the digit.
    pub(super) fn places(&self) -> &[u64] {
        &self.places[..self.board.geometry().size()]
    }

    pub(super) fn cell(&self, base: usize, cover: usize) -> Cell {
        self.board.cells(self.first_base + base)[cover]
    }

    /// The digit's places in any of `bases` and any of `covers`.
    pub(super) fn cells(&self, bases: u64, covers: u64) -> impl Iterator<Item = Cell> + Clone {
        let bases = ones(bases & ((1 << self.places().len()) - 1));
        bases.flat_map(move |base| ones(self.places[base] & covers).map(move |cover| self.cell(base, cover)))
    }

    pub(super) fn prove(&self, proof: &mut Proof, bases: u64, covers: u64) {
        for base in ones(bases) {
            proof.house_holds(
                self.first_base + base,
                self.digit.into(),
                Places::from_bits(self.places[base]),
            );
        }
        ones(covers).for_each(|cover| proof.cover(self.first_cover + cover));
    }

    /// `In rows 1 and 5, every place for 3 lies in columns 2 and 7`.
    pub(super) fn describe(&self, words: &Words, bases: u64, covers: u64) -> String {
        let bases = words.lines(ones(bases).map(|base| self.first_base + base));
        let covers = words.lines(ones(covers).map(|cover| self.first_cover + cover));
        format!("In {bases}, every place for {} lies in {covers}", words.digit(self.digit))
    }
}
