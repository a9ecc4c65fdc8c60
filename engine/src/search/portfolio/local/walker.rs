//! Choosing moves: mend one broken statement, in the way that does most good.

use super::gauge::Gauge;
use super::landscape::{Landscape, nearest};
use crate::constraints::{Comparison, Distinct};
use crate::outline::Outline;
use crate::propagation::Stopped;
use crate::random::Random;
use crate::search::core::{Answer, Core};
use crate::search::portfolio::scene::Scene;
use crate::variables::{Atom, IntVar};

/// The decisions that are tried for one broken statement, and the values for each.
const CANDIDATES: usize = 10;
const VALUES: u64 = 12;
/// The steps for which a decision that has changed is left alone, at most.
const TENURE: u64 = 6;
/// One step in so many is taken although it does harm.
const NOISE: u64 = 200;
/// The work that the core gets to accept an assignment, for each term of the model.
const CHECK_WORK: u64 = 100;
const LONGEST_STEP: u64 = 1 << 17;
/// Kinds of statements that give no sense of direction when they are broken.
const BLIND: [&str; 8] =
    ["circuit", "subcircuit", "routes", "disjunctive", "cumulative", "rectangles", "bin_packing", "regular"];

/// A value for a decision, and perhaps one for another.
type Move = [Option<(u32, i64)>; 2];

#[derive(Clone)]
pub(in crate::search::portfolio) struct LocalSearch {
    /// With the bound that it was made for.
    landscape: Option<(Option<Atom>, Landscape)>,
    /// Per variable, the step from which it may change again.
    resting_until: Vec<u64>,
    step: u64,
    random: Random,
}

impl LocalSearch {
    pub fn new(scene: &Scene, seed: u64) -> Option<Self> {
        let Outline { entries, decisions, root, .. } = &**scene.outline();
        let suits = entries.iter().all(|entry| !entry.is_opaque() && !BLIND.contains(&entry.claim.kind()));
        let resting_until = vec![0; root.vars.len()];
        (suits && !decisions.is_empty()).then(|| Self {
            landscape: None,
            resting_until,
            step: 0,
            random: Random::new(seed),
        })
    }

    pub fn advance(&mut self, core: &mut Core, scene: &Scene) -> Result<Answer, Stopped> {
        let (outline, bound) = (scene.outline(), scene.bound());
        let mut fixings: Vec<_> = scene.held.iter().copied().chain(bound).collect();
        let mut landscape = match self.landscape.take() {
            Some((own, landscape)) if own == bound => landscape,
            earlier => {
                core.start_under(&fixings);
                match core.for_a_turn(CHECK_WORK * outline.size() + (1 << 16), |core| core.propagate(&[])) {
                    Ok(false) => return Ok(Answer::Refuted),
                    Ok(true) | Err(Stopped::WorkLimit) => {}
                    Err(stopped) => return Err(stopped),
                }
                let cheapest = |index| outline.tastes.cheapest(outline.root.var(index), core.domains()).0;
                let wanted = |index: usize| {
                    scene.best.as_ref().map_or_else(|| cheapest(index), |best| best.values[index])
                };
                let mut landscape = Landscape::new(outline.clone(), core.domains().clone(), wanted);
                // Which statements are hard stays true under a new bound.
                let weights =
                    earlier.iter().flat_map(|(_, earlier)| &earlier.accounts).map(|account| account.weight);
                landscape
                    .accounts
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(account, weight)| account.weight = weight);
                landscape
            }
        };
        let outcome = self.walk(&mut landscape, &mut fixings, core, outline);
        self.landscape = Some((bound, landscape));
        outcome
    }

    fn walk(
        &mut self,
        landscape: &mut Landscape,
        fixings: &mut Vec<Atom>,
        core: &mut Core,
        outline: &Outline,
    ) -> Result<Answer, Stopped> {
        loop {
            core.spend(std::mem::take(&mut landscape.work) / 2)?;
            if !landscape.broken.is_empty() {
                self.take_step(landscape, outline);
                continue;
            }
            let (given, value) = (fixings.len(), |&index: &u32| {
                outline.root.var(index as usize).is(landscape.values[index as usize])
            });
            fixings.extend(outline.decisions.iter().map(value));
            core.start_under(fixings);
            fixings.truncate(given);
            match core.for_a_turn(CHECK_WORK * outline.size() + (1 << 16), Core::run) {
                Ok(Answer::Solution) => return Ok(Answer::Solution),
                Ok(Answer::Refuted) | Err(Stopped::WorkLimit) => {}
                Err(stopped) => return Err(stopped),
            }
            let index = self.random.pick(&outline.decisions);
            landscape.set(index, self.any_value(index, landscape));
            landscape.keep();
        }
    }

    fn take_step(&mut self, landscape: &mut Landscape, outline: &Outline) {
        let entry = self.random.pick(&landscape.broken);
        let (mut best, mut least, mut tried) = (None, f32::INFINITY, Vec::new());
        self.step += 1;
        for _ in 0..CANDIDATES.min(2 * outline.web.scope(entry).len()) {
            let Some(index) =
                self.draw_decision(entry, landscape, outline).filter(|index| !tried.contains(index))
            else {
                continue;
            };
            tried.push(index);
            for candidate in self.moves(index, entry, landscape, outline) {
                // A step on a huge statement must not outlast a turn by much.
                if landscape.work > LONGEST_STEP && best.is_some() {
                    break;
                }
                candidate.iter().flatten().for_each(|&(index, value)| landscape.set(index, value));
                let change = landscape.assess();
                landscape.undo();
                if change < least || change == least && self.random.one_in(2) {
                    (best, least) = (Some(candidate), change);
                }
            }
        }
        if least >= 0.0 {
            landscape.accounts[entry as usize].weight += 1.0;
        }
        for (index, value) in
            best.filter(|_| least <= 0.0 || self.random.one_in(NOISE)).into_iter().flatten().flatten()
        {
            landscape.set(index, value);
            self.resting_until[index as usize] = self.step + 2 + self.random.below(TENURE);
        }
        landscape.keep();
    }

    /// One that the statement depends on, and that is not resting.
    fn draw_decision(&mut self, entry: u32, landscape: &mut Landscape, outline: &Outline) -> Option<u32> {
        let scope = outline.web.scope(entry);
        let is_culprit = |&index: &u32| {
            let (var, value) = (outline.root.var(index as usize), landscape.values[index as usize]);
            match (
                &landscape.accounts[entry as usize].gauge,
                outline.entries[entry as usize].claim.downcast(),
            ) {
                (Gauge::Distinct { holders, .. }, _) => {
                    holders.get(&value).is_some_and(|&holders| holders > 1)
                }
                (&Gauge::Sum { excess, .. }, Some(Comparison { terms, .. })) if terms.len() > CANDIDATES => {
                    let lowers = |&(weight, view): &(i64, IntVar)| {
                        ((weight > 0) == (excess > 0)) == (view.side() == 0)
                    };
                    let term = terms
                        .binary_search_by_key(&var.index(), |term| term.1.index())
                        .ok()
                        .map(|place| &terms[place]);
                    term.is_none_or(|term| {
                        value
                            != if lowers(term) {
                                landscape.domains.min(var)
                            } else {
                                landscape.domains.max(var)
                            }
                    })
                }
                _ => true,
            }
        };
        let mut draws = 0;
        let drawn = (0..scope.len().min(60))
            .map(|_| self.random.pick(scope))
            .inspect(|_| draws += 1)
            .find(is_culprit);
        landscape.work += 4 + 4 * draws;
        let mut index = drawn.or_else(|| (!scope.is_empty()).then(|| self.random.pick(scope)))?;
        for _ in 0..30 {
            let Some(definer) = outline.flow.definer(index) else {
                return Some(index).filter(|&index| self.resting_until[index as usize] <= self.step);
            };
            index = self.random.pick(outline.web.scope(definer.entry));
        }
        None
    }

    fn any_value(&mut self, index: u32, landscape: &Landscape) -> i64 {
        let (domains, var) = (&landscape.domains, landscape.domains.var(index as usize));
        let step = self.random.below((domains.max(var) - domains.min(var)) as u64 + 1);
        nearest(domains, index as usize, domains.min(var) + step as i64)
    }

    fn moves(&mut self, index: u32, entry: u32, landscape: &mut Landscape, outline: &Outline) -> Vec<Move> {
        let (domains, var, now) =
            (&landscape.domains, outline.root.var(index as usize), landscape.values[index as usize]);
        let mut values: Vec<_> = match domains.size(var) {
            ..=VALUES => domains.values(var).collect(),
            _ => {
                (0..VALUES / 2).map(|_| self.any_value(index, landscape)).chain([now - 1, now + 1]).collect()
            }
        };
        if let Gauge::Sum { excess, .. } = landscape.accounts[entry as usize].gauge
            && let Ok(excess) = i64::try_from(excess)
            && domains.size(var) > VALUES
        {
            values.extend([now.saturating_sub(excess), now.saturating_add(excess)]);
        }
        let group = outline
            .web
            .users(index)
            .iter()
            .take(8)
            .find_map(|&user| outline.entries[user as usize].claim.downcast());
        let own =
            |Distinct { vars, .. }: &Distinct| vars.iter().copied().find(|view| view.shares_variable(var));
        let mut moves = Vec::new();
        for value in values.into_iter().filter(|&value| value != now && domains.contains(var, value)) {
            moves.push([Some((index, value)), None]);
            // Where the value must be distinct and is taken, its holder may take the old one.
            let Some((Distinct { vars, .. }, view)) = group.zip(group.and_then(own)) else { continue };
            let holder =
                vars.iter().find(|other| other.show(landscape.values[other.index()]) == view.show(value));
            let may_swap = |other: &&IntVar| {
                domains.contains(**other, view.show(now))
                    && outline.flow.definer(other.index() as u32).is_none()
            };
            let swap =
                holder.filter(may_swap).map(|other| (other.index() as u32, other.to_raw(view.show(now))));
            moves.extend(swap.map(|swap| [Some((index, value)), Some(swap)]));
        }
        landscape.work += (moves.len() * group.map_or(0, |group| group.vars.len())) as u64 / 4;
        moves
    }
}
