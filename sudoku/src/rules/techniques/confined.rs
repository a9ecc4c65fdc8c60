//! Choosing sets that have few members between them.

use std::ops::ControlFlow;

use crate::rules::ones;

/// A search for choices among `sets` whose union has exactly `width` members.
///
/// Unlike the subsets' own search, it takes sets with one member, and may start from a union.
#[derive(Clone, Copy)]
pub(super) struct Confined<'a> {
    pub(super) sets: &'a [u64],
    pub(super) width: u32,
}

impl Confined<'_> {
    /// Visits each choice of `count` of the `options`, as its bits and its union with `seed`.
    pub(super) fn choose(
        self,
        options: u64,
        count: u32,
        seed: u64,
        visit: &mut dyn FnMut(u64, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if count == 0 {
            return if seed.count_ones() == self.width { visit(0, seed) } else { ControlFlow::Continue(()) };
        }
        for next in ones(options) {
            let union = seed | self.sets[next];
            if union.count_ones() <= self.width {
                let later = options & u64::MAX << next << 1;
                self.choose(later, count - 1, union, &mut |chosen, union| visit(chosen | 1 << next, union))?;
            }
        }
        ControlFlow::Continue(())
    }
}
