//! The kinds of neighbourhood that a model has, and how large each should be.

use std::sync::Arc;

use super::pick::Selector;
use super::pool::{Pool, Role};
use crate::search::portfolio::scene::Scene;

/// So many greedy solutions are tried early, as one of them may save many small steps.
const FRESH_STARTS: u32 = 5;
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
    /// Keep most arcs of the routes, which have this many nodes at most.
    Routes(usize),
    Picked(Arc<Pool>, Selector),
}

#[derive(Clone)]
pub(super) struct Arm {
    pub kind: Kind,
    /// Whether the relaxation helps to search it, which makes a larger one affordable.
    pub is_relaxed: bool,
    size: f64,
    step: f64,
    attempts: u32,
}

impl Arm {
    /// The first keeps nothing.
    pub fn all(scene: &Scene) -> Vec<Self> {
        use Selector::{Costly, Disputed, Graph, Random, Run, Statement, Value, Window};
        let arm =
            |kind, is_relaxed| Self { kind, is_relaxed, size: FIRST_SIZE, step: FIRST_STEP, attempts: 0 };
        let mut arms = vec![arm(Kind::Afresh, false)];
        arms.extend((0..scene.mix.neighbourhoods.len()).map(|place| arm(Kind::Users(place), false)));
        if let Some(nodes) = scene.outline().road_maps.iter().map(|map| map.exits.len()).max() {
            arms.extend([false, true].map(|is_relaxed| arm(Kind::Routes(nodes), is_relaxed)));
        }
        for pool in Pool::all(scene.outline(), &scene.mix.branched) {
            let (plain, relaxed): (&[_], &[_]) = match pool.role {
                Role::Starts => (&[Window, Random, Run, Statement, Costly], &[]),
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
            Kind::Afresh if self.attempts < FRESH_STARTS => 20.0,
            Kind::Afresh => 0.3,
            _ if scene.best.is_none() => 0.0,
            Kind::Users(_) => 3.0,
            Kind::Routes(_) => 12.0 * if self.is_relaxed { scene.relaxed.promise } else { 1.0 },
            _ if self.is_relaxed => 2.0 * scene.relaxed.promise,
            Kind::Picked(pool, Selector::Window) if pool.role == Role::Starts => 8.0,
            Kind::Picked(pool, _) if pool.role != Role::Values => 2.0,
            Kind::Picked(..) => 1.0,
        }
    }

    /// About half the attempts should be searched to their end.
    pub fn adapt(&mut self, was_exhausted: bool) {
        self.attempts = self.attempts.saturating_add(1);
        let most = match &self.kind {
            Kind::Picked(pool, _) => pool.vars.len(),
            Kind::Routes(nodes) => *nodes,
            Kind::Afresh | Kind::Users(_) => return,
        };
        let size = if was_exhausted { self.size * self.step } else { self.size / self.step };
        self.size = size.min(most as f64).max(LEAST_SIZE);
        self.step = LAST_STEP.max(1.0 + (self.step - 1.0) * if was_exhausted { 0.95 } else { 0.7 });
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Afresh => "greedy",
            Kind::Users(_) => "the user's",
            Kind::Routes(_) => "routes",
            Kind::Picked(_, selector) => selector.name(),
        }
    }
}
