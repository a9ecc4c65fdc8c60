//! Searches on one puzzle.

use std::ops::ControlFlow;
use std::time::Duration;

use arcwise_sudoku::{Cancel, Count, Digit, Progress, Simd, SolveError, SolverBuilder, Task};
use pyo3::prelude::*;

use super::puzzle::Puzzle;
use super::{Place, fault, place};
use crate::engine::comparison::Comparison;
use crate::engine::settings::named;
use crate::waiting::{duration, wait};

/// The work between two looks for a signal: a few milliseconds.
const SLICE: u64 = 1 << 18;
/// A classic puzzle first has this long on the caller's thread, as starting another takes longer than most do.
const MOMENT: Duration = Duration::from_millis(20);

const SETS: [(&str, Simd); 4] =
    [("auto", Simd::Auto), ("avx512", Simd::Avx512), ("avx2", Simd::Avx2), ("portable", Simd::Portable)];

type ClashingRule = (String, String, Vec<Place>);

/// The settings of a search.
#[pyclass(module = "arcwise._native", frozen)]
pub struct Solver {
    pub builder: SolverBuilder,
    timeout: Option<Duration>,
}

impl Solver {
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(arcwise_sudoku::Solver) -> T + Send,
    ) -> PyResult<T> {
        let cancel = Cancel::new();
        let solver = self.builder.clone().cancel(cancel.clone()).build().map_err(fault)?;
        wait(py, &cancel, || work(solver))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        timeout: Option<f64>,
        strategy: Option<&str>,
        rules: Option<&str>,
        order: Option<&str>,
        simd: Option<&str>,
    ) -> PyResult<Self> {
        let timeout = duration(timeout)?;
        let mut builder = timeout.into_iter().fold(arcwise_sudoku::Solver::builder(), SolverBuilder::timeout);
        if let Some(strategy) = strategy {
            builder = builder.strategy(strategy.parse().map_err(fault)?);
        }
        if let Some(rules) = rules {
            builder = builder.rules(rules.parse().map_err(fault)?);
        }
        if let Some(order) = order {
            builder = builder.order(order.parse().map_err(fault)?);
        }
        if let Some(simd) = simd {
            builder = builder.simd(named("simd", simd, &SETS)?);
        }
        Ok(Self { builder, timeout })
    }

    /// How many solutions it found, whether those are all, and one of them.
    fn search(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        limit: Option<u64>,
    ) -> PyResult<(u64, bool, Option<Puzzle>)> {
        let puzzle = puzzle.clues();
        let mut outcome = None;
        if puzzle.geometry().is_classic()
            && !puzzle.has_variants()
            && self.timeout.is_none_or(|all| all > MOMENT)
        {
            let mut solver = self.builder.clone().timeout(MOMENT).build().map_err(fault)?;
            outcome = Some(py.detach(|| solver.search(puzzle, limit)))
                .filter(|own| own.count != Err(SolveError::Timeout));
        }
        let outcome = outcome.map_or_else(|| self.run(py, |mut solver| solver.search(puzzle, limit)), Ok)?;
        let count = outcome.count.map_err(fault)?;
        let solution = outcome.solution.map(|solution| Puzzle::of(solution.as_puzzle().clone()));
        Ok((count.found(), matches!(count, Count::Exactly(_)), solution))
    }

    fn list(&self, puzzle: &Puzzle) -> PyResult<Listing> {
        self.builder.build().map_err(fault)?.task(puzzle.clues()).map(Listing).map_err(fault)
    }

    fn candidates(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Option<Vec<Vec<u8>>>> {
        let marks = self.run(py, |mut solver| solver.candidates(puzzle.clues()))?.map_err(fault)?;
        Ok(marks.map(|marks| {
            let digits = |&cell| marks.candidates(cell).iter().map(Digit::get).collect();
            marks.geometry().cells().iter().map(digits).collect()
        }))
    }

    fn contradiction(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
    ) -> PyResult<Option<(Vec<Place>, Vec<ClashingRule>)>> {
        let found = self.run(py, |solver| solver.contradiction(puzzle.clues()))?.map_err(fault)?;
        let places = |cells: Vec<_>| cells.into_iter().map(place).collect();
        Ok(found.map(|found| {
            let rules =
                found.rules.into_iter().map(|rule| (rule.name.to_string(), rule.text, places(rule.cells)));
            (places(found.clues), rules.collect())
        }))
    }

    fn slips(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Vec<(String, Puzzle)>> {
        let puzzle = puzzle.clues();
        let slips = self.run(py, |mut solver| solver.slips(puzzle))?.map_err(fault)?;
        Ok(slips.into_iter().map(|slip| (slip.text(puzzle), Puzzle::of(slip.mend(puzzle)))).collect())
    }

    fn minimize(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Option<Puzzle>> {
        Ok(self.run(py, |mut solver| solver.minimize(puzzle.clues()))?.map_err(fault)?.map(Puzzle::of))
    }

    fn neighbours(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        remove: usize,
        add: usize,
        limit: usize,
    ) -> PyResult<Vec<Puzzle>> {
        let mut found = Vec::new();
        let keep = |neighbour: &arcwise_sudoku::Puzzle| {
            found.push(Puzzle::of(neighbour.clone()));
            if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.run(py, |mut solver| solver.for_each_neighbour(puzzle.clues(), remove, add, keep))?
            .map_err(fault)?;
        Ok(found)
    }
}

#[pyclass(module = "arcwise._native")]
pub struct Listing(Task);

#[pymethods]
impl Listing {
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Puzzle>> {
        loop {
            match py.detach(|| self.0.run(SLICE)).map_err(fault)? {
                Progress::Found(solution) => return Ok(Some(Puzzle::of(solution.as_puzzle().clone()))),
                Progress::Finished => return Ok(None),
                _ => py.check_signals()?,
            }
        }
    }
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    contenders: Vec<(String, PyRef<'_, Solver>)>,
    puzzles: Vec<PyRef<'_, Puzzle>>,
    limit: u64,
) -> PyResult<Comparison> {
    let puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.clues().clone()).collect();
    let measure =
        |(_, solver): &(_, PyRef<'_, Solver>)| solver.run(py, |mut own| own.measure(&puzzles, limit));
    let runs = contenders.iter().map(measure).collect::<PyResult<Vec<_>>>()?;
    let names = contenders.into_iter().map(|(name, _)| name);
    let mut comparison = arcwise::compare::Comparison::new(names).noun("puzzle");
    for index in 0..puzzles.len() {
        let mut runs = runs.iter().map(|runs| runs[index]);
        comparison.record(index + 1, |_| runs.next().expect("a run for each contender"));
    }
    Ok(Comparison(comparison))
}
