//! When to forget nogoods, and which.
//!
//! Nogoods come in three tiers by their glue. The best stay, the middling stay while conflicts
//! still use them, and of the rest each reduction keeps the half that was used last. Where
//! propagators take the time, nogoods are cheap beside them and many are kept. Where the nogoods
//! take it, reductions come early and the middle tier is narrow.

use super::choice::Choice;
use crate::propagation::Network;
use crate::propagation::clauses::Merit;

/// The highest glue of the first tier, of the second, and of the second in an early reduction.
const CORE_GLUE: u32 = 2;
const MIDDLE_GLUE: u32 = 6;
const EARLY_MIDDLE_GLUE: u32 = 3;
/// The conflicts between reductions grow by a step each time, from the first number to the last.
const FIRST_ROOM: u64 = 2_000;
const ROOM_STEP: u64 = 200;
const LAST_ROOM: u64 = 50_000;
/// A reduction comes early once watched clauses take this percentage of the work.
const EARLY_SHARE: u64 = 40;
/// The conflicts between looks at whether a reduction is due.
const LOOK_INTERVAL: u64 = 64;
/// The words that may be added between reductions, however few nogoods they make.
const WORD_ROOM: usize = 1 << 24;
/// The most long nogoods that a reduction keeps, whatever their tier.
const MOST_KEPT: usize = 50_000;
/// Binary nogoods cost little and stay, until there have been this many.
const MOST_BINARY: usize = 1 << 20;
/// The pairs of literals that may go unused before they are looked for.
const SPARE_PAIRS: usize = 1 << 15;

#[derive(Clone, Default)]
pub(super) struct Reduction {
    conflicts: u64,
    /// The reductions that did not come early.
    reductions: u64,
    binary: usize,
    last: Mark,
    /// The pairs that were in use after they were last freed.
    pairs: usize,
}

/// The counts just after a reduction.
#[derive(Clone, Default)]
struct Mark {
    conflicts: u64,
    words: usize,
    work: u64,
    watch_work: u64,
}

impl Reduction {
    pub fn new(network: &Network) -> Self {
        let mut reduction = Self { pairs: network.clauses.literals.pairs_in_use(), ..Self::default() };
        reduction.mark(network);
        reduction
    }

    /// The number of the current conflict. It wraps round, so only differences mean anything.
    pub fn conflicts(&self) -> u32 {
        self.conflicts as u32
    }

    fn mark(&mut self, network: &Network) {
        self.last = Mark {
            conflicts: self.conflicts,
            words: network.clauses.store.size(),
            work: network.interrupt.work(),
            watch_work: network.clauses.watch_work,
        };
    }

    /// Counts a nogood of `length` literals, and reduces if it is time.
    #[inline]
    pub fn after_nogood(&mut self, length: usize, network: &mut Network, choice: &mut Choice) {
        self.conflicts += 1;
        self.binary += usize::from(length == 2);
        if network.clauses.store.size() > self.last.words + WORD_ROOM {
            self.reduce(MIDDLE_GLUE, network, choice);
        } else if self.conflicts.is_multiple_of(LOOK_INTERVAL) {
            self.reduce_if_due(network, choice);
        }
    }

    fn reduce_if_due(&mut self, network: &mut Network, choice: &mut Choice) {
        let (clauses, added) = (&network.clauses, self.conflicts - self.last.conflicts);
        let work = network.interrupt.work().saturating_sub(self.last.work);
        let watch_work = clauses.watch_work.saturating_sub(self.last.watch_work);
        // A reduction reads all the clauses, so it waits until that is a small part of the work.
        if work < 4 * (clauses.store.size() + 2 * clauses.literals.pair_count()) as u64 {
            return;
        }
        // A search needs more nogoods the more literals it has, and the longer it goes on.
        let least = clauses.literals.pairs_in_use() as u64 + self.conflicts.isqrt();
        if added > LAST_ROOM.min(FIRST_ROOM + ROOM_STEP * self.reductions) {
            self.reductions += 1;
            self.reduce(MIDDLE_GLUE, network, choice);
        } else if added > least && 100 * watch_work > EARLY_SHARE * work {
            self.reduce(EARLY_MIDDLE_GLUE, network, choice);
        }
    }

    #[cold]
    pub fn reduce(&mut self, middle_glue: u32, network: &mut Network, choice: &mut Choice) {
        let (now, span) = (self.conflicts(), (self.conflicts - self.last.conflicts) as u32);
        // Lower is better: whether it is in the last tier, and its age.
        let rank = |Merit { glue, used_at }| {
            let age = now.wrapping_sub(used_at);
            (glue > CORE_GLUE && (glue > middle_glue || age > span), age)
        };
        let Network { clauses, domains, .. } = network;
        let mut ranks: Vec<_> =
            clauses.store.long_clauses().filter_map(|clause| clauses.store.merit(clause)).map(rank).collect();
        let last_tier = ranks.iter().filter(|rank| rank.0).count();
        let kept = MOST_KEPT.min(ranks.len() - last_tier / 2);
        let worst = (kept < ranks.len()).then(|| *ranks.select_nth_unstable(kept).1);
        let binaries_stay = self.binary < MOST_BINARY;
        self.binary *= usize::from(binaries_stay);
        clauses.reduce(|merit| worst.is_some_and(|worst| rank(merit) >= worst), binaries_stay, domains);
        // Wide domains keep making new literals.
        if clauses.literals.pairs_in_use() > SPARE_PAIRS + 2 * self.pairs {
            choice.retain(&clauses.free_literals(domains));
            self.pairs = clauses.literals.pairs_in_use();
        }
        self.mark(network);
    }
}
