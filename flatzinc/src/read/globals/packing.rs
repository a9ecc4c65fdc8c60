//! Bins and rectangles.

use std::rc::Rc;

use arcwise::IntVar;
use arcwise::constraints::{BinPacking, Rectangles};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn packing(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        Ok(Some(match name {
            "bin_packing" => {
                let (loads, first) = (self.integers()?, self.constant()?);
                let (bins, sizes) = (self.integers()?, self.constants()?);
                self.same_lengths(&[bins.len(), sizes.len()])?;
                let bins = self.places(&bins, first, loads.len());
                let total = sizes.iter().fold(0, |total: i64, &size| total.saturating_add(size.max(0)));
                self.confine(&loads, 0..=total.min(IntVar::MAX));
                later(move |of| BinPacking::new(of.vars(&bins), &sizes, of.vars(&loads)))
            }
            "diffn" => {
                let lists = [self.integers()?, self.integers()?, self.integers()?, self.integers()?];
                self.same_lengths(&lists.each_ref().map(|list| list.len()))?;
                let strict = self.constant()? != 0;
                later(move |of| {
                    let [xs, ys, widths, heights] = lists.each_ref().map(|list| of.vars(list));
                    let rectangles = Rectangles::new(xs, ys, widths, heights);
                    if strict { rectangles.strict() } else { rectangles }
                })
            }
            _ => return Ok(None),
        }))
    }
}
