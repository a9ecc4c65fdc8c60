use arcwise::{Conflict, DeadEnd, Domains, Event, IntVar, Priority, Propagator, Setup, Status, Trailed};

use super::Grid;
use super::cell_sets::{all_cells, flag};
use super::grid::{FIRST_DIGIT, value_of};
use crate::grid::DigitSet;
use crate::rules::{NakedSingle, Technique, ones};

/// No digit repeats in a house: a cell's last candidate leaves all its peers.
///
/// This alone states the rules of Sudoku. In statistics it is named `naked-single`.
/// Where inference does not [cascade](arcwise::Inference::cascades), it stands for its pairs.
#[derive(Clone, Debug)]
pub struct Houses {
    grid: Grid,
    priority: Priority,
    /// The cells whose digit has yet to leave their peers.
    open: Vec<Trailed<u64>>,
    /// Per digit, the cells that it has not been removed from here.
    allowed: Vec<Trailed<u64>>,
    /// The cells that are fixed but still open.
    wave: Vec<u64>,
    /// The same cells as indices, each with the index of its digit.
    arrivals: Vec<(usize, usize)>,
    /// The cells that the wave reaches, and per cell the digits that it takes from them.
    reached: Vec<u64>,
    lost: Vec<[u64; 64]>,
}

impl Houses {
    /// The constraint on every house of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let words = grid.vars().len().div_ceil(64);
        Self {
            grid: grid.clone(),
            priority: Priority::CONSTANT,
            open: Vec::new(),
            allowed: Vec::new(),
            wave: vec![0; words],
            arrivals: Vec::new(),
            reached: vec![0; words],
            lost: vec![[0; 64]; words],
        }
    }

    /// Sets its place in the queue. By default it goes first.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Works out what the cells of the wave take from their peers.
    #[inline(never)]
    fn spread(&mut self, domains: &mut Domains) {
        let (vars, words) = (self.grid.vars(), self.wave.len());
        self.arrivals.clear();
        for (word, &wave) in self.wave.iter().enumerate() {
            for index in ones(wave).map(|bit| 64 * word + bit) {
                self.arrivals.push((index, (domains.min(vars[index]) - FIRST_DIGIT) as usize));
            }
        }
        for (word, lost) in self.lost.iter_mut().enumerate() {
            let (open, mut reached) = (domains.get(self.open[word]), 0);
            for &(index, digit) in &self.arrivals {
                let allowed = self.allowed[digit * words + word];
                let before = domains.get(allowed);
                let hit = before & open & self.grid.peers(index)[word];
                if hit != 0 {
                    domains.set(allowed, before ^ hit);
                    reached |= hit;
                    ones(hit).for_each(|bit| lost[bit] |= 1 << digit);
                }
            }
            self.reached[word] = reached;
            domains.set(self.open[word], open & !self.wave[word]);
        }
    }

    /// Takes it from them. Those that this fixes are the next wave.
    #[inline]
    fn narrow(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (word, vars) in self.grid.vars().chunks(64).enumerate() {
            let fixed = narrow_word(domains, 64 * word, vars, self.reached[word], &mut self.lost[word])?;
            self.wave[word] = fixed & domains.get(self.open[word]);
        }
        Ok(())
    }
}

/// Removes what the `reached` cells from `first` on have `lost`, and returns those that are fixed.
#[inline(never)]
fn narrow_word(
    domains: &mut Domains,
    first: usize,
    vars: &[IntVar],
    reached: u64,
    lost: &mut [u64; 64],
) -> Result<u64, Conflict> {
    let mut fixed = 0;
    for bit in ones(reached) {
        domains.note((first + bit) as u64);
        domains.remove_word(vars[bit], FIRST_DIGIT, std::mem::take(&mut lost[bit]))?;
        fixed |= u64::from(domains.is_fixed(vars[bit])) << bit;
    }
    Ok(fixed)
}

impl Propagator for Houses {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() {
            return setup.replace_with(self.grid.pairs());
        }
        let vars = self.grid.vars();
        vars.iter().enumerate().for_each(|(index, &var)| setup.watch_flagged(var, Event::Fixed, flag(index)));
        setup.name(NakedSingle.name());
        setup.priority(self.priority);
        self.open = all_cells(setup, vars.len());
        self.allowed = (0..self.grid.geometry().size()).flat_map(|_| all_cells(setup, vars.len())).collect();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let vars = self.grid.vars();
        for (word, (wave, &open)) in self.wave.iter_mut().zip(&self.open).enumerate() {
            let fixed = |bit: usize| u64::from(domains.is_fixed(vars[64 * word + bit])) << bit;
            *wave = ones(domains.get(open) & domains.flags()).map(fixed).sum();
        }
        while self.wave.iter().any(|&wave| wave != 0) {
            self.spread(domains);
            if let Err(conflict) = self.narrow(domains) {
                for (lost, &reached) in self.lost.iter_mut().zip(&self.reached) {
                    ones(reached).for_each(|bit| lost[bit] = 0);
                }
                return Err(conflict);
            }
        }
        Ok(Status::Fixpoint)
    }

    /// Each digit that the noted cell has left is fixed in a peer.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let geometry = self.grid.geometry();
        let cell = geometry.cells()[dead_end.note() as usize];
        let var = self.grid.var(cell);
        let left = DigitSet::from_bits(dead_end.word(var, FIRST_DIGIT));
        // An assumed digit rules out the others by itself.
        if dead_end.assumed() != Some(var.is(dead_end.min(var))) {
            self.grid.lacks(cell, geometry.digits() - left).for_each(|atom| dead_end.blame(atom));
        }
        for value in left.iter().map(value_of) {
            let mut claims = geometry.peers(cell).iter().map(|&peer| self.grid.var(peer).is(value));
            match claims.find(|&claim| dead_end.is_true(claim)) {
                Some(claim) => dead_end.blame(claim),
                None => return dead_end.blame_all(),
            }
        }
    }
}
