//! An equation whose terms fall into groups of variables that differ.

use smallvec::SmallVec;

use super::group::{Group, Members, Theft};
use crate::constraints::toolkit::ones;
use crate::{Conflict, DeadEnd, Domains, Priority, Propagator, Setup, Status};

/// Sums of groups are combined exactly while the equation is less than this from its least or greatest sum.
const EXACT: i64 = 128;

/// Domain consistent, given that only the members of each group differ. Far from both ends of a
/// long equation, it compares just the least and the greatest sum of each group.
#[derive(Clone)]
pub(super) struct GroupedSum<const WORDS: usize> {
    terms: Vec<Term<WORDS>>,
    /// The weighted sum of the groups, each counted from its base.
    total: i64,
}

#[derive(Clone)]
struct Term<const WORDS: usize> {
    weight: i64,
    group: Group<WORDS>,
    /// Scratch space: the group's sums, those of them to keep, and where the terms before it can get to.
    totals: u64,
    kept: u64,
    before: u128,
}

/// A group's sums as distances from one of them, in the direction in which its term grows.
#[derive(Clone, Copy)]
struct Scale {
    weight: i64,
    origin: i64,
}

impl Scale {
    /// From the end of `totals` at which the term is least.
    #[inline]
    fn of(weight: i64, totals: u64) -> Self {
        Self { weight, origin: if weight > 0 { totals.trailing_zeros() } else { totals.ilog2() }.into() }
    }

    #[inline]
    fn distance(self, total: usize) -> i64 {
        self.weight * (total as i64 - self.origin)
    }

    /// The sums that are no further than `reach`, on either side.
    #[inline]
    fn within(self, reach: i64) -> u64 {
        let steps = if self.weight.abs() == 1 { reach } else { reach.div_euclid(self.weight.abs()) };
        let below = |end: i64| if end >= 64 { u64::MAX } else { (1 << end.max(0)) - 1 };
        if self.weight > 0 { below(self.origin + steps + 1) } else { !below(self.origin - steps) }
    }

    /// Where a step by any of `totals` leads from `points`: forwards, or else backwards.
    #[inline]
    fn step<const FORWARDS: bool>(self, points: u128, totals: u64) -> u128 {
        ones(totals & self.within(EXACT - 1)).fold(0, |all, total| {
            all | if FORWARDS { points << self.distance(total) } else { points >> self.distance(total) }
        })
    }

    /// Those of `totals` by which a step leads from one of `from` to one of `to`.
    #[inline]
    fn bridges(self, totals: u64, from: u128, to: u128) -> u64 {
        ones(totals & self.within(EXACT - 1))
            .fold(0, |all, total| all | u64::from(to >> self.distance(total) & from != 0) << total)
    }
}

impl<const WORDS: usize> GroupedSum<WORDS> {
    pub fn new(groups: Vec<(i64, Members)>, total: i64) -> Self {
        let bases: i64 = groups.iter().map(|(weight, own)| weight * own.base * own.vars.len() as i64).sum();
        let term =
            |(weight, members)| Term { weight, group: Group::new(members), totals: 0, kept: 0, before: 0 };
        Self { terms: groups.into_iter().map(term).collect(), total: total - bases }
    }

    /// How far the total is above the least sum, and below the greatest.
    #[inline]
    fn slack(&self) -> (i64, i64) {
        self.terms.iter().fold((self.total, -self.total), |(up, down), term| {
            let [least, most] =
                [1, -1].map(|sign| term.weight * Scale::of(sign * term.weight, term.totals).origin);
            (up - least, down + most)
        })
    }

    /// Works out the sums that each group keeps. False if there are none.
    #[inline]
    fn revise(&mut self, domains: &Domains) -> bool {
        let mut is_dense = true;
        for term in &mut self.terms {
            let base = term.group.members.base;
            let is_sound = term.group.read(|_, var| domains.word(var, base));
            term.totals = if is_sound { term.group.totals() } else { 0 };
            if term.totals == 0 {
                return false;
            }
            let run = term.totals >> term.totals.trailing_zeros();
            is_dense &= run & run.wrapping_add(1) == 0 && (run == 1 || term.weight.abs() == 1);
        }
        let (up, down) = self.slack();
        let (sign, slack) = if up <= down { (1, up) } else { (-1, down) };
        if slack < 0 {
            return false;
        }
        if is_dense || slack >= EXACT {
            for term in &mut self.terms {
                let within = |sign: i64, slack| Scale::of(sign * term.weight, term.totals).within(slack);
                term.kept = term.totals & within(1, up) & within(-1, down);
            }
            return self.terms.iter().all(|term| term.kept != 0);
        }
        let scale = |term: &Term<WORDS>| Scale::of(sign * term.weight, term.totals);
        self.terms[0].before = 1;
        for at in 1..self.terms.len() {
            let earlier = &self.terms[at - 1];
            self.terms[at].before = scale(earlier).step::<true>(earlier.before, earlier.totals);
        }
        let mut goal = 1 << slack;
        for term in self.terms.iter_mut().rev() {
            term.kept = scale(term).bridges(term.totals, term.before, goal);
            goal = scale(term).step::<false>(goal, term.kept);
        }
        goal & 1 == 1
    }

    /// The one sum of a group that is the whole equation.
    #[inline]
    fn sole_total(&self) -> Option<u64> {
        let [Term { weight: 1, .. }] = self.terms[..] else { return None };
        Some(u32::try_from(self.total).ok().and_then(|total| 1_u64.checked_shl(total)).unwrap_or(0))
    }

    /// The direction to argue in, a scale for each group that starts as low as can be, and the distance left.
    fn scales(&self) -> (SmallVec<[Scale; 8]>, i64) {
        let (up, down) = self.slack();
        let (sign, mut slack) = if up <= down { (1, up) } else { (-1, down) };
        let mut scales = SmallVec::new();
        let ceiling = if slack < 0 { -1 } else { EXACT - 1 };
        let spare = |term: &Term<WORDS>| {
            let (scale, (least, most)) = (Scale::of(sign * term.weight, term.totals), term.group.extent());
            (scale, if scale.weight > 0 { scale.origin - least } else { most - scale.origin })
        };
        let whole = slack
            + self.terms.iter().map(spare).map(|(scale, steps)| scale.weight.abs() * steps).sum::<i64>();
        for (scale, steps) in self.terms.iter().map(spare) {
            let steps =
                if whole < EXACT { steps } else { steps.min((ceiling - slack).max(0) / scale.weight.abs()) };
            slack += steps * scale.weight.abs();
            scales.push(Scale { origin: scale.origin - steps * scale.weight.signum(), ..scale });
        }
        (scales, slack)
    }
}

impl<const WORDS: usize> Propagator for GroupedSum<WORDS> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.terms.iter().for_each(|term| term.group.attach(setup));
        setup.name(if self.terms.len() == 1 { "DistinctSum" } else { "GroupedSum" });
        let size: usize = self.terms.iter().map(|term| term.group.len()).sum();
        setup.priority(Priority::new(6 + (size + self.terms.len()).min(16) as u8));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if let Some(total) = self.sole_total() {
            let group = &mut self.terms[0].group;
            let base = group.members.base;
            if !group.read(|_, var| domains.word(var, base)) {
                return Err(Conflict);
            }
            return group.keep_totals(domains, total, 0).map(|_| Status::Fixpoint);
        }
        if !self.revise(domains) {
            return Err(Conflict);
        }
        let (up, down) = self.slack();
        let mut is_settled = true;
        for (id, term) in self.terms.iter_mut().enumerate().filter(|(_, term)| term.kept != term.totals) {
            // An outside variable may be in another group.
            is_settled &= !term.group.keep_totals(domains, term.kept, id)? && up.min(down) < EXACT;
        }
        Ok(if is_settled { Status::Fixpoint } else { Status::Unfinished })
    }

    /// Loosens one group after another, as far as the sums that would complete the equation.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if let Some(total) = self.sole_total() {
            let (_, theft) = self.terms[0].group.recall(dead_end, 0);
            self.terms[0].group.blame_totals(dead_end, total, theft, false);
            return;
        }
        let mut thefts = SmallVec::<[Theft; 8]>::new();
        for (id, term) in self.terms.iter_mut().enumerate() {
            let (is_sound, theft) = term.group.recall(dead_end, id);
            term.totals = if is_sound { term.group.totals() } else { 0 };
            if term.totals == 0 {
                term.group.blame_totals(dead_end, u64::MAX, theft, false);
                return;
            }
            thefts.push(theft);
        }
        let (scales, slack) = self.scales();
        let mut points = 1;
        for (term, scale) in self.terms.iter_mut().zip(&scales) {
            (term.before, points) = (points, scale.step::<true>(points, term.totals));
        }
        let mut goal = if (0..EXACT).contains(&slack) { 1 << slack } else { 0 };
        if slack >= EXACT || points & goal != 0 {
            return dead_end.blame_all();
        }
        for (id, term) in self.terms.iter().enumerate().rev() {
            let (scale, short) = (scales[id], scales[id].within(-1));
            let harmful = short | scale.bridges(!short & scale.within(slack), term.before, goal);
            let left = term.group.blame_totals(dead_end, harmful, thefts[id], id > 0 && goal != 0);
            goal = scale.step::<false>(goal, left);
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        (!self.revise(domains)).then_some(false)
    }
}
