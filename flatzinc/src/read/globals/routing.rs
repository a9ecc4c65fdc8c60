//! Circuits and permutations.

use std::rc::Rc;

use arcwise::constraints::{AllDifferent, Circuit, Inverse, Strength};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn routing(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let strength = self.strength;
        Ok(Some(match name {
            "circuit" => {
                let (successors, first) = (self.integers()?, self.constant()?);
                let successors = self.indexes(&successors, first);
                later(move |of| Circuit::new(of.vars(&successors)))
            }
            "inverse" => {
                let (forward, forward_first) = (self.integers()?, self.constant()?);
                let (backward, backward_first) = (self.integers()?, self.constant()?);
                self.same_lengths(&[forward.len(), backward.len()])?;
                let (forward, backward) =
                    (self.indexes(&forward, backward_first), self.indexes(&backward, forward_first));
                Rc::new(move |model, of| {
                    if strength == Some(Strength::Domain) {
                        model.post(AllDifferent::new(of.vars(&forward)));
                    }
                    model.post(Inverse::new(of.vars(&forward), of.vars(&backward)));
                })
            }
            _ => return Ok(None),
        }))
    }
}
