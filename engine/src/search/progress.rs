//! What an optimisation reports while it runs.

use std::fmt;
use std::sync::Arc;

/// One of the ways of searching that take turns under [`Inference::Adaptive`](crate::Inference::Adaptive).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tactic {
    /// The complete search that every solver has.
    Tree,
    /// A complete search that a linear relaxation prunes and steers.
    Relaxation,
    /// Assuming that the cost is low, and raising the bound by each refutation.
    Cores,
    /// Keeping most of a solution, and searching the rest.
    Neighbourhoods,
    /// Changing one value at a time until no constraint is broken.
    LocalSearch,
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tree => "tree",
            Self::Relaxation => "relaxation",
            Self::Cores => "cores",
            Self::Neighbourhoods => "neighbourhoods",
            Self::LocalSearch => "local-search",
        })
    }
}

/// Who found something, and how.
#[derive(Clone, Copy, Debug)]
pub(super) struct Credit {
    pub tactic: Tactic,
    pub detail: &'static str,
}

impl Credit {
    pub const TREE: Self = Self { tactic: Tactic::Tree, detail: "" };
}

/// A better solution or a better bound, as [`Search::observe`](crate::Search::observe) reports it.
/// Its numbers are those of the first objective. It displays as a line of a log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Update {
    /// Whether there is a new solution. If not, the bound has moved.
    pub is_solution: bool,
    /// The objective of the best solution so far.
    pub objective: Option<i64>,
    /// No solution is better than this.
    pub bound: i64,
    /// Who found it.
    pub tactic: Tactic,
    /// A few words on how, for people to read. There may be none.
    pub detail: &'static str,
}

impl Update {
    /// As [`Solver::gap`](crate::Solver::gap).
    pub fn gap(&self) -> Option<f64> {
        self.objective.map(|objective| gap(objective, self.bound))
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objective = self.objective.map_or("-".into(), |objective| objective.to_string());
        let gap = self.gap().map_or("-".into(), |gap| format!("{:.2}%", 100.0 * gap));
        let news = if self.is_solution { "solution" } else { "bound" };
        write!(f, "best {objective:>10}  bound {:>10}  gap {gap:>8}  {news} by {}", self.bound, self.tactic)?;
        if self.detail.is_empty() { Ok(()) } else { write!(f, " ({})", self.detail) }
    }
}

fn gap(best: i64, bound: i64) -> f64 {
    best.abs_diff(bound) as f64 / best.unsigned_abs().max(1) as f64
}

/// How far a proof has come: the costs before `rank` are proved least, and then that one is at
/// least `floor`. The further of two compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Proved {
    pub rank: usize,
    pub floor: i64,
}

impl Proved {
    pub const NOTHING: Self = Self { rank: 0, floor: i64::MIN };
}

pub(super) type Observer = Arc<dyn Fn(&Update) + Send + Sync>;

/// The best cost and bound of one search, as its caller knows them.
#[derive(Clone)]
pub(super) struct Monitor {
    observer: Option<Observer>,
    /// What turns the first cost into the first objective.
    sign: i64,
    best: Vec<i64>,
    proved: Proved,
}

impl Monitor {
    pub fn new(observer: Option<Observer>, maximizes: bool) -> Self {
        Self { observer, sign: if maximizes { -1 } else { 1 }, best: Vec::new(), proved: Proved::NOTHING }
    }

    #[inline]
    pub fn reset(&mut self) {
        self.best.clear();
        self.proved = Proved::NOTHING;
    }

    pub fn bound(&self) -> Option<i64> {
        let floor = if self.proved.rank == 0 { self.proved.floor } else { i64::MAX };
        let floor = self.best.first().map_or(floor, |&best| floor.min(best));
        (floor != i64::MIN && floor != i64::MAX).then(|| self.sign * floor)
    }

    pub fn gap(&self) -> Option<f64> {
        Some(gap(self.sign * self.best.first()?, self.bound()?))
    }

    /// Whether all that is left open is a gap of up to `limit` in the last objective.
    pub fn is_within(&self, limit: f64) -> bool {
        let Proved { rank, floor } = self.proved;
        self.best
            .last()
            .is_some_and(|&best| rank + 1 == self.best.len() && floor < best && gap(best, floor) <= limit)
    }

    pub fn note(&mut self, costs: Option<Vec<i64>>, proved: Proved, Credit { tactic, detail }: Credit) {
        let (before, is_solution) = (self.bound(), costs.is_some());
        self.proved = self.proved.max(proved);
        costs.into_iter().for_each(|costs| self.best = costs);
        if let (Some(observer), Some(bound)) = (&self.observer, self.bound())
            && (is_solution || before != Some(bound))
        {
            let objective = self.best.first().map(|best| self.sign * best);
            observer(&Update { is_solution, objective, bound, tactic, detail });
        }
    }
}
