//! Many puzzles in one call, on several threads. A bad one gets a status, and stops no other.

use std::convert::identity;
use std::sync::{Mutex, PoisonError};
use std::thread;

use arcwise_sudoku::logic::{Explainer, LogicError};
use arcwise_sudoku::{Cancel, Count, Format, Geometry, Outcome, Puzzle, SolveError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyList, PyString};

use super::fault;
use super::logic::{Grade, grade};
use super::solving::Solver;
use crate::waiting::wait;

/// Numbered as `STATUSES` in `sudoku/_batch.py`.
#[derive(Clone, Copy, Default)]
enum Status {
    Unique,
    Multiple,
    Impossible,
    #[default]
    Invalid,
    Timeout,
    /// There is a solution, and no second was looked for.
    Solved,
}

const WORDS: [&str; 6] = ["", "", "no solution", "invalid", "timeout", ""];

fn status(outcome: &Outcome) -> Status {
    match outcome.count {
        Ok(Count::Exactly(0)) => Status::Impossible,
        Ok(Count::Exactly(1)) => Status::Unique,
        Ok(Count::AtLeast(1)) => Status::Solved,
        Ok(_) => Status::Multiple,
        Err(SolveError::Timeout) => Status::Timeout,
        Err(_) => Status::Invalid,
    }
}

/// Shares out `count` items in ranges, and gives what `work` makes of each range, in order.
/// Each thread works with what `tool` makes of a solver.
fn share<S, T: Send>(
    py: Python<'_>,
    (settings, threads): (&Solver, usize),
    count: usize,
    tool: fn(arcwise_sudoku::Solver) -> S,
    work: impl Fn(&mut S, std::ops::Range<usize>) -> T + Sync,
) -> PyResult<Vec<T>> {
    let cancel = Cancel::new();
    let builder = settings.builder.clone().cancel(cancel.clone());
    let solvers =
        (0..threads.min(count)).map(|_| builder.build()).collect::<Result<Vec<_>, _>>().map_err(fault)?;
    // Long enough to keep the kernel's lanes full, and short enough for threads to end together.
    let size = (count / (16 * threads)).clamp(1, 2048);
    let starts = Mutex::new((0..count).step_by(size));
    let next =
        || starts.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| !cancel.is_cancelled());
    let toil = |solver| {
        let mut solver = tool(solver);
        Vec::from_iter(
            std::iter::from_fn(next).map(|start| (start, work(&mut solver, start..count.min(start + size)))),
        )
    };
    let mut parts: Vec<_> = wait(py, &cancel, || {
        thread::scope(|scope| {
            let crew: Vec<_> = solvers.into_iter().map(|solver| scope.spawn(|| toil(solver))).collect();
            crew.into_iter()
                .flat_map(|own| own.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    })?;
    parts.sort_by_key(|&(start, _)| start);
    Ok(parts.into_iter().map(|(_, part)| part).collect())
}

/// The solutions of a range, end to end, with the end and the status of each.
#[derive(Default)]
struct Answers {
    bytes: Vec<u8>,
    ends: Vec<(usize, Status)>,
}

fn solve(
    solver: &mut arcwise_sudoku::Solver,
    puzzles: &[Option<Puzzle>],
    limit: u64,
    write: impl Fn(Option<&Puzzle>, Status, &mut Vec<u8>),
) -> Answers {
    let mut outcomes = solver.search_batch(puzzles.iter().flatten(), Some(limit));
    let mut answers =
        Answers { bytes: Vec::with_capacity(82 * puzzles.len()), ends: Vec::with_capacity(puzzles.len()) };
    for puzzle in puzzles {
        let outcome = puzzle.as_ref().and_then(|_| outcomes.next());
        let status = outcome.as_ref().map_or(Status::Invalid, status);
        let solution = outcome.as_ref().filter(|own| own.count.is_ok()).and_then(|own| own.solution.as_ref());
        write(solution.map(|solution| solution.as_puzzle()), status, &mut answers.bytes);
        answers.ends.push((answers.bytes.len(), status));
    }
    answers
}

impl Answers {
    fn statuses(&self) -> Vec<u8> {
        self.ends.iter().map(|&(_, status)| status as u8).collect()
    }
}

/// Anything but a string, such as a data frame's missing value, is an empty text.
fn texts<'a>(items: &'a [Bound<'_, PyAny>]) -> Vec<&'a str> {
    items
        .iter()
        .map(|item| item.cast::<PyString>().ok().and_then(|text| text.to_str().ok()).unwrap_or(""))
        .collect()
}

/// Gives the answers in parts. Each thread makes Python's strings while the others solve.
#[pyfunction]
pub fn solve_texts(
    py: Python<'_>,
    solver: &Solver,
    threads: usize,
    items: Vec<Bound<'_, PyAny>>,
    limit: u64,
) -> PyResult<Vec<(Py<PyList>, Vec<u8>)>> {
    let texts = texts(&items);
    let parts = share(py, (solver, threads), texts.len(), identity, |solver, range| {
        let puzzles: Vec<_> = texts[range].iter().map(|text| text.parse().ok()).collect();
        let answers = solve(solver, &puzzles, limit, |solution, status, out| match solution {
            Some(solution) => {
                Format::Line.write_without_variants(solution, out);
                out.pop();
            }
            None => out.extend(WORDS[status as usize].bytes()),
        });
        let (text, mut start) = (String::from_utf8_lossy(&answers.bytes), 0);
        let lines = answers.ends.iter().map(|&(end, _)| &text[std::mem::replace(&mut start, end)..end]);
        Ok((Python::attach(|py| PyList::new(py, lines).map(Bound::unbind))?, answers.statuses()))
    })?;
    parts.into_iter().collect()
}

/// `grids.read(start, end)` gives the digits of some puzzles, and `grids.write(start, digits)` takes
/// their solutions. So no copy of the whole array is made. It gives the statuses.
#[pyfunction]
pub fn solve_arrays(
    py: Python<'_>,
    solver: &Solver,
    threads: usize,
    shape: (usize, usize),
    grids: Py<PyAny>,
    limit: u64,
) -> PyResult<Vec<u8>> {
    let (count, size) = shape;
    let (geometry, cells) = (Geometry::new(size).map_err(fault)?, size * size);
    let parts = share(py, (solver, threads), count, identity, |solver, range| {
        let digits: PyBackedBytes = Python::attach(|py| {
            grids.call_method1(py, "read", (range.start, range.end))?.extract(py).map_err(PyErr::from)
        })?;
        let read = |grid| Puzzle::from_values(geometry.clone(), grid).ok();
        let puzzles: Vec<_> = digits.chunks(cells).map(read).collect();
        let answers = solve(solver, &puzzles, limit, |solution, _, out| match solution {
            Some(solution) => out.extend_from_slice(solution.values()),
            None => out.resize(out.len() + cells, 0),
        });
        Python::attach(|py| grids.call_method1(py, "write", (range.start, &answers.bytes[..])).map(drop))?;
        Ok(answers.statuses())
    })?;
    parts.into_iter().collect::<PyResult<Vec<_>>>().map(|parts| parts.concat())
}

#[pyfunction]
pub fn rate_many(
    py: Python<'_>,
    solver: &Solver,
    threads: usize,
    items: Vec<Bound<'_, PyAny>>,
) -> PyResult<Vec<(Option<Grade>, u8)>> {
    let texts = texts(&items);
    let parts = share(py, (solver, threads), texts.len(), Explainer::with_solver, |explainer, range| {
        let rate = |text: &&str| match text.parse().ok().map(|puzzle| explainer.rate(&puzzle)) {
            Some(Ok(found)) => (Some(grade(found)), Status::Unique as u8),
            Some(Err(LogicError::Impossible)) => (None, Status::Impossible as u8),
            Some(Err(LogicError::Multiple)) => (None, Status::Multiple as u8),
            Some(Err(LogicError::Stopped(SolveError::Timeout))) => (None, Status::Timeout as u8),
            _ => (None, Status::Invalid as u8),
        };
        Vec::from_iter(texts[range].iter().map(rate))
    })?;
    Ok(parts.into_iter().flatten().collect())
}

#[pyfunction]
pub fn canonical_many(
    py: Python<'_>,
    solver: &Solver,
    threads: usize,
    items: Vec<Bound<'_, PyAny>>,
) -> PyResult<Vec<Option<String>>> {
    let texts = texts(&items);
    let canonical = |text: &&str| text.parse::<Puzzle>().ok()?.canonical().ok().map(|form| form.to_string());
    let parts = share(py, (solver, threads), texts.len(), drop, |_, range| {
        Vec::from_iter(texts[range].iter().map(canonical))
    })?;
    Ok(parts.concat())
}
