//! What [`Houses`] becomes on a square grid up to 9×9, in a search that does not learn.
//!
//! It goes over every house again and again. That is more work than following each deduction, but it
//! takes many houses in an instruction and few hard branches. It keeps no reasons.

mod layout;
mod state;

use std::sync::Arc;

use arcwise::{Conflict, DeadEnd, Domains, Propagator, Setup, Status, TrailedSlice};
use layout::Layout;
use state::State;

use super::Houses;
use crate::model::grid::{FIRST_DIGIT, candidates, is_last};
use crate::simd::{InstructionSet, Job, Square, Vector};

#[derive(Clone)]
pub(super) struct Planes {
    houses: Houses,
    layout: Arc<Layout>,
    instructions: InstructionSet,
    state: TrailedSlice,
    /// Whether reasons were ever wanted, as they are in the harness. The houses do the work from then on.
    has_learnt: bool,
}

impl Planes {
    /// `None` if the grid of `houses` does not fit.
    pub fn new(houses: &Houses) -> Option<Self> {
        Some(Self {
            layout: Arc::new(Layout::new(houses.grid.geometry(), &houses.locked_candidates)?),
            houses: houses.clone(),
            instructions: InstructionSet::detect(houses.simd)?,
            state: TrailedSlice::default(),
            has_learnt: false,
        })
    }
}

impl Propagator for Planes {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.houses.enrol(setup);
        self.state = setup.trailed_slice(&state::blank(&self.layout));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.has_learnt |= domains.is_learning();
        if self.has_learnt {
            // The houses have missed the news until now.
            return self.houses.follow_news(domains, u64::MAX);
        }
        self.instructions.run(Run { planes: self, domains })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.houses.explain(dead_end);
    }
}

struct Run<'a> {
    planes: &'a Planes,
    domains: &'a mut Domains,
}

impl Job for Run<'_> {
    type Output = Result<Status, Conflict>;

    #[inline(always)]
    fn run<V: Vector, S: Square>(self) -> Self::Output {
        let Self { planes, domains } = self;
        let (layout, vars, flags) = (&*planes.layout, planes.houses.grid.vars(), u128::from(domains.flags()));
        let mut state = State::<V>::load(layout, domains.slice(planes.state));
        let (mut fixed, mut narrowed) = (0, 0);
        for cell in members((flags << 64 | flags) & u128::MAX >> (128 - vars.len())) {
            let digits = candidates(domains, vars[cell]);
            fixed |= u128::from(is_last(digits)) << cell;
            narrowed |= u128::from(digits + 1 != 1 << layout.size) << cell;
        }
        for cell in members(narrowed & !fixed) {
            state.narrow(cell, candidates(domains, vars[cell]));
        }
        for cell in members(fixed) {
            state.place(cell, candidates(domains, vars[cell]).trailing_zeros() as usize);
        }
        state.settle(planes.houses.hidden_singles)?;
        let (changed, columns) = (state.store(domains.slice_mut(planes.state)), state.candidates());
        for cell in members(changed & !fixed) {
            let [row, column] = layout.spots[cell].map(usize::from);
            domains.remove_word(vars[cell], FIRST_DIGIT, !u64::from(columns[column].0[row]))?;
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
