//! How much recent conflicts involved each pair of opposite literals, in a heap.

/// The conflicts over which a score fades. A short search gains from focus, and a long one from
/// a steady view, so it grows by a step with each conflict.
const FIRST_MEMORY: f64 = 20.0;
const MEMORY_STEP: f64 = 0.02;
const LAST_MEMORY: f64 = 200.0;
/// A weighted choice looks at no more of the heap than this.
const MOST_WEIGHED: usize = 512;
const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Activity {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    /// Growing this is the same as shrinking every score.
    increment: f64,
    memory: f64,
    /// The places of the heap that a weighted choice has in line.
    unseen: Vec<usize>,
}

impl Default for Activity {
    fn default() -> Self {
        Self {
            scores: Vec::new(),
            heap: Vec::new(),
            places: Vec::new(),
            increment: 1.0,
            memory: FIRST_MEMORY,
            unseen: Vec::new(),
        }
    }
}

impl Activity {
    pub fn grow(&mut self, pairs: usize) {
        self.scores.resize(pairs, 0.0);
        self.places.resize(pairs, ABSENT);
    }

    /// Forgets the pairs that are not to be kept.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.places.fill(ABSENT);
        self.scores
            .iter_mut()
            .enumerate()
            .filter(|&(pair, _)| !keep(pair))
            .for_each(|(_, score)| *score = 0.0);
        std::mem::take(&mut self.heap).into_iter().for_each(|pair| self.offer(pair));
    }

    #[inline]
    pub fn bump(&mut self, pair: u32) {
        self.scores[pair as usize] += self.increment;
        match self.places[pair as usize] {
            ABSENT => self.offer(pair),
            place => self.sift_up(place as usize, pair),
        }
    }

    pub fn decay(&mut self) {
        self.memory = (self.memory + MEMORY_STEP).min(LAST_MEMORY);
        self.increment *= 1.0 + 1.0 / self.memory;
        if self.increment > 1e100 {
            self.scores.iter_mut().for_each(|score| *score /= self.increment);
            self.increment = 1.0;
        }
    }

    /// Makes a pair a candidate again, if any conflict involved it.
    #[inline]
    pub fn offer(&mut self, pair: u32) {
        if self.places[pair as usize] == ABSENT && self.scores[pair as usize] > 0.0 {
            self.heap.push(pair);
            self.sift_up(self.heap.len() - 1, pair);
        }
    }

    pub fn best(&self) -> Option<u32> {
        self.heap.first().copied()
    }

    /// The pair with the best score times its `weight`, which is at most 1.
    pub fn best_weighted(&mut self, weight: impl Fn(u32) -> f64) -> Option<u32> {
        if let Some(best) = self.best().filter(|&best| weight(best) >= 1.0) {
            return Some(best);
        }
        let (mut best, mut most) = (None, 0.0);
        self.unseen.clear();
        self.unseen.push(0);
        let mut next = 0;
        while let Some(&place) = self.unseen.get(next).filter(|_| next < MOST_WEIGHED) {
            next += 1;
            let Some(&pair) = self.heap.get(place) else { continue };
            let score = self.scores[pair as usize];
            if score > most || best.is_none() {
                let weighted = score * weight(pair);
                if weighted > most || best.is_none() {
                    (best, most) = (Some(pair), weighted);
                }
                self.unseen.extend([2 * place + 1, 2 * place + 2]);
            }
        }
        best
    }

    pub fn drop_best(&mut self) {
        self.places[self.heap.swap_remove(0) as usize] = ABSENT;
        let Some(pair) = self.best() else { return };
        let score_at =
            |this: &Self, place: usize| this.heap.get(place).map_or(-1.0, |&at| this.scores[at as usize]);
        let mut place = 0;
        loop {
            let child =
                2 * place + 1 + usize::from(score_at(self, 2 * place + 2) > score_at(self, 2 * place + 1));
            if score_at(self, child) <= self.scores[pair as usize] {
                return self.put(place, pair);
            }
            self.put(place, self.heap[child]);
            place = child;
        }
    }

    fn sift_up(&mut self, mut place: usize, pair: u32) {
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[pair as usize] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, pair);
    }

    #[inline]
    fn put(&mut self, place: usize, pair: u32) {
        self.heap[place] = pair;
        self.places[pair as usize] = place as u32;
    }
}
