//! Constraints on groups of variables that differ and have few values, by following every set of values.

mod combination;
mod distinct_sum;
mod family;
mod group;
mod sets;
mod sum;

pub use combination::Combination;
pub(super) use combination::SomeSet;
pub use distinct_sum::DistinctSum;
pub(crate) use distinct_sum::DistinctTotal;
pub(crate) use family::MAX_VALUES;
pub(crate) use group::Members;
use sets::AmongSets;
use sum::GroupedSum;

use crate::statement::Compiler;
use crate::{IntVar, ModelError};

/// The values of a family of eight words, which takes half the time of a larger one.
const FEW_VALUES: usize = 9;

impl Members {
    /// The group of `vars`, unless their values are too far apart, or too few to go round.
    pub fn new(vars: &[IntVar], compiler: &Compiler<'_>) -> Option<Self> {
        let bounds = || vars.iter().map(|&var| compiler.narrowed_bounds(var));
        let (low, high) = (bounds().map(|(min, _)| min).min()?, bounds().map(|(_, max)| max).max()?);
        let most = if vars.len() == 1 { 64 } else { MAX_VALUES as i64 };
        // Domains are read fastest from where their words begin.
        let aligned = compiler
            .declared
            .word_base(vars[0])
            .filter(|&base| base <= low && high - base < FEW_VALUES as i64);
        let base = aligned.unwrap_or(low);
        let fits = (vars.len() as i64..=most).contains(&(high - base + 1));
        fits.then(|| Self { vars: vars.into(), base, span: (high - base + 1) as usize, watchers: Vec::new() })
    }

    fn is_small(&self) -> bool {
        self.vars.len() == 1 || self.span <= FEW_VALUES
    }

    /// Posts that the values are one of some sets, which are given end to end.
    pub fn post_sets(self, values: &[i64], compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if self.span <= FEW_VALUES {
            compiler.post(AmongSets::<8>::new(self, values))
        } else {
            compiler.post(AmongSets::<16>::new(self, values))
        }
    }

    /// Posts that the sums of `groups`, each times its weight, add up to `total`.
    pub fn post_sum(
        groups: Vec<(i64, Self)>,
        total: i64,
        compiler: &mut Compiler<'_>,
    ) -> Result<(), ModelError> {
        if groups.iter().all(|(_, members)| members.is_small()) {
            compiler.post(GroupedSum::<8>::new(groups, total))
        } else {
            compiler.post(GroupedSum::<16>::new(groups, total))
        }
    }
}
