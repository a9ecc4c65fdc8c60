/// Many short lists in one allocation, fixed once built.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Groups `(list, item)` pairs into `count` lists, keeping their order.
    pub fn group(count: usize, pairs: &[(u32, T)]) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.iter().for_each(|&(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        let mut next = starts.clone();
        for &(list, item) in pairs {
            items[next[list as usize] as usize] = item;
            next[list as usize] += 1;
        }
        Self { starts, items }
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
