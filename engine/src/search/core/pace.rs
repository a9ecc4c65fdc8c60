//! Taking turns between learning and plain search, with longer turns for the one that pays.
//!
//! After each turn the two are compared by how much of the search space they covered for their
//! work. Neither ever stops for good, so a wrong judgement costs a bounded factor.

/// The dead ends and solutions that a turn takes at least. A search that ends within its first turn
/// never changes.
const LEAST_LEAVES: u64 = 100;
/// The work of a short turn: this much, or this part of all the work so far.
const SHORT_TURN: u64 = 1 << 18;
const SHORT_TURNS_SO_FAR: u64 = 64;
/// A long turn is a short one doubled up to this many times.
const MOST_DOUBLINGS: i32 = 5;
/// How much longer a unit of work takes while every narrowing is logged.
const TOLL: f64 = 2.0;
/// A listing visits the whole tree, so its nogoods pile up and cost more for each unit.
const LISTING_TOLL: f64 = 5.0;

/// A point in a search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub work: u64,
    pub leaves: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Pace {
    /// Positive in favour of learning.
    lean: i32,
    began: Mark,
    ends: Mark,
    /// What the turn before covered per unit of work.
    rate: Option<f64>,
    toll: f64,
}

impl Pace {
    /// A plain first turn is as short as can be: it only spares easy searches the cost of learning.
    pub fn new(learning: bool, listing: bool) -> Self {
        let (now, (lean, toll)) = (Mark::default(), if listing { (1, LISTING_TOLL) } else { (3, TOLL) });
        let mut pace =
            Self { lean: if learning { lean } else { 0 }, began: now, ends: now, rate: None, toll };
        pace.begin_turn(learning, now);
        if !learning {
            pace.ends.work = now.work;
        }
        pace
    }

    /// For a model whose nogoods are long and dear to explain.
    pub fn favouring_plain() -> Self {
        let now = Mark::default();
        let mut pace = Self { lean: -2, began: now, ends: now, rate: None, toll: LISTING_TOLL };
        pace.begin_turn(false, now);
        pace
    }

    #[inline]
    pub fn is_due(&self, now: Mark) -> bool {
        now.leaves >= self.ends.leaves && now.work >= self.ends.work
    }

    /// Ends a turn that covered this share of the space, and begins one of the other kind.
    pub fn change(&mut self, was_learning: bool, covered: f64, now: Mark) {
        let rate =
            covered / (now.work - self.began.work + 1) as f64 / if was_learning { self.toll } else { 1.0 };
        if let Some(other) = self.rate.replace(rate) {
            let learning_won = if was_learning { rate >= other } else { other >= rate };
            self.lean =
                (self.lean + if learning_won { 1 } else { -1 }).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
        }
        self.begin_turn(!was_learning, now);
    }

    /// Favours plain search at once, as there is more to list than to learn.
    pub fn give_way(&mut self, learning: bool, now: Mark) {
        self.lean = -MOST_DOUBLINGS;
        if learning {
            self.ends = now;
        } else {
            self.begin_turn(false, self.began);
        }
    }

    fn begin_turn(&mut self, learning: bool, now: Mark) {
        let doublings = if learning { self.lean } else { -self.lean }.max(0);
        let work = SHORT_TURN.max(now.work / SHORT_TURNS_SO_FAR) << doublings;
        (self.began, self.ends) = (now, Mark { work: now.work + work, leaves: now.leaves + LEAST_LEAVES });
    }
}
