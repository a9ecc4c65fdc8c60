//! The search that naked and hidden subsets share.

use std::ops::ControlFlow;

use crate::rules::ones;

/// Visits each choice of `size` of the `sets` that have `size` members between them, as the bits
/// of the chosen sets and their union. Sets with one member are singles, and take no part.
pub(super) fn for_each_tight(
    sets: &[u64],
    size: u32,
    mut visit: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let takes_part = |set: u64| !has_at_most(set, 1) & has_at_most(set, size);
    let options = sets.iter().rfold(0, |options, &set| options << 1 | u64::from(takes_part(set)));
    Choice { sets, size, visit: &mut visit }.extend(options, size, 0, 0)
}

struct Choice<'a, V> {
    sets: &'a [u64],
    size: u32,
    visit: &'a mut V,
}

impl<V: FnMut(u64, u64) -> ControlFlow<()>> Choice<'_, V> {
    fn extend(&mut self, options: u64, missing: u32, chosen: u64, union: u64) -> ControlFlow<()> {
        if has_at_most(options, missing - 1) {
            return ControlFlow::Continue(());
        }
        for next in ones(options) {
            let (chosen, union) = (chosen | 1 << next, union | self.sets[next]);
            if !has_at_most(union, self.size) {
                continue;
            }
            if missing > 1 {
                self.extend(options & u64::MAX << next << 1, missing - 1, chosen, union)?;
            } else if !has_at_most(union, self.size - 1) {
                (self.visit)(chosen, union)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// For small counts this beats `count_ones`, which baseline x86-64 has no instruction for.
#[inline]
fn has_at_most(set: u64, count: u32) -> bool {
    (0..count).fold(set, |rest, _| rest & rest.wrapping_sub(1)) == 0
}
