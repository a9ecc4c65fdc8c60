//! The rules of Sudoku as one propagator.
//!
//! It follows deductions to their end in a copy of the candidates, and only then narrows the domains.
//! So the engine hears of each cell once, and of a dead end nothing at all.

mod cascade;
mod locks;
mod needs;
mod planes;
mod steps;

use std::any::Any;
use std::sync::Arc;

use arcwise::{
    Conflict, DeadEnd, Domains, Event, Inference, Priority, Propagator, Setup, Status, TrailedSlice,
};
use cascade::{Struck, follow};
use locks::Locks;
use needs::{MUTED, Needs};
use planes::Planes;
use steps::Steps;

use super::Grid;
use super::cell_sets::flag;
use super::grid::{FIRST_DIGIT, candidates};
use crate::rules::{HiddenSingle, LockedCandidates, NakedSingle, Technique, ones};
use crate::simd::Simd;

/// No digit repeats in a house: a cell's last candidate leaves all its peers.
///
/// This alone states the rules of Sudoku. In statistics it is named `naked-single`.
/// Where inference does not [cascade](arcwise::Inference::cascades), or the grid has more than houses, it stands for its pairs.
#[derive(Clone, Debug)]
pub struct Houses {
    grid: Grid,
    needs: Arc<Needs>,
    priority: Priority,
    name: String,
    simd: Simd,
    hidden_singles: bool,
    locked_candidates: Vec<LockedCandidates>,
    locks: Arc<Locks>,
    /// Per need, the candidates that are left.
    left: TrailedSlice,
    /// The cells that lost digits since the last run, with those digits.
    news: Vec<(usize, u64)>,
    news_count: usize,
    /// Room for each stage to work in, so that no run allocates.
    struck: Vec<Struck>,
    changed: Vec<u64>,
    steps: Steps,
}

impl Houses {
    /// The constraint on every house of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let needs = Needs::new(grid.geometry());
        Self {
            grid: grid.clone(),
            priority: Priority::CONSTANT,
            name: NakedSingle.name().to_owned(),
            simd: Simd::Auto,
            hidden_singles: false,
            locked_candidates: Vec::new(),
            locks: Arc::default(),
            left: TrailedSlice::default(),
            news: vec![(0, 0); needs.cell_count()],
            news_count: 0,
            struck: vec![Struck::default(); needs.cell_count() * needs.size()],
            changed: vec![0; grid.vars().len().div_ceil(64)],
            steps: Steps::default(),
            needs: Arc::new(needs),
        }
    }

    /// Sets its place in the queue. By default it goes first.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    pub(super) fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Takes on the work of `technique` too, if it can, which is faster than a rule of its own.
    pub(super) fn absorb(&mut self, technique: &dyn Technique) -> bool {
        let any: &dyn Any = technique;
        match any.downcast_ref::<LockedCandidates>() {
            Some(&locked) if self.hidden_singles => self.locked_candidates.push(locked),
            _ if any.is::<HiddenSingle>() => self.hidden_singles = true,
            _ => return false,
        }
        self.name = format!("{},{}", self.name, technique.name());
        true
    }

    /// Lists what the cells with these `flags` have lost.
    #[inline]
    fn read_news(&mut self, domains: &Domains, flags: u64) {
        let (left, vars) = (domains.slice(self.left), self.grid.vars());
        self.news_count = 0;
        for (first, (vars, left)) in (0..).step_by(64).zip(vars.chunks(64).zip(left.chunks(64))) {
            for bit in ones(flags & u64::MAX >> (64 - vars.len())) {
                let lost = left[bit] & !(MUTED | candidates(domains, vars[bit]));
                self.news[self.news_count] = (first + bit, lost);
                self.news_count += usize::from(lost != 0);
            }
        }
    }

    /// Makes every deduction from what the cells with these `flags` have lost.
    #[inline]
    fn follow_news(&mut self, domains: &mut Domains, flags: u64) -> Result<Status, Conflict> {
        self.read_news(domains, flags);
        let Self { needs, locks, struck, steps, changed, .. } = self;
        let news = &self.news[..self.news_count];
        if domains.is_learning() {
            let outcome = follow((needs, locks), domains.slice_mut(self.left), struck, news, steps);
            steps.replay(outcome, needs, self.grid.vars(), domains)?;
        } else {
            let count = follow((needs, locks), domains.slice_mut(self.left), struck, news, &mut ())
                .map_err(|_| Conflict)?;
            changed.fill(0);
            struck[..count].iter().for_each(|&[cell, ..]| changed[cell as usize / 64] |= flag(cell as usize));
            for (first, (&changed, vars)) in
                (0..).step_by(64).zip(changed.iter().zip(self.grid.vars().chunks(64)))
            {
                for bit in ones(changed) {
                    let kept = domains.slice(self.left)[first + bit];
                    domains.remove_word(vars[bit], FIRST_DIGIT, !kept)?;
                }
            }
        }
        Ok(Status::Fixpoint)
    }

    fn enrol(&mut self, setup: &mut Setup<'_>) {
        for (index, &var) in self.grid.vars().iter().enumerate() {
            setup.watch_flagged(var, Event::Domain, flag(index));
        }
        for house in self.grid.geometry().houses() {
            setup.implies_distinct(&self.grid.house_vars(house).collect::<Vec<_>>());
        }
        setup.name(self.name.clone());
        setup.priority(self.priority);
        self.locks = Arc::new(Locks::new(self.grid.geometry(), &self.needs, &self.locked_candidates));
        self.left = setup.trailed_slice(&self.needs.blank(!self.hidden_singles));
    }
}

impl Propagator for Houses {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() || !self.grid.geometry().is_all_houses() {
            return setup.replace_with(self.grid.pairs());
        }
        if matches!(setup.inference(), Inference::Mac | Inference::Probing)
            && let Some(planes) = Planes::new(self)
        {
            return setup.replace_with([planes]);
        }
        self.enrol(setup);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.follow_news(domains, domains.flags())
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        steps::explain(&self.needs, &self.grid, dead_end);
    }
}
