use arcwise::{Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status, Trailed};

use super::Grid;
use super::cell_sets::{all_cells, flag};
use super::grid::{FIRST_DIGIT, candidates, is_last, value_of};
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
    /// The cells that the wave reaches, and per cell the digits that it takes from them.
    reached: Vec<u64>,
    lost: Vec<u64>,
}

impl Houses {
    /// The constraint on every house of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (cells, words) = (grid.vars().len(), grid.vars().len().div_ceil(64));
        Self {
            grid: grid.clone(),
            priority: Priority::CONSTANT,
            open: Vec::new(),
            allowed: Vec::new(),
            wave: vec![0; words],
            reached: vec![0; words],
            lost: vec![0; cells],
        }
    }

    /// Sets its place in the queue. By default it goes first.
    #[must_use]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Works out what the cells of the wave take from their peers.
    #[inline]
    fn spread(&mut self, domains: &mut Domains) {
        let (vars, words) = (self.grid.vars(), self.wave.len());
        for (word, &wave) in self.wave.iter().enumerate().filter(|&(_, &wave)| wave != 0) {
            for index in ones(wave).map(|bit| 64 * word + bit) {
                let digit = (domains.min(vars[index]) - FIRST_DIGIT) as usize;
                let sets = self.allowed[digit * words..].iter().zip(&self.open).zip(self.grid.peers(index));
                for (word, (((&allowed, &open), &peers), reached)) in sets.zip(&mut self.reached).enumerate()
                {
                    let before = domains.get(allowed);
                    let hit = before & peers & domains.get(open);
                    if hit != 0 {
                        domains.set(allowed, before ^ hit);
                        *reached |= hit;
                        ones(hit).for_each(|bit| self.lost[64 * word + bit] |= 1 << digit);
                    }
                }
            }
            domains.set(self.open[word], domains.get(self.open[word]) & !wave);
        }
    }

    /// Takes it from them. Those that this fixes are the next wave.
    #[inline]
    fn narrow(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let vars = self.grid.vars();
        for (word, (reached, wave)) in self.reached.iter_mut().zip(&mut self.wave).enumerate() {
            let mut fixed = 0;
            for bit in ones(std::mem::take(reached)) {
                let index = 64 * word + bit;
                let (var, lost) = (vars[index], std::mem::take(&mut self.lost[index]));
                fixed |= u64::from(is_last(candidates(domains, var) & !lost)) << bit;
                domains.note(index as u64);
                domains.remove_word(var, FIRST_DIGIT, lost)?;
            }
            *wave = fixed & domains.get(self.open[word]);
        }
        Ok(())
    }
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
                self.reached.fill(0);
                self.lost.fill(0);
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
        for value in geometry.digits().iter().map(value_of) {
            if !dead_end.contains(var, value) {
                dead_end.blame(var.is_not(value));
                continue;
            }
            let mut claims = geometry.peers(cell).iter().map(|&peer| self.grid.var(peer).is(value));
            match claims.find(|&claim| dead_end.is_true(claim)) {
                Some(claim) => dead_end.blame(claim),
                None => return dead_end.blame_all(),
            }
        }
    }
}
