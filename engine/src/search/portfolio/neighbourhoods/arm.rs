//! The kinds of neighbourhood that a model has, and how large each should be.

use std::sync::Arc;

use super::pick::Selector;
use super::pool::{Pool, Role};
use crate::search::portfolio::scene::Scene;

const FIRST_SIZE: f64 = 12.0;
const LEAST_SIZE: f64 = 2.0;
/// The size changes by this factor at first, and by less and less down to the last.
const FIRST_STEP: f64 = 1.6;
const LAST_STEP: f64 = 1.07;

#[derive(Clone)]
pub(super) enum Kind {
    /// Keep nothing.
    Afresh,
    /// Keep what the user's function at this place says.
    Users(usize),
    Picked(Arc<Pool>, Selector),
}

#[derive(Clone)]
pub(super) struct Arm {
    pub kind: Kind,
    /// Whether the relaxation helps to search it, which makes a larger one affordable.
    pub is_relaxed: bool,
    size: f64,
    step: f64,
}

impl Arm {
    /// The first keeps nothing.
    pub fn all(scene: &Scene) -> Vec<Self> {
        use Selector::{Costly, Disputed, Graph, Random, Route, Run, Statement, Value, Window};
        let arm = |kind, is_relaxed| Self { kind, is_relaxed, size: FIRST_SIZE, step: FIRST_STEP };
        let mut arms = vec![arm(Kind::Afresh, false)];
        arms.extend((0..scene.mix.neighbourhoods.len()).map(|place| arm(Kind::Users(place), false)));
        for pool in Pool::all(scene.outline(), &scene.mix.branched) {
            let (plain, relaxed): (&[_], &[_]) = match pool.role {
                Role::Starts => (&[Window, Random, Run, Statement, Costly], &[]),
                Role::Successors => (&[Route, Value, Random], &[Route, Disputed]),
                Role::Values => (
                    &[Random, Run, Graph, Value, Costly, Statement, Window],
                    &[Disputed, Random, Run, Graph, Statement],
                ),
            };
            for (selectors, is_relaxed) in [(plain, false), (relaxed, true)] {
                arms.extend(
                    selectors.iter().map(|&selector| arm(Kind::Picked(pool.clone(), selector), is_relaxed)),
                );
            }
        }
        arms
    }

    pub fn size(&self) -> usize {
        self.size as usize
    }

    pub fn keenness(&self, scene: &Scene) -> f64 {
        match &self.kind {
            Kind::Afresh => 0.3,
            _ if scene.best.is_none() => 0.0,
            Kind::Users(_) => 3.0,
            _ if self.is_relaxed => 2.0 * scene.relaxed.promise,
            Kind::Picked(_, Selector::Route) => 6.0,
            Kind::Picked(pool, Selector::Window) if pool.role == Role::Starts => 8.0,
            Kind::Picked(pool, _) if pool.role != Role::Values => 2.0,
            Kind::Picked(..) => 1.0,
        }
    }

    /// About half the attempts should be searched to their end.
    pub fn adapt(&mut self, was_exhausted: bool) {
        let Kind::Picked(pool, _) = &self.kind else { return };
        let size = if was_exhausted { self.size * self.step } else { self.size / self.step };
        self.size = size.min(pool.vars.len() as f64).max(LEAST_SIZE);
        self.step = LAST_STEP.max(1.0 + (self.step - 1.0) * if was_exhausted { 0.95 } else { 0.7 });
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Afresh => "greedy",
            Kind::Users(_) => "the user's",
            Kind::Picked(_, selector) => selector.name(),
        }
    }
}
