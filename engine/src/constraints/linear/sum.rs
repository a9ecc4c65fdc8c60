//! What the propagators of sums share: the terms, a pass over them, and explanations.

use super::long::LongSum;
pub(super) use super::term::{Number, Term};
use crate::constraints::toolkit::LONG;
use crate::{DeadEnd, Domains, Event, Setup, Trailed};

/// A vector of terms, or an array, for which the loops unroll.
pub(super) trait Terms: AsRef<[Term]> + AsMut<[Term]> + Clone + Send + Sync + 'static {}

impl<T: AsRef<[Term]> + AsMut<[Term]> + Clone + Send + Sync + 'static> Terms for T {}

/// Terms, and the bound that their sum is compared with.
#[derive(Clone)]
pub(super) struct Sum<T, N> {
    pub terms: T,
    pub bound: N,
    /// How many terms at the front are fixed, and the bound less their sum.
    settled: Trailed<usize>,
    rest: Trailed<i64>,
    /// Where a disequation last found an open term.
    pub cursor: usize,
}

/// Where a sum stands.
pub(super) struct Slack<N> {
    /// The bound less the least sum.
    pub up: N,
    /// The greatest sum less the bound.
    pub down: N,
    /// The greatest range of one term.
    pub widest: N,
    /// The terms before this one are fixed.
    pub first_open: usize,
}

impl<T: Terms, N: Number> Sum<T, N> {
    pub fn new(terms: T, bound: N) -> Self {
        Self { terms, bound, settled: Trailed::default(), rest: Trailed::default(), cursor: 0 }
    }

    /// Whether setting fixed terms aside pays for its trailing.
    #[inline]
    fn shrinks(&self) -> bool {
        N::FITS_A_CELL && self.terms.as_ref().len() > 5
    }

    /// Watches minimums for an inequality, or bounds for an equation. A long sum gives way to a [`LongSum`].
    pub fn attach(&mut self, setup: &mut Setup<'_>, event: Event) {
        let terms = self.terms.as_ref();
        if terms.len() > LONG {
            return setup.replace_with([LongSum::new(terms, self.bound.into(), event == Event::Bounds)]);
        }
        for term in self.terms.as_mut() {
            setup.watch(term.var, event);
            (term.min, term.max) = setup.bounds(term.var);
        }
        if self.shrinks() {
            (self.settled, self.rest) = (setup.trailed(0), setup.trailed(self.bound.narrow()));
        }
    }

    #[inline(always)]
    pub fn slack(&mut self, domains: &mut Domains) -> Slack<N> {
        let shrinks = self.shrinks();
        let (known, mut rest) = if shrinks {
            (domains.get(self.settled), domains.get(self.rest).into())
        } else {
            (0, self.bound)
        };
        let (terms, mut first_open) = (self.terms.as_mut(), known);
        let (mut least, mut spread, mut widest) = (N::ZERO, N::ZERO, N::ZERO);
        for place in known..terms.len() {
            let term = &terms[place];
            let (min, max) = (domains.min(term.var), domains.max(term.var));
            if shrinks && min == max {
                rest = rest - term.times(min);
                terms.swap(place, first_open);
                first_open += 1;
            } else {
                let range = term.times(max - min);
                (least, spread, widest) = (least + term.times(min), spread + range, widest.max(range));
            }
        }
        if first_open != known {
            domains.set(self.settled, first_open);
            domains.set(self.rest, rest.narrow());
        }
        Slack { up: rest - least, down: spread - (rest - least), widest, first_open }
    }
}

/// If the least sum of `terms` exceeds `bound`, blames lower bounds that are enough for that.
///
/// The excess pays first for leaving terms out, and then for weakening one bound.
pub(super) fn blame_excess<N: Number>(
    dead_end: &mut DeadEnd<'_>,
    terms: impl Iterator<Item = Term> + Clone,
    bound: N,
) -> bool {
    let least = terms.clone().fold(N::ZERO, |sum, term| sum + term.times(dead_end.min(term.var)));
    let mut spare = least - bound - N::from(1);
    if spare < N::ZERO {
        return false;
    }
    let (assumed, mut lightest) = (dead_end.assumed(), None::<(Term, i64)>);
    for term in terms {
        let min = dead_end.min(term.var);
        let gain: N = term.times(min - term.min);
        if assumed.is_some_and(|atom| atom.entails(term.var.at_least(min))) {
            continue;
        }
        if gain <= spare {
            spare = spare - gain;
            continue;
        }
        let is_lighter = lightest.is_none_or(|(other, _)| term.weight < other.weight);
        if let Some((term, min)) = if is_lighter { lightest.replace((term, min)) } else { Some((term, min)) }
        {
            dead_end.blame(term.var.at_least(min));
        }
    }
    if let Some((term, min)) = lightest {
        dead_end.blame(term.var.at_least(min - term.steps(spare)));
    }
    true
}
