//! Tasks on resources, and tasks that are made of others.

use std::rc::Rc;

use arcwise::Model;
use arcwise::constraints::{Alternative, Cumulative, Disjunctive, Interval, Span};

use super::later::later;
use crate::error::Result;
use crate::problem::{Handles, Post, Term, Terms};
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn scheduling(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let (kind, is_optional) = name.strip_suffix("_opt").map_or((name, false), |kind| (kind, true));
        Ok(Some(match kind {
            "cumulative" => {
                let (starts, durations, demands) = (self.integers()?, self.amounts()?, self.amounts()?);
                self.same_lengths(&[starts.len(), durations.len(), demands.len()])?;
                let capacity = self.integer()?;
                let presences = is_optional.then(|| self.presences(&starts)).transpose()?;
                later(move |of| {
                    let [starts, durations, demands] =
                        [&starts, &durations, &demands].map(|list| of.vars(list));
                    let resource = Cumulative::new(starts, durations, demands, of.var(capacity));
                    match &presences {
                        Some(presences) => resource.optional(of.atoms(presences)),
                        None => resource,
                    }
                })
            }
            "disjunctive" | "disjunctive_strict" => {
                let (starts, durations, strict) =
                    (self.integers()?, self.amounts()?, kind == "disjunctive_strict");
                self.same_lengths(&[starts.len(), durations.len()])?;
                let presences = is_optional.then(|| self.presences(&starts)).transpose()?;
                later(move |of| {
                    let machine = Disjunctive::new(of.vars(&starts), of.vars(&durations));
                    let machine = if strict { machine.strict() } else { machine };
                    match &presences {
                        Some(presences) => machine.optional(of.atoms(presences)),
                        None => machine,
                    }
                })
            }
            "alternative" | "span" if !is_optional => {
                let whole = [self.integer()?, self.integer()?, self.boolean()?];
                self.confine(&whole[1..2], 0..=i64::MAX);
                let (starts, durations, is_span) = (self.integers()?, self.amounts()?, kind == "span");
                self.same_lengths(&[starts.len(), durations.len()])?;
                let presences = self.presences(&starts)?;
                Rc::new(move |model, of| {
                    let whole = interval(model, of, whole);
                    let part = |at: usize| interval(model, of, [starts[at], durations[at], presences[at]]);
                    let parts: Vec<_> = (0..starts.len()).map(part).collect();
                    if is_span {
                        model.post(Span::new(whole, parts));
                    } else {
                        model.post(Alternative::new(whole, parts));
                    }
                })
            }
            _ => return Ok(None),
        }))
    }

    /// Durations or demands, which are never negative.
    fn amounts(&mut self) -> Result<Terms> {
        let terms = self.integers()?;
        self.confine(&terms, 0..=i64::MAX);
        Ok(terms)
    }

    /// A Boolean for each task.
    fn presences(&mut self, starts: &[Term]) -> Result<Vec<Term>> {
        let presences = self.booleans()?;
        self.same_lengths(&[starts.len(), presences.len()])?;
        Ok(presences)
    }
}

fn interval(model: &mut Model, of: &Handles, [start, duration, presence]: [Term; 3]) -> Interval {
    // In FlatZinc a negative duration is no mistake. It was confined, so there is just no solution.
    let is_negative = model.bounds(of.var(duration)).is_ok_and(|(_, max)| max < 0);
    let duration = if is_negative { Term::ZERO } else { duration };
    model.interval(of.var(start), of.var(duration)).optional(of.atom(presence))
}
