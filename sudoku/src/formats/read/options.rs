//! What the user settles, and the sizes that follow from it.

use super::record::{ReadError, Record};
use crate::formats::terms::Readers;
use crate::grid::{Alphabet, BoxShape, Geometry, Puzzle};
use crate::named::named_enum;
use crate::variants::{Preset, Term, VariantError};

/// The sizes that decide a doubtful reading.
pub(super) const COMMON_SIZES: [usize; 8] = [4, 6, 8, 9, 12, 16, 25, 36];

named_enum! {
    /// What a [`Reader`](crate::Reader) is to take its input for.
    #[derive(Default)]
    pub enum InputFormat {
        /// Whatever the content shows it to be.
        #[default]
        Auto = "auto",
        /// A puzzle on each line.
        Line = "line",
        /// A row of a grid on each line, plain or drawn, with clues or pencil marks.
        Grid = "grid",
        /// A string of candidates on each line: 729 characters for a 9×9 grid.
        Candidates = "candidates",
        /// A table with a puzzle in each row, separated by commas, semicolons or tabs.
        Csv = "csv",
        /// JSON or JSON Lines.
        Json = "json",
        /// OpenSudoku's XML.
        OpenSudoku = "opensudoku",
    }
}

/// Settles what a [`Reader`](crate::Reader) would otherwise infer.
///
/// ```
/// use arcwise_sudoku::{ReadOptions, Reader};
///
/// let options = ReadOptions::default().alphabet("WORD".parse()?);
/// let record = Reader::with_options("WO....WOO......W".as_bytes(), options).next().unwrap()?;
/// assert_eq!(record.puzzle.clues().count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: InputFormat,
    pub(super) box_shape: Option<BoxShape>,
    pub(super) alphabet: Option<Alphabet>,
    presets: Vec<Preset>,
    pub(super) terms: Readers,
    pub(super) ignores_drawings: bool,
    pub(super) keeps_columns: bool,
    pub(super) awaits_progress: bool,
}

impl ReadOptions {
    /// Reads this format only.
    pub fn format(self, format: InputFormat) -> Self {
        Self { format, ..self }
    }

    /// Gives every puzzle these boxes, and so this size.
    pub fn box_shape(self, shape: BoxShape) -> Self {
        Self { box_shape: Some(shape), ..self }
    }

    /// Reads every puzzle in these symbols.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet: Some(alphabet), ..self }
    }

    /// Adds this rule to every puzzle, besides any that were chosen before.
    pub fn variant(mut self, preset: Preset) -> Self {
        self.presets.extend((!self.presets.contains(&preset)).then_some(preset));
        self
    }

    /// Has `read` add what each term of this `kind` says, as a [`Form`](crate::variants::Form) wrote it.
    pub fn term(
        mut self,
        kind: &'static str,
        read: fn(&mut Term<'_>, Puzzle) -> Result<Puzzle, VariantError>,
    ) -> Self {
        self.terms.insert(0, (kind, read));
        self
    }

    /// Reads a puzzle of SudokuPad's even if it has drawings, whose rules are then not enforced.
    pub fn ignore_drawings(self, ignores_drawings: bool) -> Self {
        Self { ignores_drawings, ..self }
    }

    /// Keeps each record's [`fields`](Record::fields): a data set's ids, notes and other columns.
    pub fn keep_columns(self, keeps_columns: bool) -> Self {
        Self { keeps_columns, ..self }
    }

    /// Reads on after SadMan's `[Puzzle]` for the sections that make its [`game`](Record::game). Such a record
    /// then waits for the next one, or for the end of the input.
    pub fn await_progress(self, awaits_progress: bool) -> Self {
        Self { awaits_progress, ..self }
    }

    pub(super) fn add_presets(&self, records: &mut [Result<Record, ReadError>]) {
        for preset in &self.presets {
            for entry in &mut *records {
                let Ok(record) = entry else { continue };
                if let Some(game) = record.extras.as_mut().and_then(|extras| extras.game.as_mut())
                    && let Ok(puzzle) = preset.apply(game.puzzle.clone())
                {
                    game.puzzle = puzzle;
                }
                match preset.apply(record.puzzle.clone()) {
                    Ok(puzzle) => record.puzzle = puzzle,
                    Err(error) => *entry = Err(ReadError::malformed(record.location, error.to_string())),
                }
            }
        }
    }

    /// Whether a grid may have `size` rows. A prime size has no boxes, so it must be asked for.
    pub(super) fn allows(&self, size: usize) -> bool {
        match self.box_shape {
            Some(shape) => shape.size() == size,
            None => BoxShape::for_size(size).is_ok_and(|shape| shape.rows() > 1),
        }
    }

    /// The size of a grid with this many cells.
    pub(super) fn size_of(&self, cells: usize) -> Option<usize> {
        Some(cells.isqrt()).filter(|&size| size * size == cells && self.allows(size))
    }

    /// The size that a damaged puzzle of this many cells most likely has.
    pub(super) fn likely_size(&self, cells: usize) -> usize {
        let slack = |size: usize| if [4, 6, 12, 16, 25, 36].contains(&size) { size / 2 } else { 2 };
        // A length near that of a 27×27 grid is far likelier a string of candidates.
        let near =
            |&size: &usize| self.allows(size) && size != 27 && cells.abs_diff(size * size) <= slack(size);
        let guess = || (Geometry::MIN_SIZE..=Geometry::MAX_SIZE).find(near).unwrap_or(9);
        self.box_shape.map_or_else(guess, BoxShape::size)
    }

    /// Whether 81 digits and blanks are read as they usually are.
    pub(super) fn allows_classic(&self) -> bool {
        self.box_shape.is_none_or(|shape| shape.rows() == 3 && shape.columns() == 3)
            && self.alphabet.as_ref().is_none_or(|alphabet| *alphabet == Alphabet::FROM_ONE)
            && self.format != InputFormat::Candidates
    }
}
