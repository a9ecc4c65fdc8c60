use crate::{Atom, DeadEnd, Domains, IntSet, IntVar};

/// Domains to read, present or past, so that one routine serves to prune and to explain.
pub trait Snapshot {
    fn min(&self, var: IntVar) -> i64;
    fn max(&self, var: IntVar) -> i64;
    fn contains(&self, var: IntVar, value: i64) -> bool;
    fn is_true(&self, atom: Atom) -> bool;
    fn word(&self, var: IntVar, base: i64) -> u64;
    fn next_value(&self, var: IntVar, from: i64) -> Option<i64>;

    fn members(&self, var: IntVar) -> impl Iterator<Item = i64> {
        std::iter::successors(self.next_value(var, IntVar::MIN), move |value| self.next_value(var, value + 1))
    }

    /// Whether `var` can take one of `values`.
    #[inline]
    fn meets(&self, var: IntVar, values: &IntSet) -> bool {
        values.ranges().any(|run| self.next_value(var, *run.start()).is_some_and(|next| next <= *run.end()))
    }
}

macro_rules! snapshots {
    ($($source:ty),*) => {$(
        impl Snapshot for $source {
            #[inline]
            fn min(&self, var: IntVar) -> i64 {
                <$source>::min(self, var)
            }

            #[inline]
            fn max(&self, var: IntVar) -> i64 {
                <$source>::max(self, var)
            }

            #[inline]
            fn contains(&self, var: IntVar, value: i64) -> bool {
                <$source>::contains(self, var, value)
            }

            #[inline]
            fn is_true(&self, atom: Atom) -> bool {
                <$source>::is_true(self, atom)
            }

            #[inline]
            fn word(&self, var: IntVar, base: i64) -> u64 {
                <$source>::word(self, var, base)
            }

            #[inline]
            fn next_value(&self, var: IntVar, from: i64) -> Option<i64> {
                <$source>::next_value(self, var, from)
            }
        }
    )*};
}
snapshots!(Domains, DeadEnd<'_>);
