use super::sum::{Number, Sum, Terms, blame_excess};
use crate::{Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status};

/// The sum is at most its bound.
#[derive(Clone)]
pub(super) struct SumAtMost<T, N>(pub Sum<T, N>);

impl<T: Terms, N: Number> Propagator for SumAtMost<T, N> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.attach(setup, Event::Min);
        setup.name("SumAtMost");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let slack = self.0.slack(domains);
        if slack.up < N::ZERO {
            return Err(Conflict);
        }
        let mut excess = slack.down;
        if slack.widest > slack.up {
            for term in &self.0.terms.as_ref()[slack.first_open..] {
                let (min, max) = (domains.min(term.var), domains.max(term.var));
                if term.times::<N>(max - min) > slack.up {
                    let lowered = min + term.steps(slack.up);
                    domains.set_max(term.var, lowered)?;
                    excess = excess - term.times(max - lowered);
                }
            }
        }
        Ok(if excess <= N::ZERO { Status::Entailed } else { Status::Fixpoint })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        if !blame_excess(dead_end, self.0.terms.as_ref().iter().copied(), self.0.bound) {
            dead_end.blame_all();
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let slack = self.0.slack(domains);
        if slack.up < N::ZERO { Some(false) } else { (slack.down <= N::ZERO).then_some(true) }
    }
}
