//! Branch and bound: each solution must cost less than the one before. Of several costs, each is
//! minimised in turn while those before it are held at their least.

use std::sync::Arc;

use crate::domains::Domains;
use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::search::progress::Proved;
use crate::variables::{Atom, IntVar};

#[derive(Clone, Debug)]
pub(in crate::search) struct Optimizer {
    costs: Arc<[IntVar]>,
    /// How many of the costs are proved least.
    settled: usize,
    /// The costs of the best known solution, whoever found it.
    best: Option<Vec<i64>>,
}

impl Optimizer {
    /// `None` if there is no cost.
    pub fn new(costs: &Arc<[IntVar]>) -> Option<Self> {
        (!costs.is_empty()).then(|| Self { costs: costs.clone(), settled: 0, best: None })
    }

    /// Whether it puts one question to the core, so that threads can share out one tree.
    pub fn asks_once(&self) -> bool {
        self.costs.len() == 1
    }

    /// The costs of the solution in `domains`. The better of two compares as less.
    fn costs_in(&self, domains: &Domains) -> Vec<i64> {
        self.costs.iter().map(|&cost| domains.min(cost)).collect()
    }

    /// Takes note of a solution that was found elsewhere.
    pub fn beat(&mut self, costs: Vec<i64>) {
        if self.best.as_ref().is_none_or(|best| costs < *best) {
            self.best = Some(costs);
        }
    }

    pub fn proved(&self, core: &Core) -> Proved {
        let floor = self.best.as_ref().map_or(core.floor(), |best| core.floor().min(best[0]));
        if self.settled == 0 {
            Proved { rank: 0, floor }
        } else {
            Proved { rank: self.settled, ..Proved::NOTHING }
        }
    }

    fn bounds(&self) -> impl Iterator<Item = Atom> + '_ {
        let known = self.costs.iter().zip(self.best.iter().flatten()).take(self.settled + 1);
        known.enumerate().map(|(rank, (cost, best))| cost.at_most(best - i64::from(rank == self.settled)))
    }

    /// Goes on to a better solution. False if there is none. The core may keep the bounds for good.
    pub fn improve(&mut self, core: &mut Core) -> Result<bool, Stopped> {
        if !self.asks_once() {
            return self.improve_under(core, &[]);
        }
        self.bounds().for_each(|bound| core.tighten(bound));
        let answer = core.run()?;
        Ok(self.take(answer, core))
    }

    /// The same under `assumptions`. The bounds are more of them, so the core is fit for any
    /// question afterwards.
    pub fn improve_under(&mut self, core: &mut Core, assumptions: &[Atom]) -> Result<bool, Stopped> {
        loop {
            let answer = core.solve(&Vec::from_iter(assumptions.iter().copied().chain(self.bounds())))?;
            if answer == Answer::Solution || self.best.is_none() || self.settled + 1 == self.costs.len() {
                return Ok(self.take(answer, core));
            }
            self.settled += 1;
            (core.guide().cost, core.guide().stride) = (Some(self.costs[self.settled]), 0);
        }
    }

    fn take(&mut self, answer: Answer, core: &mut Core) -> bool {
        if answer == Answer::Solution {
            self.beat(self.costs_in(core.domains()));
            core.follow_solution(self.costs[self.settled]);
        }
        answer == Answer::Solution
    }
}
