//! What every tactic may read.

use std::sync::{Arc, OnceLock};

use crate::compile::Mapping;
use crate::domains::Domains;
use crate::model::Entry;
use crate::outline::Outline;
use crate::relaxation::{Column, Program, relax};
use crate::search::core::Core;
use crate::search::progress::Tactic;
use crate::search::settings::Neighbourhood;
use crate::variables::{Atom, IntVar};

/// What a solver's portfolios are made from.
pub(in crate::search) struct Mix {
    pub entries: Arc<Vec<Entry>>,
    pub mapping: Arc<Mapping>,
    /// Those that the user asked for, if not all.
    pub tactics: Option<Vec<Tactic>>,
    pub neighbourhoods: Vec<Neighbourhood>,
    /// The variables that the branchers decide, where that is known.
    pub branched: Vec<IntVar>,
    pub seed: u64,
}

/// A solution, in the network's terms.
#[derive(Debug)]
pub(in crate::search) struct Incumbent {
    /// The better of two compares as less.
    pub costs: Vec<i64>,
    /// By the variable's index.
    pub values: Vec<i64>,
}

impl Incumbent {
    pub fn new(domains: &Domains, var_count: usize, costs: &[IntVar]) -> Self {
        Self {
            costs: costs.iter().map(|&cost| domains.min(cost)).collect(),
            values: domains.vars[..var_count].iter().map(|domain| domain.state.min()).collect(),
        }
    }

    pub fn value(&self, var: IntVar) -> i64 {
        var.show(self.values[var.index()])
    }
}

/// What is read off the model, once for all threads.
pub(super) struct Survey {
    pub outline: Arc<Outline>,
    program: OnceLock<Arc<Program>>,
}

impl Survey {
    pub fn new(outline: Outline) -> Self {
        Self { outline: Arc::new(outline), program: OnceLock::new() }
    }

    pub fn program(&self) -> &Arc<Program> {
        self.program.get_or_init(|| Arc::new(relax(&self.outline)))
    }
}

/// What the relaxation has shown at the root.
#[derive(Clone, Default)]
pub(in crate::search) struct Relaxed {
    pub solution: Option<Arc<[(Column, f32)]>>,
    /// From 0 to 1, how much it seems to know.
    pub promise: f64,
}

/// The search for the least value of one cost, or for any solution.
#[derive(Clone)]
pub(super) struct Scene {
    pub mix: Arc<Mix>,
    pub survey: Arc<Survey>,
    /// A core that has only propagated the model.
    pub blank: Arc<Core>,
    /// What holds the earlier costs at their least.
    pub held: Vec<Atom>,
    pub best: Option<Arc<Incumbent>>,
    pub floor: i64,
    pub relaxed: Relaxed,
}

impl Scene {
    pub fn outline(&self) -> &Arc<Outline> {
        &self.survey.outline
    }

    pub fn best_cost(&self) -> Option<i64> {
        Some(self.best.as_ref()?.value(self.outline().cost?))
    }

    /// What a better solution must meet.
    pub fn bound(&self) -> Option<Atom> {
        Some(self.outline().cost?.at_most(self.best_cost()? - 1))
    }

    /// The part that a bound of `floor` closes, of the gap that propagation leaves.
    pub fn closure(&self, floor: f64) -> Option<f64> {
        let plain = self.outline().root.min(self.outline().cost?) as f64;
        Some(((floor - plain) / (self.best_cost()? as f64 - plain).max(1.0)).clamp(0.0, 1.0))
    }
}
