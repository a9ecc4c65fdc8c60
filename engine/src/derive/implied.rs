//! Short equations that follow from adding and subtracting the known ones.
//!
//! A *whole* is a set of variables that differ and use up all their values, so its sum is known. An
//! *area* is some wholes that do not overlap. Areas grow a whole at a time, the most promising first,
//! and from each are taken the equations that lie inside it, and then those that make it shorter.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::Differences;
use crate::constraints::gcd;
use crate::domains::Domains;
use crate::statement::Equation;
use crate::variables::IntVar;

/// An equation is kept if it has no more terms than this, or if it is tight: no further from the end of
/// its range than this many tenths for each term.
const MAX_LEN: usize = 5;
const TIGHT_TENTHS: usize = 15;
/// An area has up to this many wholes. Of each size, about one for each whole is grown further.
const MAX_WHOLES: usize = 5;
const LEAST_BEAM: usize = 24;
/// The terms that may be looked at for each one that is given, and in all.
const WORK_PER_TERM: usize = 2000;
const MAX_WORK: usize = 4 << 20;

/// The equations that are worth posting beside `given`.
pub(super) fn equations(
    mut given: Vec<Equation>,
    differences: &Differences,
    domains: &Domains,
) -> Vec<Equation> {
    if given.is_empty() || differences.sets.len() == 0 {
        return Vec::new();
    }
    let sums = given.len();
    let mut wholes: Vec<_> =
        (0..differences.sets.len()).filter_map(|set| whole(differences.sets.get(set), domains)).collect();
    let mut known: HashSet<Equation> = given.iter().cloned().map(normal).collect();
    wholes.retain(|whole| known.insert(whole.clone()));
    given.extend(wholes);
    let mut search = Search::new(&given, sums, known, domains);
    search.grow_areas();
    search.shorten_sums();
    search.found
}

fn whole(indices: &[u32], domains: &Domains) -> Option<Equation> {
    let vars = || indices.iter().map(|&index| domains.var(index as usize));
    let (low, high) = (vars().map(|var| domains.min(var)).min()?, vars().map(|var| domains.max(var)).max()?);
    let values = vars().fold(0, |all, var| all | domains.word(var, low));
    let mut terms: SmallVec<[_; 6]> = vars().map(|var| (1, var)).collect();
    terms.sort_unstable_by_key(|(_, var)| var.index());
    let is_whole = high - low < 64 && low.abs() < 1 << 16 && values.count_ones() as usize == indices.len();
    let total = || (0..64).filter(|bit| values >> bit & 1 == 1).map(|bit| low + bit).sum();
    (is_whole && terms.is_sorted_by(|(_, x), (_, y)| x != y)).then(|| Equation { terms, total: total() })
}

/// With no common divisor of its numbers, and a positive first weight.
fn normal(mut equation: Equation) -> Equation {
    let divisor =
        equation.terms.iter().fold(equation.total.abs(), |all, (weight, _)| gcd(all, weight.abs())).max(1);
    let divisor = divisor * equation.terms.first().map_or(1, |(weight, _)| weight.signum());
    equation.terms.iter_mut().for_each(|(weight, _)| *weight /= divisor);
    equation.total /= divisor;
    equation
}

struct Search<'a> {
    /// The model's equations, and from `sums` on the wholes.
    given: &'a [Equation],
    sums: usize,
    domains: &'a Domains,
    /// Per variable, the given equations that it is in.
    uses: Vec<SmallVec<[u32; 6]>>,
    /// The combination at hand: its equations with their signs, its weights, and how many are not 0.
    added: Vec<(usize, i64)>,
    is_added: Vec<bool>,
    weights: Vec<i64>,
    len: usize,
    known: HashSet<Equation>,
    found: Vec<Equation>,
    work_left: usize,
}

impl<'a> Search<'a> {
    fn new(given: &'a [Equation], sums: usize, known: HashSet<Equation>, domains: &'a Domains) -> Self {
        let mut uses = vec![SmallVec::new(); domains.vars.len()];
        for (at, equation) in (0..).zip(given) {
            equation.terms.iter().for_each(|(_, var)| uses[var.index()].push(at));
        }
        let terms: usize = given.iter().map(|equation| equation.terms.len()).sum();
        Self {
            given,
            sums,
            domains,
            added: Vec::new(),
            is_added: vec![false; given.len()],
            weights: vec![0; uses.len()],
            uses,
            len: 0,
            known,
            found: Vec::new(),
            work_left: (WORK_PER_TERM * terms).min(MAX_WORK),
        }
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn shift(&mut self, at: usize, sign: i64) {
        for &(weight, var) in &self.given[at].terms {
            let own = &mut self.weights[var.index()];
            self.len -= usize::from(*own != 0);
            *own += sign * weight;
            self.len += usize::from(*own != 0);
        }
        self.is_added[at] ^= true;
        self.spend(self.given[at].terms.len());
    }

    fn add(&mut self, at: usize, sign: i64) {
        self.shift(at, sign);
        self.added.push((at, sign));
    }

    fn undo_to(&mut self, count: usize) {
        while self.added.len() > count {
            let (at, sign) = self.added.pop().expect("there are more");
            self.shift(at, -sign);
        }
    }

    /// The terms that adding an equation would save, and the sign with which it saves the most.
    fn saving(&self, at: usize) -> (isize, i64) {
        let (mut fresh, mut same, mut opposite) = (0, 0, 0);
        for &(weight, var) in &self.given[at].terms {
            let own = self.weights[var.index()];
            fresh += isize::from(own == 0);
            same += isize::from(own == weight);
            opposite += isize::from(own == -weight);
        }
        if same >= opposite { (same - fresh, -1) } else { (opposite - fresh, 1) }
    }

    /// The equations that are not yet added, and share a variable with the combination.
    fn touching(&mut self, wanted: impl Fn(usize) -> bool) -> SmallVec<[usize; 32]> {
        let mut touching = SmallVec::<[usize; 32]>::new();
        let vars = self.added.iter().flat_map(|&(at, _)| &self.given[at].terms).map(|(_, var)| var.index());
        let uses = vars.filter(|&index| self.weights[index] != 0).flat_map(|index| &self.uses[index]);
        let mut count = 0;
        for at in uses.map(|&at| at as usize).inspect(|_| count += 1).filter(|&at| wanted(at)) {
            if !std::mem::replace(&mut self.is_added[at], true) {
                touching.push(at);
            }
        }
        touching.iter().for_each(|&at| self.is_added[at] = false);
        self.spend(count);
        touching
    }

    /// Adds each of `candidates` that saves at least `least` of its own number of terms.
    fn shorten(&mut self, candidates: &[usize], least: impl Fn(usize) -> isize) {
        for &at in candidates {
            let ((saving, sign), len) = (self.saving(at), self.given[at].terms.len());
            if !self.is_added[at] && saving >= least(len) {
                self.add(at, sign);
            }
            self.spend(len);
        }
    }

    /// Keeps the combination if it is short, or near the end of its range, or within the only whole.
    fn record(&mut self) {
        let sums = self.added.iter().filter(|&&(at, _)| at < self.sums).count();
        if sums == 0
            || self.added.len() < 2
            || self.len > 2 * MAX_LEN + 4
            || self.found.len() > 4 * self.given.len()
        {
            return;
        }
        let terms = self.added.iter().flat_map(|&(at, _)| &self.given[at].terms);
        let weighted = terms.map(|&(_, var)| (self.weights[var.index()], var));
        let mut terms: SmallVec<[(i64, IntVar); 6]> = weighted.filter(|&(weight, _)| weight != 0).collect();
        terms.sort_unstable_by_key(|(_, var)| var.index());
        terms.dedup();
        let total: i64 = self.added.iter().map(|&(at, sign)| sign * self.given[at].total).sum();
        let (up, down) = terms.iter().fold((total, -total), |(up, down), &(weight, var)| {
            let (low, high) = (weight * self.domains.min(var), weight * self.domains.max(var));
            (up - low.min(high), down + low.max(high))
        });
        let (first, _) = self.added[0];
        let is_within = first >= self.sums
            && terms
                .iter()
                .all(|&(weight, var)| weight == 1 && self.uses[var.index()].contains(&(first as u32)));
        let is_tight = up.min(down) * 10 <= (TIGHT_TENTHS * terms.len()) as i64;
        let says_nothing = terms.is_empty() && total == 0;
        let equation = normal(Equation { terms, total });
        if (self.len <= MAX_LEN || is_within || is_tight)
            && !says_nothing
            && self.known.insert(equation.clone())
        {
            self.found.push(equation);
        }
    }

    /// Records what an area gives. Returns the fewest terms, and the wholes that it can grow by.
    fn survey(&mut self, area: &[usize]) -> (usize, SmallVec<[usize; 32]>) {
        let sums = self.sums;
        self.undo_to(0);
        area.iter().for_each(|&at| self.add(at, 1));
        let touching = self.touching(|at| at < sums);
        let mut next = SmallVec::<[usize; 32]>::new();
        for (_, var) in touching.iter().flat_map(|&at| &self.given[at].terms) {
            let wholes = self.uses[var.index()].iter().map(|&at| at as usize).filter(|&at| at >= sums);
            next.extend(wholes.filter(|_| self.weights[var.index()] == 0));
        }
        next.sort_unstable();
        next.dedup();
        next.retain(|&mut at| self.given[at].terms.iter().all(|(_, var)| self.weights[var.index()] == 0));
        self.shorten(&touching, |len| len as isize);
        self.record();
        let inside = self.added.len();
        self.shorten(&touching, |_| 1);
        if self.added.len() > inside {
            self.record();
        }
        (self.len, next)
    }

    fn grow_areas(&mut self) {
        let mut areas: Vec<SmallVec<[usize; 8]>> =
            (self.sums..self.given.len()).map(|at| [at][..].into()).collect();
        let beam = LEAST_BEAM.max(areas.len());
        for depth in 0..MAX_WHOLES {
            let mut surveyed = Vec::new();
            for area in areas {
                if self.work_left > 0 {
                    surveyed.push((self.survey(&area), area));
                }
            }
            surveyed.sort_by_key(|((len, _), _)| *len);
            surveyed.truncate(if depth == 0 { usize::MAX } else { beam });
            areas = Vec::new();
            for ((_, next), area) in surveyed {
                areas.extend(next.into_iter().map(|at| {
                    let mut grown = area.clone();
                    grown.insert(area.partition_point(|&own| own < at), at);
                    grown
                }));
            }
            areas.sort_unstable();
            areas.dedup();
        }
    }

    /// Takes from each equation the others, and the wholes, that make it shorter.
    fn shorten_sums(&mut self) {
        for at in 0..self.sums {
            self.undo_to(0);
            self.add(at, 1);
            while self.work_left > 0 {
                let touching = self.touching(|_| true);
                self.spend(8 * touching.len());
                match touching.into_iter().map(|other| (self.saving(other), other)).max() {
                    Some(((1.., sign), other)) => self.add(other, sign),
                    _ => break,
                }
            }
            self.record();
        }
    }
}
