//! The values and errors that cross to JavaScript.

use std::error::Error;
use std::time::Duration;

use arcwise_sudoku::logic::LogicError;
use arcwise_sudoku::{Cell, Digit, DigitSet, Game, Puzzle, ReadError, SolveError, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Fault>;

/// An error, which is thrown as the text of its JSON.
pub struct Fault(pub Value);

impl Fault {
    pub fn input(message: impl ToString) -> Self {
        Self(json!({"kind": "input", "message": message.to_string()}))
    }
}

impl<E: Error + 'static> From<E> for Fault {
    fn from(error: E) -> Self {
        let error: &dyn Error = &error;
        if let Some(at) = error.downcast_ref().map(ReadError::location) {
            return Self(
                json!({"kind": "input", "message": error.to_string(), "line": at.line, "column": at.column}),
            );
        }
        let kind = match (error.downcast_ref(), error.downcast_ref()) {
            (Some(SolveError::Timeout), _) | (_, Some(LogicError::Stopped(SolveError::Timeout))) => "timeout",
            (_, Some(LogicError::Impossible)) => "no solution",
            (_, Some(LogicError::Multiple)) => "multiple solutions",
            (_, Some(LogicError::Finished)) => "finished",
            _ => "input",
        };
        Self(json!({"kind": kind, "message": error.to_string()}))
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        fault.0.to_string().into()
    }
}

/// A solver that gives up after so many milliseconds, which may be infinite.
pub fn solver(milliseconds: f64) -> Result<Solver> {
    let timeout = Duration::try_from_secs_f64(milliseconds.max(0.0) / 1000.0);
    Ok(timeout.into_iter().fold(Solver::builder(), |builder, timeout| builder.timeout(timeout)).build()?)
}

pub fn digits(digits: DigitSet) -> Value {
    digits.iter().map(Digit::get).collect()
}

pub fn indexes(cells: impl IntoIterator<Item = Cell>) -> Value {
    cells.into_iter().map(Cell::index).collect()
}

/// A value for each cell.
pub fn per_cell<T: Into<Value>>(puzzle: &Puzzle, value: impl Fn(Cell) -> T) -> Value {
    puzzle.geometry().cells().iter().map(|&cell| value(cell)).collect()
}

pub fn position(game: &Game) -> Value {
    json!({
        "entries": per_cell(game.puzzle(), |cell| game.entry(cell).map_or(0, Digit::get)),
        "marks": per_cell(game.puzzle(), |cell| digits(game.marks(cell))),
    })
}

#[derive(Deserialize)]
struct Position {
    entries: Option<Vec<u8>>,
    marks: Option<Vec<Vec<u8>>>,
}

pub fn game(puzzle: &str, position: &str) -> Result<Game> {
    let mut game = Game::new(puzzle.parse()?);
    let Position { entries, marks } = serde_json::from_str(position)?;
    let geometry = game.puzzle().geometry().clone();
    let cells = geometry.cells();
    let (entries, marks) =
        (entries.unwrap_or(vec![0; cells.len()]), marks.unwrap_or(vec![vec![]; cells.len()]));
    if let Some(found) = [entries.len(), marks.len()].into_iter().find(|&found| found != cells.len()) {
        return Err(Fault::input(format!("the position has {found} cells, expected {}", cells.len())));
    }
    for ((&cell, entry), marks) in cells.iter().zip(entries).zip(marks) {
        if let Some(digit) = marks.iter().chain([&entry]).find(|&&digit| usize::from(digit) > geometry.size())
        {
            return Err(Fault::input(format!(
                "the position has the digit {digit} in {cell}, which the grid lacks"
            )));
        }
        game.enter(cell, Digit::new(entry));
        game.mark(cell, marks.into_iter().filter_map(Digit::new).collect());
    }
    Ok(game)
}
