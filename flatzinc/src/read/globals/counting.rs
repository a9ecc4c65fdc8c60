//! Distinct values, counts and orders.

use std::rc::Rc;

use arcwise::IntSet;
use arcwise::constraints::{AllDifferent, Cardinality, DistinctCount, Lex, Occurrences};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn counting(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let strength = self.strength;
        Ok(Some(match name {
            "all_different" | "all_different_except" => {
                let terms = self.integers()?;
                let except = if name == "all_different" { IntSet::default() } else { self.set()? };
                later(move |of| {
                    AllDifferent::new(of.vars(&terms)).except(&except).strength(strength.unwrap_or_default())
                })
            }
            "lex_less" | "lex_lesseq" => {
                let (left, right) = (self.integers()?, self.integers()?);
                let order = if name == "lex_less" { Lex::less } else { Lex::less_or_equal };
                later(move |of| order(of.vars(&left), of.vars(&right)))
            }
            "count" => {
                let (terms, value, count) = (self.integers()?, self.integer()?, self.integer()?);
                self.confine(&[count], 0..=terms.len() as i64);
                later(move |of| Occurrences::new(of.vars(&terms), of.var(value), of.var(count)))
            }
            "nvalue" => {
                let (terms, count) = (self.integers()?, self.integer()?);
                self.confine(&[count], 0..=terms.len() as i64);
                later(move |of| DistinctCount::new(of.vars(&terms), of.var(count)))
            }
            "global_cardinality" => {
                let (terms, values, counts) = (self.integers()?, self.constants()?, self.integers()?);
                self.same_lengths(&[values.len(), counts.len()])?;
                self.confine(&counts, 0..=terms.len() as i64);
                later(move |of| {
                    Cardinality::new(of.vars(&terms), values.iter().copied().zip(of.vars(&counts)))
                })
            }
            _ => return Ok(None),
        }))
    }
}
