use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Alphabet, Cell, Clash, Digit, DigitSet, Geometry, GridError, Notes, Values};
use crate::variants::Variants;

/// A grid with clues, and perhaps pencil marks that restrict its other cells, and
/// [variants](crate::variants).
///
/// It parses from any text that holds one puzzle, and displays as its clues on one line.
/// Clues may clash: such a puzzle has no solution. The methods that take a [`Cell`] may
/// panic on one from a grid of another size.
///
/// ```
/// use arcwise_sudoku::Puzzle;
///
/// let puzzle: Puzzle = "1..1............".parse()?;
/// assert_eq!(puzzle.clash().unwrap().to_string(), "two 1s in row 1 (r1c1, r1c4)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) geometry: Geometry,
    pub(crate) variants: Variants,
    pub(crate) notes: Notes,
    values: Values,
    marks: Option<Box<[DigitSet]>>,
    alphabet: Alphabet,
}

impl Puzzle {
    /// An empty grid.
    pub fn new(geometry: Geometry) -> Self {
        let values = Values::from_elem(0, geometry.cells().len());
        Self::from_parts(geometry.alphabet(), geometry, values)
    }

    /// A puzzle from a number per cell in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If there is not one number for each cell, or one is larger than the size.
    pub fn from_values(geometry: Geometry, values: &[u8]) -> Result<Self, GridError> {
        let (size, expected) = (geometry.size(), geometry.cells().len());
        if values.len() != expected {
            return Err(GridError::CellCount { found: values.len(), expected });
        }
        match values.iter().max().map(|&digit| usize::from(digit)) {
            Some(digit) if digit > size => Err(GridError::Digit { digit, size }),
            _ => Ok(Self::from_parts(geometry.alphabet(), geometry, Values::from_slice(values))),
        }
    }

    /// The caller has checked that the values and the alphabet fit the geometry.
    #[inline]
    pub(crate) fn from_parts(alphabet: Alphabet, geometry: Geometry, values: Values) -> Self {
        Self {
            geometry,
            variants: Variants::default(),
            notes: Notes::default(),
            values,
            marks: None,
            alphabet,
        }
    }

    /// Its houses and symbols with nothing but these pencil marks, even if they rule nothing out.
    pub(crate) fn with_only_marks(&self, marks: Vec<DigitSet>) -> Self {
        Self {
            marks: Some(marks.into()),
            alphabet: self.alphabet.clone(),
            ..Self::new(self.geometry.clone())
        }
    }

    /// The same puzzle, written with other symbols.
    ///
    /// # Errors
    ///
    /// If the alphabet has fewer symbols than the grid has digits.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Result<Self, GridError> {
        let expected = self.geometry.size();
        match alphabet.symbols().map(<[u8]>::len) {
            Some(found) if found < expected => Err(GridError::AlphabetLength { found, expected }),
            _ => Ok(Self { alphabet, ..self }),
        }
    }

    /// The same clues and marks under other houses.
    ///
    /// # Errors
    ///
    /// If the sizes differ, or the puzzle has variants.
    pub fn with_geometry(self, geometry: Geometry) -> Result<Self, GridError> {
        let (found, expected) = (self.values.len(), geometry.cells().len());
        if self.has_variants() {
            Err(GridError::HasVariants)
        } else if self.geometry.size() != geometry.size() && found == expected {
            Err(GridError::Layout(format!(
                "the puzzle has {} digits, and the grid {}",
                self.geometry.size(),
                geometry.size()
            )))
        } else if found == expected {
            Ok(Self { geometry, ..self })
        } else {
            Err(GridError::CellCount { found, expected })
        }
    }

    /// The cells and houses.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The symbols in which the puzzle and its answers are written.
    #[inline]
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// A number per cell in reading order: its clue, or 0.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The clue in a cell.
    #[inline]
    pub fn clue(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Every clue, in reading order.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.geometry.cells().iter().filter_map(|&cell| Some((cell, self.clue(cell)?)))
    }

    /// Gives a cell a clue, or makes it blank. Either replaces its pencil marks.
    ///
    /// # Panics
    ///
    /// If the digit is larger than the grid's size.
    pub fn set_clue(&mut self, cell: Cell, clue: Option<Digit>) {
        let digits = self.geometry.digits();
        assert!(clue.is_none_or(|digit| digits.contains(digit)), "a digit too large for the grid");
        self.values[cell.index()] = clue.map_or(0, Digit::get);
        if let Some(marks) = &mut self.marks {
            marks[cell.index()] = digits;
            if marks.iter().all(|&marks| marks == digits) {
                self.marks = None;
            }
        }
    }

    /// Whether any cell is restricted by pencil marks.
    #[inline]
    pub fn has_pencil_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Whether it was read with more than its rules: a title, an author, prose, a solution or drawings.
    /// Its [JSON](crate::Format::Json) and [link](Self::fpuzzles_link) keep them, and equality ignores them.
    #[inline]
    pub fn has_notes(&self) -> bool {
        self.notes.members().is_some()
    }

    /// Its title, if its [notes](Self::has_notes) say.
    pub fn title(&self) -> Option<&str> {
        self.note("title")
    }

    /// Its author, if its [notes](Self::has_notes) say.
    pub fn author(&self) -> Option<&str> {
        self.note("author")
    }

    /// Its rules in prose, if its [notes](Self::has_notes) say.
    pub fn ruleset(&self) -> Option<&str> {
        self.note("ruleset")
    }

    /// The puzzle with this title.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        self.with_note("title", title)
    }

    /// The puzzle with this author.
    #[must_use]
    pub fn with_author(self, author: &str) -> Self {
        self.with_note("author", author)
    }

    /// The puzzle with these rules in prose, which are only a note and bind no solution.
    #[must_use]
    pub fn with_ruleset(self, ruleset: &str) -> Self {
        self.with_note("ruleset", ruleset)
    }

    /// By its key in f-puzzles.
    fn note(&self, key: &str) -> Option<&str> {
        self.notes.members()?.get(key)?.as_str()
    }

    fn with_note(self, key: &str, text: &str) -> Self {
        let mut members = self.notes.members().cloned().unwrap_or_default();
        members.insert(key.into(), text.into());
        Self { notes: Notes::new(members), ..self }
    }

    /// What the puzzle states of this cell: its clue, its pencil marks, or else every digit.
    /// Nothing is inferred from other cells.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let stated = self.clue(cell).map_or(self.geometry.digits(), DigitSet::from);
        self.marks.as_ref().map_or(stated, |marks| stated & marks[cell.index()])
    }

    /// Leaves a cell only those of its candidates that are in `allowed`.
    pub fn restrict(&mut self, cell: Cell, allowed: DigitSet) {
        if !self.candidates(cell).is_subset(allowed) {
            let all = || vec![self.geometry.digits(); self.values.len()].into();
            self.marks.get_or_insert_with(all)[cell.index()] &= allowed;
        }
    }

    /// The first two equal clues that share a house.
    pub fn clash(&self) -> Option<Clash<'_>> {
        Clash::find(self)
    }
}

/// Variants need not be `Hash`, so they play no part.
impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.values, &self.marks).hash(state);
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alphabet.display_line(&self.values, f)
    }
}
