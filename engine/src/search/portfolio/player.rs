//! A tactic at work: what it keeps from one turn to the next.

use super::cores::Cores;
use super::descent::Descent;
use super::local::LocalSearch;
use super::neighbourhoods::Neighbourhoods;
use super::probes::Probes;
use super::scene::{Relaxed, Scene};
use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::search::progress::Tactic;

const CUT_ROUNDS: u32 = 25;
/// A relaxation whose nodes take more work than this is worth less in proportion.
const DEAREST_NODE: f64 = 50_000.0;
/// The work of reading one term of a model as rows.
const RELAXING_WORK: u64 = 12;

#[derive(Clone)]
pub(super) enum Player {
    Relaxed(Descent),
    Cores(Cores),
    Probes(Probes),
    Neighbourhoods(Box<Neighbourhoods>),
    Local(Box<LocalSearch>),
}

impl Player {
    /// Readies `core`, a copy of the blank one. `None` if the tactic has nothing to work on.
    pub fn new(tactic: Tactic, core: &mut Core, scene: &Scene, seed: u64) -> Option<Self> {
        let outline = scene.outline();
        match tactic {
            Tactic::Tree => None,
            Tactic::Relaxation => {
                let program = Some(scene.survey.program()).filter(|program| !program.is_empty())?;
                core.start_under(&scene.held);
                core.charge(RELAXING_WORK * program.size() as u64);
                core.relax(program.clone(), CUT_ROUNDS);
                outline.cost.into_iter().for_each(|cost| core.watch(cost));
                Some(Self::Relaxed(Descent::default()))
            }
            Tactic::Cores => {
                let cost = outline.cost?;
                core.start_lasting_under(&scene.held);
                Some(match outline.addends.terms.len() {
                    ..=1 => Self::Probes(Probes::new(cost, outline.root.min(cost))),
                    _ => Self::Cores(Cores::new(&outline.addends)),
                })
            }
            Tactic::Neighbourhoods => Some(Self::Neighbourhoods(Box::new(Neighbourhoods::new(scene, seed)?))),
            Tactic::LocalSearch => Some(Self::Local(Box::new(LocalSearch::new(scene, seed)?))),
        }
    }

    /// Goes on to a solution, which may be no better than the best, or to a proof that none is better.
    pub fn advance(&mut self, core: &mut Core, scene: &Scene) -> Result<Answer, Stopped> {
        match self {
            Self::Relaxed(descent) => descent.advance(core, scene.outline().cost, scene.best.as_ref()),
            Self::Cores(cores) => cores.advance(core, scene),
            Self::Probes(probes) => probes.advance(core, scene),
            Self::Neighbourhoods(neighbourhoods) => neighbourhoods.advance(core, scene),
            Self::Local(local) => local.advance(core, scene),
        }
    }

    /// Whether its core searches the whole problem, so that it can use lemmas and give them.
    pub fn is_complete(&self) -> bool {
        matches!(self, Self::Relaxed(_) | Self::Cores(_) | Self::Probes(_))
    }

    /// No solution that beats the best costs less.
    pub fn floor(&self, core: &Core) -> i64 {
        match self {
            Self::Relaxed(_) => core.floor(),
            Self::Cores(Cores { floor, .. }) | Self::Probes(Probes { floor, .. }) => *floor,
            Self::Neighbourhoods(_) | Self::Local(_) => i64::MIN,
        }
    }

    pub fn detail(&self) -> &'static str {
        if let Self::Neighbourhoods(neighbourhoods) = self { neighbourhoods.detail() } else { "" }
    }

    /// For the relaxation, what it has shown.
    pub fn relaxed(&self, core: &Core, scene: &Scene) -> Option<Relaxed> {
        let relaxation = core.relaxation().filter(|_| self.is_complete())?;
        let closure = scene.closure(relaxation.root_bound).unwrap_or(0.0);
        let usefulness = (relaxation.refutations + 5) as f64 / (core.failures() + 20) as f64;
        // Without a solution to measure the bound by, only refutations tell.
        let knowledge = if scene.best_cost().is_some() {
            closure * closure * closure * (4.0 * usefulness).min(1.0)
        } else {
            usefulness.min(0.6)
        };
        let promise = knowledge
            * (DEAREST_NODE * (core.statistics().nodes + 10) as f64 / (core.work() + 1) as f64).min(1.0);
        Some(Relaxed { solution: relaxation.root_solution.clone(), promise })
    }

    /// Its plain share of the work, where the tree's is 1. `freshness` falls from 1 while it gains nothing.
    pub fn keenness(&self, scene: &Scene, freshness: f64) -> f64 {
        let is_optimising = scene.outline().cost.is_some();
        match self {
            Self::Relaxed(_) => 0.02 + freshness + 5.0 * scene.relaxed.promise * scene.relaxed.promise,
            Self::Cores(cores) => 0.04 + freshness * (0.4 + scene.closure(cores.floor as f64).unwrap_or(0.0)),
            Self::Probes(_) => 0.05 + 0.3 * freshness,
            Self::Neighbourhoods(_) if scene.best.is_none() => 0.05 + 0.5 * freshness,
            Self::Neighbourhoods(_) => 0.7 + 0.5 * freshness,
            Self::Local(_) if is_optimising && scene.best.is_some() => 0.03 + 0.4 * freshness,
            Self::Local(_) => 0.08 + 0.4 * freshness,
        }
    }
}
