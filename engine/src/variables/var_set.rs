use bitvec::vec::BitVec;

/// A set of variables, by index. It grows as needed.
#[derive(Clone, Debug, Default)]
pub(crate) struct VarSet(BitVec);

impl VarSet {
    pub fn insert(&mut self, index: usize) {
        if self.0.len() <= index {
            self.0.resize(index + 1, false);
        }
        self.0.set(index, true);
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0.get(index).is_some_and(|bit| *bit)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter_ones()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Extend<usize> for VarSet {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, indexes: I) {
        indexes.into_iter().for_each(|index| self.insert(index));
    }
}
