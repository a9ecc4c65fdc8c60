//! Hints, paths and ratings.

use arcwise_sudoku::logic::{self, Explainer};
use arcwise_sudoku::rules::{Board, Rating};
use arcwise_sudoku::{Cell, Digit, draw};
use pyo3::prelude::*;

use super::drawing::Picture;
use super::puzzle::Puzzle;
use super::solving::Solver;
use super::{Place, fault, place};

/// The rating, whether it is exact, the level and the hardest technique.
pub type Grade = (f64, bool, &'static str, Option<&'static str>);
type Candidate = (usize, usize, u8);

fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

pub fn grade(grade: logic::Grade) -> Grade {
    (number(grade.rating()), !grade.is_lower_bound(), grade.level().name(), grade.technique())
}

#[derive(IntoPyObject)]
pub struct Step(
    &'static str,
    String,
    Option<f64>,
    String,
    String,
    Vec<Candidate>,
    Vec<Candidate>,
    Vec<Place>,
    Picture,
);

fn step(puzzle: &arcwise_sudoku::Puzzle, board: &Board, step: &logic::Step) -> Step {
    let candidates = |all: &[(Cell, Digit)]| {
        all.iter().map(|(cell, digit)| (cell.row(), cell.column(), digit.get())).collect()
    };
    Step(
        step.technique(),
        step.title(),
        step.difficulty().map(|difficulty| number(difficulty.rating())),
        step.text().into(),
        step.nudge(),
        candidates(step.placement().as_slice()),
        candidates(step.eliminations()),
        step.cells().map(place).collect(),
        Picture(draw::Picture::step(puzzle, board, step)),
    )
}

/// The steps from the player's position: the `next`, `all` that it allows, or those to the `end`.
#[pyfunction]
pub fn steps(
    py: Python<'_>,
    solver: &Solver,
    puzzle: &Puzzle,
    reach: &str,
    rules: Option<&str>,
) -> PyResult<Vec<Step>> {
    let (rules, position) = (rules.map(str::parse).transpose().map_err(fault)?, puzzle.0.position());
    let find = |solver| -> Result<Vec<Step>, logic::LogicError> {
        let mut explainer = rules.into_iter().fold(Explainer::with_solver(solver), Explainer::rules);
        let here = |own: &logic::Step| step(puzzle.clues(), &Board::new(&position), own);
        Ok(match reach {
            "next" => explainer.hint(&position)?.iter().map(here).collect(),
            "all" => explainer.hints(&position)?.iter().map(here).collect(),
            _ => explainer
                .explain(&position)?
                .positions()
                .map(|(board, own)| step(puzzle.clues(), &board, own))
                .collect(),
        })
    };
    solver.run(py, find)?.map_err(fault)
}

#[pyfunction]
pub fn mistakes(
    py: Python<'_>,
    solver: &Solver,
    puzzle: &Puzzle,
) -> PyResult<Vec<(Place, Option<u8>, String)>> {
    if !puzzle.0.has_begun() {
        return Ok(Vec::new());
    }
    let found =
        solver.run(py, |solver| Explainer::with_solver(solver).mistakes(&puzzle.0))?.map_err(fault)?;
    Ok(found.iter().map(|own| (place(own.cell()), own.entry().map(Digit::get), own.to_string())).collect())
}

#[pyfunction]
pub fn rate(py: Python<'_>, solver: &Solver, puzzle: &Puzzle) -> PyResult<Grade> {
    solver.run(py, |solver| Explainer::with_solver(solver).rate(puzzle.clues()))?.map(grade).map_err(fault)
}
