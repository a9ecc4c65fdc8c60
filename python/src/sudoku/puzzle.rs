//! Reading and writing puzzles.

use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Digit, DigitSet, Format, Game, Geometry, ReadOptions, Reader};
use pyo3::prelude::*;

use super::{Place, PuzzleError, fault, place};

/// A puzzle, with what a player has entered.
#[pyclass(module = "arcwise._native", frozen)]
pub struct Puzzle(pub Game);

impl Puzzle {
    pub fn of(puzzle: arcwise_sudoku::Puzzle) -> Self {
        Self(Game::new(puzzle))
    }

    pub fn clues(&self) -> &arcwise_sudoku::Puzzle {
        self.0.puzzle()
    }
}

#[derive(FromPyObject)]
pub struct Reading(Option<String>, Option<String>, Option<String>, Vec<String>, bool);

/// Each puzzle with its warning.
#[pyfunction]
pub fn read(py: Python<'_>, input: &[u8], reading: Reading) -> PyResult<Vec<(Puzzle, Option<String>)>> {
    let Reading(format, shape, alphabet, variants, ignores_drawings) = reading;
    let mut options = ReadOptions::default().await_progress(true).ignore_drawings(ignores_drawings);
    if let Some(format) = format {
        options = options.format(format.parse().map_err(fault)?);
    }
    if let Some(shape) = shape {
        options = options.box_shape(shape.parse().map_err(fault)?);
    }
    if let Some(alphabet) = alphabet {
        options = options.alphabet(alphabet.parse().map_err(fault)?);
    }
    for name in variants {
        options = options.variant(name.parse::<Preset>().map_err(fault)?);
    }
    let mut puzzles = Vec::new();
    for record in Reader::with_options(input, options) {
        py.check_signals()?;
        let record = record.map_err(fault)?;
        let warning = record.warning.as_ref().map(|text| format!("line {}: {text}", record.location.line));
        puzzles.push((record.game().cloned().map_or_else(|| Puzzle::of(record.puzzle), Puzzle), warning));
    }
    Ok(puzzles)
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self::of).map_err(fault)
    }

    #[staticmethod]
    fn from_values(size: usize, values: &[u8]) -> PyResult<Self> {
        let geometry = Geometry::new(size).map_err(fault)?;
        arcwise_sudoku::Puzzle::from_values(geometry, values).map(Self::of).map_err(fault)
    }

    fn values(&self) -> &[u8] {
        self.clues().values()
    }

    fn cells(&self) -> Vec<Place> {
        self.clues().geometry().cells().iter().copied().map(place).collect()
    }

    fn shape(&self) -> Place {
        (self.clues().geometry().rows(), self.clues().geometry().columns())
    }

    fn title(&self) -> Option<String> {
        self.clues().title().map(Into::into)
    }

    fn write(&self, format: &str) -> PyResult<String> {
        let puzzle = self.clues();
        match format {
            "line" => puzzle.line(),
            "f-puzzles" => puzzle.fpuzzles_link(),
            "sudokupad" => puzzle.sudokupad_link(),
            "iss" => puzzle.iss_link(),
            "iss-text" => puzzle.iss_text(),
            "csv" => puzzle.line().map(|line| format!("{}{line}\n", Format::Csv.header())),
            _ => format.parse::<Format>().map_err(fault)?.text(puzzle),
        }
        .map_err(fault)
    }

    fn canonical(&self) -> PyResult<Self> {
        self.clues().canonical().map(Self::of).map_err(fault)
    }

    /// Each cell's entry, and its marks as bits.
    fn progress(&self) -> Vec<(u8, u64)> {
        let own = |&cell| (self.0.entry(cell).map_or(0, Digit::get), self.0.marks(cell).bits());
        self.clues().geometry().cells().iter().map(own).collect()
    }

    fn played(&self, progress: Vec<(u8, u64)>) -> PyResult<Self> {
        let (mut game, geometry) = (Game::new(self.clues().clone()), self.clues().geometry());
        for (&cell, (entry, marks)) in geometry.cells().iter().zip(progress) {
            if usize::from(entry) > geometry.size() {
                return Err(PuzzleError::new_err(format!(
                    "{cell} has the digit {entry}, which the grid lacks"
                )));
            }
            game.enter(cell, Digit::new(entry));
            game.mark(cell, DigitSet::from_bits(marks));
        }
        Ok(Self(game))
    }
}
