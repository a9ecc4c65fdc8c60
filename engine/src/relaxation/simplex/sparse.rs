//! Vectors that are mostly zeros.

/// Each entry as its place and its value.
pub(in crate::relaxation) type Sparse = Vec<(u32, f64)>;

/// Many of them in one allocation.
#[derive(Clone)]
pub(super) struct Vectors {
    starts: Vec<u32>,
    entries: Sparse,
}

impl Default for Vectors {
    fn default() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }
}

impl Vectors {
    pub fn push(&mut self, entries: impl Iterator<Item = (u32, f64)>) {
        self.entries.extend(entries);
        self.starts.push(self.entries.len() as u32);
    }

    /// The entries in all.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn get(&self, vector: usize) -> &[(u32, f64)] {
        &self.entries[self.starts[vector] as usize..self.starts[vector + 1] as usize]
    }

    #[inline]
    pub fn dot(&self, vector: usize, dense: &[f64]) -> f64 {
        self.get(vector).iter().map(|&(place, value)| value * dense[place as usize]).sum()
    }

    /// Takes a vector from `dense`, this many `times`.
    #[inline]
    pub fn subtract(&self, vector: usize, times: f64, dense: &mut [f64]) {
        if times != 0.0 {
            self.get(vector).iter().for_each(|&(place, value)| dense[place as usize] -= times * value);
        }
    }

    /// `count` vectors, in which an entry's place says its vector, and its vector says its place.
    pub fn transposed(
        &self,
        count: usize,
        vector_of: impl Fn(u32) -> usize,
        place_of: impl Fn(usize) -> u32,
    ) -> Self {
        let mut starts = vec![0; count + 1];
        self.entries.iter().for_each(|&(place, _)| starts[vector_of(place) + 1] += 1);
        (0..count).for_each(|vector| starts[vector + 1] += starts[vector]);
        let (mut next, mut entries) = (starts.clone(), vec![(0, 0.0); self.size()]);
        for vector in 0..self.starts.len() - 1 {
            for &(place, value) in self.get(vector) {
                let slot = &mut next[vector_of(place)];
                entries[*slot as usize] = (place_of(vector), value);
                *slot += 1;
            }
        }
        Self { starts, entries }
    }
}

/// A dense vector that knows where it is not zero.
#[derive(Clone, Default)]
pub(super) struct Scattered {
    pub values: Vec<f64>,
    pub places: Vec<u32>,
}

impl Scattered {
    pub fn clear(&mut self, length: usize) {
        self.places.drain(..).for_each(|place| self.values[place as usize] = 0.0);
        self.values.resize(length, 0.0);
    }

    #[inline]
    pub fn add(&mut self, place: u32, amount: f64) {
        let value = &mut self.values[place as usize];
        if *value == 0.0 {
            self.places.push(place);
        }
        // A sum that cancels must not look untouched.
        *value = if *value == -amount { f64::MIN_POSITIVE } else { *value + amount };
    }
}
