//! Any technique as a propagator.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use arcwise::{Atom, Conflict, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

use super::Grid;
use super::cell_sets::{all_cells, flag};
use super::grid::{FIRST_DIGIT, candidates, value_of};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Findings, Premise, Proof, Sink, Technique, ones};

/// Runs a [`Technique`] on a whole grid, and applies what it finds.
///
/// It only speeds up a model that has the [`Houses`](super::Houses), or their like.
#[derive(Clone)]
pub struct Rule {
    technique: Arc<dyn Technique>,
    grid: Grid,
    priority: Priority,
    /// The domains as the last run found them.
    board: Board,
    /// Per cell, bit `h % 64` for each of its houses `h`.
    houses_of: Arc<[u64]>,
    /// The cells that `board` does not have as placed.
    open: Vec<Trailed<u64>>,
    /// The number of runs, and that of the last which the search has not undone.
    runs: u64,
    standing_run: Trailed<u64>,
    proof: Proof,
}

impl Rule {
    /// The propagator of `technique` on `grid`.
    pub fn new(grid: &Grid, technique: impl Technique) -> Self {
        let geometry = grid.geometry();
        let houses_of =
            |&cell| geometry.houses_of(cell).iter().fold(0, |houses, &house| houses | flag(house));
        Self {
            technique: Arc::new(technique),
            grid: grid.clone(),
            priority: Priority::LINEAR,
            board: Board::blank(geometry),
            houses_of: geometry.cells().iter().map(houses_of).collect(),
            open: Vec::new(),
            runs: 0,
            standing_run: Trailed::default(),
            proof: Proof::default(),
        }
    }

    /// Sets its place in the queue, which is [`Priority::LINEAR`] by default.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Brings the board up to date. Unless the search has backtracked, few cells need reading.
    #[inline]
    fn refresh(&mut self, domains: &mut Domains) {
        let flags = domains.flags();
        let undone = domains.get(self.standing_run) != self.runs;
        self.runs += 1;
        domains.set(self.standing_run, self.runs);
        let mut changed = 0;
        for (word, ((&open, vars), houses_of)) in
            self.open.iter().zip(self.grid.vars().chunks(64)).zip(self.houses_of.chunks(64)).enumerate()
        {
            let cells = domains.get(open);
            let stale = if undone { cells } else { cells & flags };
            let (differing, placed) =
                self.board.mirror(64 * word, vars, stale, |&var| candidates(domains, var));
            let news = if undone { cells & flags } else { differing };
            changed = ones(news).fold(changed, |houses, bit| houses | houses_of[bit]);
            if placed != 0 {
                domains.set(open, cells ^ placed);
            }
        }
        self.board.set_changed(changed);
    }
}

impl Propagator for Rule {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let vars = self.grid.vars();
        vars.iter()
            .enumerate()
            .for_each(|(index, &var)| setup.watch_flagged(var, Event::Domain, flag(index)));
        setup.name(self.technique.name());
        setup.priority(self.priority);
        self.open = all_cells(setup, vars.len());
        self.standing_run = setup.trailed(0);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.refresh(domains);
        let mut narrower = Narrower { domains, grid: &self.grid, proof: &mut self.proof, outcome: Ok(()) };
        let _ = self.technique.find(&self.board, &mut Findings::new(&self.board, &mut narrower));
        narrower.outcome.map(|()| Status::Unfinished)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").field("technique", &self.technique.name()).finish_non_exhaustive()
    }
}

/// Applies findings to the domains, up to the first conflict.
struct Narrower<'a> {
    domains: &'a mut Domains,
    grid: &'a Grid,
    proof: &'a mut Proof,
    outcome: Result<(), Conflict>,
}

impl Narrower<'_> {
    #[inline]
    fn apply(
        &mut self,
        prove: &dyn Fn(&mut Proof),
        narrow: impl FnOnce(&mut Domains, &Grid) -> Result<(), Conflict>,
    ) -> ControlFlow<()> {
        if self.outcome.is_ok() {
            let mut has_premises = true;
            self.domains.because(|_, reason| {
                self.proof.clear();
                prove(self.proof);
                has_premises = !self.proof.premises().is_empty();
                self.proof.premises().iter().for_each(|&premise| state(self.grid, premise, reason));
            });
            if !has_premises {
                // Back to the default explanation, which blames every cell.
                self.domains.note(0);
            }
            self.outcome = narrow(self.domains, self.grid);
        }
        if self.outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Adds the missing candidates that make `premise` true.
fn state(grid: &Grid, premise: Premise, reason: &mut Vec<Atom>) {
    let geometry = grid.geometry();
    match premise {
        Premise::Cell { cell, digits } => reason.extend(grid.lacks(cell, geometry.digits() - digits)),
        Premise::House { house, digits, places } => {
            let cells = geometry.houses()[house].cells().iter().enumerate();
            let others = cells.filter(|&(place, _)| !places.contains(place));
            reason.extend(others.flat_map(|(_, &cell)| grid.lacks(cell, digits)));
        }
    }
}

impl Sink for Narrower<'_> {
    fn place(&mut self, cell: Cell, digit: Digit, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        self.apply(prove, |domains, grid| domains.fix(grid.var(cell), value_of(digit)).map(drop))
    }

    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        self.apply(prove, |domains, grid| {
            for (cell, digits) in targets {
                domains.remove_word(grid.var(cell), FIRST_DIGIT, digits.bits())?;
            }
            Ok(())
        })
    }

    fn contradiction(&mut self, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        self.apply(prove, |_, _| Err(Conflict))
    }
}
