//! What [`Houses`] becomes on a small square grid, in a search that never learns.
//!
//! It goes over every house again and again. That is more work than following each deduction, but it
//! takes eight houses in an instruction and few hard branches. It keeps no reasons.

mod layout;
mod state;

use std::sync::Arc;

use arcwise::{Conflict, Domains, Propagator, Setup, Status, TrailedSlice};
use layout::{Layout, Plane};
use state::{Placed, State};

use super::Houses;
use crate::model::grid::{FIRST_DIGIT, candidates, is_last};
use crate::rules::ones;

#[derive(Clone, Debug)]
pub(super) struct Planes {
    houses: Houses,
    layout: Arc<Layout>,
    state: TrailedSlice,
}

impl Planes {
    /// `None` if the grid of `houses` does not fit.
    pub fn new(houses: &Houses) -> Option<Self> {
        let layout = Layout::new(houses.grid.geometry(), &houses.locked_candidates)?;
        Some(Self { houses: houses.clone(), layout: Arc::new(layout), state: TrailedSlice::default() })
    }

    /// Brings `state` up to date with the cells that woke it. Returns those that have one candidate.
    #[inline(always)]
    fn read_news(&self, domains: &Domains, state: &mut State, placed: &mut Placed) -> u128 {
        let (layout, vars, flags) = (&*self.layout, self.houses.grid.vars(), u128::from(domains.flags()));
        let (mut fixed, mut narrowed) = (0, 0);
        for cell in members(state.open.cells(layout.size) & (flags << 64 | flags)) {
            let digits = candidates(domains, vars[cell]);
            fixed |= u128::from(is_last(digits)) << cell;
            narrowed |= u128::from(digits + 1 != 1 << layout.size) << cell;
        }
        for cell in members(narrowed & !fixed) {
            let lost = state.digits(layout, cell) & !candidates(domains, vars[cell]);
            ones(lost).for_each(|digit| state.strike(layout, cell, digit));
        }
        for cell in members(fixed) {
            state.place(layout, cell, candidates(domains, vars[cell]).trailing_zeros() as usize, placed);
        }
        fixed
    }
}

impl Propagator for Planes {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.houses.introduce(setup);
        self.state = setup.trailed_slice(&State::blank(&self.layout));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (layout, before) = (&*self.layout, State::load(domains.slice(self.state)));
        let (mut state, mut placed) = (before.clone(), Placed::default());
        let fixed = self.read_news(domains, &mut state, &mut placed);
        state.settle(layout, self.houses.hidden_singles, &mut placed, &before)?;
        state.store(domains.slice_mut(self.state));
        let planes = before.places.iter().zip(&state.places);
        let changed = planes.fold(Plane::default(), |changed, (&before, &now)| changed | before & !now);
        for cell in members(changed.cells(layout.size) & !fixed) {
            domains.remove_word(self.houses.grid.vars()[cell], FIRST_DIGIT, !state.digits(layout, cell))?;
        }
        Ok(Status::Fixpoint)
    }
}

#[inline(always)]
fn members(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        first
    })
}
