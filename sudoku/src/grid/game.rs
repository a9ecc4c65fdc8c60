use super::{Cell, Digit, DigitSet, GridError, Puzzle};

/// A puzzle in the middle of play: its clues, and apart from them the player's entries and pencil marks.
///
/// ```
/// use arcwise_sudoku::logic::Explainer;
/// use arcwise_sudoku::{Digit, Game};
///
/// let mut game = Game::new("1.....2..3.....4".parse()?);
/// let cell = game.puzzle().geometry().cells()[1];
/// game.enter(cell, Digit::new(4));
/// assert_eq!(Explainer::new().mistakes(&game)?[0].cell(), cell);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) puzzle: Puzzle,
    entries: Vec<Option<Digit>>,
    marks: Vec<DigitSet>,
}

impl Game {
    /// A game that has yet to begin.
    pub fn new(puzzle: Puzzle) -> Self {
        let cells = puzzle.values().len();
        Self { puzzle, entries: vec![None; cells], marks: vec![DigitSet::EMPTY; cells] }
    }

    /// The game in which the player has written all that `position` has besides the clues. It may leave those out.
    ///
    /// # Errors
    ///
    /// If the position is of another size, or has another digit in the place of a clue.
    pub fn at(puzzle: Puzzle, position: &Puzzle) -> Result<Self, GridError> {
        let (found, expected) = (position.values().len(), puzzle.values().len());
        if found != expected || position.geometry().size() != puzzle.geometry().size() {
            return Err(GridError::CellCount { found, expected });
        }
        let mut game = Self::new(puzzle);
        for (&cell, &own) in game.puzzle.geometry().clone().cells().iter().zip(position.geometry().cells()) {
            if game.puzzle.clue(cell).zip(position.clue(own)).is_some_and(|(clue, digit)| clue != digit) {
                return Err(GridError::ChangedClue(cell));
            } else if position.clue(own).is_some() {
                game.enter(cell, position.clue(own));
            } else if position.candidates(own) != position.geometry().digits() {
                game.mark(cell, position.candidates(own));
            }
        }
        Ok(game)
    }

    /// From a position in which the digits that the player placed are told from the clues.
    pub(crate) fn within(position: &Puzzle, is_entry: impl Fn(usize) -> bool) -> Option<Self> {
        let mut puzzle = position.clone();
        for &cell in position.geometry().cells() {
            puzzle.set_clue(cell, position.clue(cell).filter(|_| !is_entry(cell.index())));
        }
        Self::at(puzzle, position).ok()
    }

    /// The clues and the rules.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The digit that the player has written in a cell.
    pub fn entry(&self, cell: Cell) -> Option<Digit> {
        self.entries[cell.index()]
    }

    /// The player's pencil marks in a cell: all the digits that it is thought to allow, or none.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.marks[cell.index()]
    }

    /// Writes a digit, or rubs it out. A clue stays, and a digit that the grid lacks is not written.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        let fits = |&digit: &Digit| {
            self.puzzle.clue(cell).is_none() && self.puzzle.geometry().digits().contains(digit)
        };
        self.entries[cell.index()] = digit.filter(fits);
    }

    /// Replaces a cell's pencil marks. They count only while it has no digit.
    pub fn mark(&mut self, cell: Cell, digits: DigitSet) {
        self.marks[cell.index()] = digits & self.puzzle.geometry().digits();
    }

    /// The puzzle with the entries as further clues, and with the pencil marks. Hints start from this.
    pub fn position(&self) -> Puzzle {
        let mut position = self.puzzle.clone();
        for &cell in self.puzzle.geometry().cells().iter().filter(|&&cell| self.puzzle.clue(cell).is_none()) {
            match self.entry(cell) {
                None if self.marks(cell).is_empty() => {}
                None => position.restrict(cell, self.marks(cell)),
                entry => position.set_clue(cell, entry),
            }
        }
        position
    }

    /// Whether the player has entered or marked anything.
    pub fn has_begun(&self) -> bool {
        self.entries.iter().any(Option::is_some) || self.marks.iter().any(|marks| !marks.is_empty())
    }
}
