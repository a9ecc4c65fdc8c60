//! Tasks on resources.

use std::rc::Rc;

use arcwise::constraints::{Cumulative, Disjunctive};

use super::later::later;
use crate::error::Result;
use crate::problem::{Post, Terms};
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn scheduling(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        Ok(Some(match name {
            "cumulative" => {
                let (starts, durations, demands) = (self.integers()?, self.amounts()?, self.amounts()?);
                self.same_lengths(&[starts.len(), durations.len(), demands.len()])?;
                let capacity = self.integer()?;
                later(move |of| {
                    Cumulative::new(
                        of.vars(&starts),
                        of.vars(&durations),
                        of.vars(&demands),
                        of.var(capacity),
                    )
                })
            }
            "disjunctive" | "disjunctive_strict" => {
                let (starts, durations, strict) =
                    (self.integers()?, self.amounts()?, name == "disjunctive_strict");
                self.same_lengths(&[starts.len(), durations.len()])?;
                later(move |of| {
                    let machine = Disjunctive::new(of.vars(&starts), of.vars(&durations));
                    if strict { machine.strict() } else { machine }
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
}
