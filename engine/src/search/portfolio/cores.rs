//! Core-guided search, after the OLL algorithm: assume that every term of the cost is at its least.
//! A set of terms that cannot all be raises the bound, and their sum becomes a term of its own.
//!
//! Heavy terms are assumed first, and the sums wait until the rest has a solution.

use std::collections::HashMap;

use super::scene::Scene;
use crate::outline::Addends;
use crate::propagation::{Lemma, Stopped};
use crate::search::core::{Answer, Core};
use crate::variables::{Atom, IntVar};

/// The work for the attempt to do without one member of a core, and the largest core that gets any.
const SHRINK_WORK: u64 = 1 << 14;
const MOST_SHRUNK: usize = 64;

#[derive(Clone, Debug)]
enum Stage {
    /// About to assume anew.
    Opening,
    Asking,
    /// The members of a core that are needed, and those not yet tried.
    Shrinking(Vec<Atom>, Vec<Atom>),
}

/// The cost is the constant, plus each term's weight times its view, plus each waiting sum's.
#[derive(Clone, Debug)]
pub(super) struct Cores {
    terms: Vec<(i64, IntVar)>,
    constant: i64,
    /// Each as its weight, its views, and the least that they add up to.
    waiting: Vec<(i64, Vec<IntVar>, i64)>,
    /// The least weight that is assumed.
    threshold: i64,
    assumptions: Vec<Atom>,
    /// For each of those, its term and the value that it holds it to.
    assumed: HashMap<Atom, (usize, i64)>,
    stage: Stage,
    has_progressed: bool,
    pub floor: i64,
}

impl Cores {
    pub fn new(addends: &Addends) -> Self {
        Self {
            terms: addends.terms.clone(),
            constant: addends.constant,
            waiting: Vec::new(),
            threshold: i64::MAX,
            assumptions: Vec::new(),
            assumed: HashMap::new(),
            stage: Stage::Opening,
            has_progressed: false,
            floor: i64::MIN,
        }
    }

    pub fn advance(&mut self, core: &mut Core, scene: &Scene) -> Result<Answer, Stopped> {
        loop {
            match std::mem::replace(&mut self.stage, Stage::Asking) {
                Stage::Opening => {
                    self.stage = Stage::Opening;
                    if !self.open(core, scene)? {
                        return Ok(Answer::Refuted);
                    }
                    self.stage = Stage::Asking;
                }
                Stage::Asking if core.solve(&self.assumptions)? == Answer::Solution => {
                    self.stage = Stage::Opening;
                    return Ok(Answer::Solution);
                }
                Stage::Asking => self.stage = Stage::Shrinking(Vec::new(), core.blame()),
                Stage::Shrinking(needed, untried) if needed.is_empty() && untried.is_empty() => {
                    return Ok(Answer::Refuted);
                }
                Stage::Shrinking(needed, untried) => self.shrink(needed, untried, core)?,
            }
            core.spend(self.assumptions.len() as u64)?;
        }
    }

    /// False if no better solution is left.
    fn open(&mut self, core: &mut Core, scene: &Scene) -> Result<bool, Stopped> {
        if !self.waiting.is_empty() {
            let sums: Vec<_> = self.waiting.iter().map(|(_, views, least)| (&views[..], *least)).collect();
            let totals = core.add_sums(&sums);
            self.terms.retain(|term| term.0 > 0);
            self.terms.extend(self.waiting.drain(..).map(|sum| sum.0).zip(totals));
            core.charge(4 * scene.outline().size());
        }
        if !core.propagate(&[])? {
            return Ok(false);
        }
        let domains = core.domains();
        let least =
            self.terms.iter().map(|&(weight, view)| i128::from(weight) * i128::from(domains.min(view)));
        self.floor = (least.sum::<i128>() + i128::from(self.constant)).min(IntVar::MAX.into()) as i64;
        let open = self.terms.iter().enumerate().filter(|(_, term)| !domains.is_fixed(term.1));
        if !std::mem::take(&mut self.has_progressed) {
            let lighter =
                open.clone().map(|(_, term)| term.0).filter(|&weight| weight < self.threshold).max();
            self.threshold = lighter.map_or(1, |weight| weight - weight / 2);
        }
        let heavy = open.clone().filter(|(_, term)| term.0 >= self.threshold);
        let held =
            heavy.map(|(place, &(_, view))| (view.at_most(domains.min(view)), (place, domains.min(view))));
        self.assumptions = held.clone().map(|(atom, _)| atom).collect();
        self.assumed = held.collect();
        // No term may use up more than the gap.
        let Some(room) = scene.best_cost().map(|best| best - 1 - self.floor) else { return Ok(true) };
        let caps =
            open.map(|(_, &(weight, view))| view.at_most(domains.min(view).saturating_add(room / weight)));
        let caps: Vec<_> =
            caps.filter(|&cap| !domains.is_true(cap)).map(|cap| Lemma::from_iter([cap])).collect();
        core.accept_lemmas(caps);
        Ok(room >= 0)
    }

    fn shrink(
        &mut self,
        mut needed: Vec<Atom>,
        mut untried: Vec<Atom>,
        core: &mut Core,
    ) -> Result<(), Stopped> {
        if untried.is_empty() || !(2..=MOST_SHRUNK).contains(&(needed.len() + untried.len())) {
            needed.append(&mut untried);
            self.pay_for(&needed, core);
            return Ok(());
        }
        let (left_out, others) = (untried.remove(0), [&needed[..], &untried[..]].concat());
        let answer = core.for_a_turn(SHRINK_WORK, |core| core.solve(&others));
        if answer == Ok(Answer::Refuted) {
            let blamed = core.blame();
            [&mut needed, &mut untried]
                .into_iter()
                .for_each(|atoms| atoms.retain(|atom| blamed.contains(atom)));
        } else {
            needed.push(left_out);
        }
        self.stage = Stage::Shrinking(needed, untried);
        answer.map(drop).or_else(|stopped| if stopped == Stopped::WorkLimit { Ok(()) } else { Err(stopped) })
    }

    fn pay_for(&mut self, members: &[Atom], core: &mut Core) {
        let held: Vec<_> = members.iter().map(|atom| self.assumed[atom]).collect();
        let weight = held.iter().map(|&(place, _)| self.terms[place].0).min().unwrap_or(0);
        (self.floor, self.has_progressed) = (self.floor.saturating_add(weight), true);
        core.accept_lemmas([members.iter().map(|&atom| !atom).collect()]);
        if let [only] = members {
            self.assumed.remove(only);
        } else {
            let views = held.iter().map(|&(place, _)| self.terms[place].1).collect();
            self.waiting.push((weight, views, held.iter().map(|&(_, value)| value).sum::<i64>() + 1));
            held.iter().for_each(|&(place, _)| self.terms[place].0 -= weight);
        }
        let is_heavy = |&(place, _): &(usize, i64)| self.terms[place].0 >= self.threshold;
        self.assumptions.retain(|atom| self.assumed.get(atom).is_some_and(is_heavy));
        if self.assumptions.is_empty() {
            self.stage = Stage::Opening;
        }
    }
}
