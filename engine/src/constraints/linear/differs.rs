use super::sum::{Number, Sum, Terms};
use crate::constraints::toolkit::next_watch;
use crate::{Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status};

/// The sum differs from its bound. The first two terms are kept open while two are.
#[derive(Clone)]
pub(super) struct SumDiffers<T, N>(pub Sum<T, N>);

impl<T: Terms, N: Number> SumDiffers<T, N> {
    /// The value that the first variable must not take, once all the others are fixed.
    /// Where no integer is forbidden, it is one outside every domain.
    fn forbidden(&mut self, domains: &Domains) -> Option<i64> {
        let (terms, cursor) = (self.0.terms.as_mut(), &mut self.0.cursor);
        for watched in 0..2 {
            if !domains.is_fixed(terms[watched].var) {
                continue;
            }
            if let Some(open) = next_watch(cursor, terms.len(), |place| !domains.is_fixed(terms[place].var)) {
                terms.swap(watched, open);
                continue;
            }
            terms.swap(watched, 1);
            let rest =
                terms[1..].iter().fold(self.0.bound, |rest, term| rest - term.times(domains.min(term.var)));
            let value = terms[0].steps(rest);
            return Some(if terms[0].times::<N>(value) == rest { value } else { i64::MAX });
        }
        None
    }
}

impl<T: Terms, N: Number> Propagator for SumDiffers<T, N> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.terms.as_ref().iter().for_each(|term| setup.watch(term.var, Event::Fixed));
        setup.priority(Priority::CONSTANT);
        setup.name("SumDiffers");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Some(value) = self.forbidden(domains) else { return Ok(Status::Fixpoint) };
        domains.remove(self.0.terms.as_ref()[0].var, value).map(|_| Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        for term in self.0.terms.as_ref() {
            dead_end.blame(term.var.is(dead_end.min(term.var)));
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let (value, var) = (self.forbidden(domains)?, self.0.terms.as_ref()[0].var);
        if domains.contains(var, value) { domains.is_fixed(var).then_some(false) } else { Some(true) }
    }
}
