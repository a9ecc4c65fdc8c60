//! The least of some optional variables.

use crate::constraints::scheduling::task::post_precedence;
use crate::constraints::toolkit::same_length;
use crate::statement::{Atoms, Claim, Compiler, Values, Vars, claim};
use crate::{Atom, Conflict, DeadEnd, Domains, Event, IntVar, ModelError, Propagator, Setup, Status};

claim! {
    /// One of the variables is present, and the result is the least of those that are.
    Least as "least_present" { vars: Vars, presences: Atoms, result: IntVar }
}

impl Claim for Least {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("variables", self.vars.len()), ("presences", self.presences.len()))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let present = self.vars.iter().zip(&self.presences).filter(|&(_, &presence)| values.is(presence));
        present.map(|(&var, _)| values.of(var)).min() == Some(values.of(self.result))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let options: Vec<_> = self.vars.iter().copied().zip(self.presences.iter().copied()).collect();
        for &(var, presence) in &options {
            compiler.under(&[presence], |compiler| post_precedence(compiler, &[self.result], 0, var))?;
        }
        compiler.clause(self.presences.iter().copied())?;
        compiler.post(Attained { options, result: self.result })
    }
}

/// Some variable that is present is no greater than the result.
#[derive(Clone)]
struct Attained {
    options: Vec<(IntVar, Atom)>,
    result: IntVar,
}

impl Attained {
    fn candidates(&self, domains: &Domains) -> impl Iterator<Item = (IntVar, Atom)> {
        let top = domains.max(self.result);
        self.options
            .iter()
            .copied()
            .filter(move |&(var, presence)| domains.min(var) <= top && !domains.is_false(presence))
    }
}

impl Propagator for Attained {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Span or alternative");
        setup.watch(self.result, Event::Max);
        for &(var, presence) in &self.options {
            setup.watch(var, Event::Min);
            setup.watch_true(!presence);
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (mut count, mut least) = (0, None);
        for (var, presence) in self.candidates(domains) {
            count += 1;
            least =
                least.filter(|&(other, _)| domains.min(other) <= domains.min(var)).or(Some((var, presence)));
        }
        let (var, presence) = least.ok_or(Conflict)?;
        domains.set_min(self.result, domains.min(var))?;
        if count == 1 {
            domains.enforce(presence)?;
            domains.set_max(var, domains.max(self.result))?;
        }
        Ok(Status::Fixpoint)
    }

    /// Each variable is absent or above the result.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let top = dead_end.max(self.result);
        dead_end.blame(self.result.at_most(top));
        for &(var, presence) in &self.options {
            let reasons =
                [var.at_least(top + 1), !presence].into_iter().filter(|&atom| dead_end.is_true(atom));
            match reasons.min_by_key(|&atom| dead_end.moment(atom)) {
                Some(atom) => dead_end.blame(atom),
                None => return dead_end.blame_all(),
            }
        }
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        self.candidates(domains).next().is_none().then_some(false)
    }
}
