//! Clues, placed digits and pencil marks.

use super::outline::center;
use super::scene::{Color, Layer, Point, Scene, Text};
use super::variants::has_labels;
use crate::grid::{Cell, Digit, Puzzle};
use crate::rules::Board;

/// The share of a cell's width that its pencil marks take, and how far they are moved down.
const MARKS: (f32, f32) = (0.88, 0.0);
/// The same where they must keep clear of cages and their totals.
const CAGED_MARKS: (f32, f32) = (0.63, 0.1);

/// Writes the digits of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    puzzle: &'a Puzzle,
    /// How many pencil marks stand side by side.
    across: usize,
    width: f32,
    drop: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let (width, drop) = if has_labels(puzzle) { CAGED_MARKS } else { MARKS };
        Self { puzzle, across: (puzzle.geometry().size() - 1).isqrt() + 1, width, drop }
    }

    /// A digit that fills its cell.
    pub(super) fn large(self, cell: Cell, digit: Digit) -> Text {
        Text::new(self.puzzle.alphabet().symbol(digit), center(cell), 0.66).within(0.66)
    }

    /// A pencil mark.
    pub(super) fn small(self, cell: Cell, digit: Digit) -> Text {
        let size = self.spacing().min(0.34) * 0.84;
        Text::new(self.puzzle.alphabet().symbol(digit), self.spot(cell, digit), size).within(size * 0.95)
    }

    /// Where a pencil mark stands: each digit has its own place in a cell.
    pub(super) fn spot(self, cell: Cell, digit: Digit) -> Point {
        let down = self.puzzle.geometry().size().div_ceil(self.across);
        let offset = |place: usize, places: usize| (place as f32 + 0.5) / places as f32 - 0.5;
        let (column, row) = (digit.index() % self.across, digit.index() / self.across);
        center(cell)
            + Point::new(offset(column, self.across), offset(row, down)) * self.width
            + Point::new(0.0, self.drop)
    }

    /// The distance between neighbouring pencil marks.
    pub(super) fn spacing(self) -> f32 {
        self.width / self.across as f32
    }

    /// The clues, which are bold where there may be other digits to tell them from.
    pub(super) fn clues(self, scene: &mut Scene, is_bold: bool) {
        for (cell, digit) in self.puzzle.clues() {
            scene.text(Layer::Digits, self.large(cell, digit).bold(is_bold));
        }
    }

    /// The clues, the digits placed since, and those pencil marks that `shows` accepts.
    pub(super) fn board(self, scene: &mut Scene, board: &Board, shows: impl Fn(Cell, Digit) -> bool) {
        self.clues(scene, true);
        for &cell in board.geometry().cells().iter().filter(|&&cell| self.puzzle.clue(cell).is_none()) {
            if let Some(digit) = board.placed(cell).single() {
                scene.text(Layer::Digits, self.large(cell, digit).color(Color::GREY));
                continue;
            }
            for digit in board.candidates(cell).iter().filter(|&digit| shows(cell, digit)) {
                scene.text(Layer::Digits, self.small(cell, digit).color(Color::GREY));
            }
        }
    }
}
