use super::sum::{Number, Sum, Term, Terms, blame_excess};
use crate::{Conflict, DeadEnd, Domains, Event, Propagator, Setup, Status};

/// Rounding can creep across a huge domain, so a run makes only this many passes.
const PASSES: usize = 4;

/// The sum equals its bound.
#[derive(Clone)]
pub(super) struct SumEquals<T, N>(pub Sum<T, N>);

impl<T: Terms, N: Number> Propagator for SumEquals<T, N> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.attach(setup, Event::Bounds);
        setup.name("SumEquals");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        for _ in 0..PASSES {
            let slack = self.0.slack(domains);
            let tighter = slack.up.min(slack.down);
            if tighter < N::ZERO {
                return Err(Conflict);
            }
            if slack.widest <= tighter {
                return Ok(Status::Fixpoint);
            }
            // Over the reals one pass is enough. Only rounding and holes call for another.
            let mut exact = true;
            for term in &self.0.terms.as_ref()[slack.first_open..] {
                let (min, max) = (domains.min(term.var), domains.max(term.var));
                let range: N = term.times(max - min);
                if range > slack.up {
                    domains.set_max(term.var, min + term.steps(slack.up))?;
                    exact &= term.times::<N>(domains.max(term.var) - min) == slack.up;
                }
                if range > slack.down {
                    domains.set_min(term.var, max - term.steps(slack.down))?;
                    exact &= term.times::<N>(max - domains.min(term.var)) == slack.down;
                }
            }
            if exact {
                return Ok(Status::Fixpoint);
            }
        }
        Ok(Status::Unfinished)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let (terms, bound) = (self.0.terms.as_ref(), self.0.bound);
        if !blame_excess(dead_end, terms.iter().copied(), bound)
            && !blame_excess(dead_end, terms.iter().map(Term::negated), -bound)
        {
            dead_end.blame_all();
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        let slack = self.0.slack(domains);
        if slack.up.min(slack.down) < N::ZERO {
            Some(false)
        } else {
            (slack.widest == N::ZERO).then_some(true)
        }
    }
}
