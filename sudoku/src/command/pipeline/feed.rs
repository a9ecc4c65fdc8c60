//! Where a pipeline's batches come from.

/// Hands out the work.
pub trait Feed: Send + 'static {
    type Batch: Default;

    /// Refills `batch` with about `wanted` items, and returns how many: 0 at the end.
    fn fill(&mut self, batch: &mut Self::Batch, wanted: usize) -> usize;

    /// The amount of work in all, in any unit, if it is known.
    fn extent(&self) -> Option<u64>;

    /// How much of the extent has been handed out.
    fn position(&self) -> u64;
}
