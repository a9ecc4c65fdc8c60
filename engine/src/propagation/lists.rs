/// Many short lists in one allocation.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Groups `(list, item)` pairs into `count` lists, keeping their order.
    pub fn collect(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items =
            pairs.clone().next().map_or(Vec::new(), |(_, item)| vec![item; starts[count] as usize]);
        let mut next = starts.clone();
        pairs.for_each(|(list, item)| {
            items[next[list as usize] as usize] = item;
            next[list as usize] += 1;
        });
        Self { starts, items }
    }

    /// Grows to `count` lists, and appends each item to its list. Any item means a new copy of all.
    pub fn extend(&mut self, count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) {
        if pairs.clone().next().is_none() {
            return self.starts.resize(count + 1, self.items.len() as u32);
        }
        let own = |list: usize| self.get(list).iter().map(move |&item| (list as u32, item));
        *self = Self::collect(count, (0..self.starts.len() - 1).flat_map(own).chain(pairs));
    }

    /// Sorts each list, keeping the order of equals.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        for ends in self.starts.windows(2) {
            self.items[ends[0] as usize..ends[1] as usize].sort_by_key(&key);
        }
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a list starts and ends, for [`between`](Self::between). One past the last is empty.
    #[inline]
    pub fn range(&self, list: usize) -> (u32, u32) {
        self.starts.get(list..list + 2).map_or((0, 0), |ends| (ends[0], ends[1]))
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        self.span(list, list + 1)
    }

    /// The lists from `first` up to but not including `end`, joined.
    #[inline]
    pub fn span(&self, first: usize, end: usize) -> &[T] {
        self.between(self.starts[first], self.starts[end])
    }

    /// Where `N` lists from `first` start, for [`between`](Self::between).
    #[inline]
    pub fn starts<const N: usize>(&self, first: usize) -> &[u32; N] {
        self.starts[first..].first_chunk().expect("there are that many lists")
    }

    #[inline]
    pub fn between(&self, start: u32, end: u32) -> &[T] {
        &self.items[start as usize..end as usize]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}
