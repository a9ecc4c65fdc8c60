//! The order of the values in a list.

use std::rc::Rc;

use arcwise::constraints::{ArgMax, Increasing, ValuePrecedence};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn ordering(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        Ok(Some(match name {
            "arg_max" | "arg_min" => {
                let (terms, first, index) = (self.integers()?, self.constant()?, self.integer()?);
                let index = self.places(&[index], first, terms.len())[0];
                let terms = if name == "arg_max" { terms } else { terms.iter().map(|&term| -term).collect() };
                later(move |of| ArgMax::new(of.vars(&terms), of.var(index)))
            }
            "increasing" => {
                let (terms, strict) = (self.integers()?, self.constant()? != 0);
                later(move |of| {
                    let increasing = Increasing::new(of.vars(&terms));
                    if strict { increasing.strict() } else { increasing }
                })
            }
            "value_precede_chain" => {
                let (terms, chain) = (self.integers()?, self.constants()?);
                later(move |of| ValuePrecedence::new(of.vars(&terms), &chain))
            }
            _ => return Ok(None),
        }))
    }
}
