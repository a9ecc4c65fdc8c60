//! The clauses that one thread watches: long ones in an arena, and binary ones in the watch lists.

use std::cmp::Reverse;

use super::{Literal, Truth};

/// A long clause is these words of the arena, and then its literals. The first two are watched.
pub(super) const LENGTH: usize = 0;
/// Where the last look for a literal to watch ended. While clauses move, the new place.
pub(super) const CURSOR: usize = 1;
const GLUE: usize = 2;
const USED_AT: usize = 3;
pub(super) const HEADER: usize = 4;

/// The glue of the model's own clauses.
pub(super) const STATED: u32 = 0;

/// The place of a long clause in the arena.
pub(crate) type ClauseId = u32;

/// What is known of a long nogood's worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Merit {
    /// The fewest levels that its literals have been seen to span.
    pub glue: u32,
    /// The number of the last conflict that it took part in.
    pub used_at: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// Another of its literals: while that is true, the clause need not be read.
    pub blocker: Literal,
    pub clause: ClauseId,
}

impl Watch {
    /// In place of a clause's id, these say that the blocker is all the rest of it.
    pub const STATED_BINARY: ClauseId = u32::MAX - 1;
    pub const LEARNT_BINARY: ClauseId = u32::MAX;

    #[inline]
    pub fn is_binary(self) -> bool {
        self.clause >= Self::STATED_BINARY
    }
}

/// An arena whose clauses have moved, each leaving its new id.
pub(super) struct Moves(Vec<u32>);

impl Moves {
    pub fn follow(&self, clause: ClauseId) -> ClauseId {
        self.0[clause as usize + CURSOR]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WatchedClauses {
    pub(super) arena: Vec<u32>,
    /// Per literal up to the last in a clause, the clauses to visit when it becomes false.
    pub(super) watches: Vec<Vec<Watch>>,
}

impl WatchedClauses {
    /// The literals of a long clause, by their numbers. One that it made true is the first.
    #[inline]
    pub(super) fn codes(&self, clause: ClauseId) -> &[u32] {
        let start = clause as usize + HEADER;
        &self.arena[start..start + self.arena[clause as usize + LENGTH] as usize]
    }

    /// The words that the long clauses take.
    pub fn size(&self) -> usize {
        self.arena.len()
    }

    pub fn long_clauses(&self) -> impl Iterator<Item = ClauseId> + '_ {
        let within = |clause: ClauseId| Some(clause).filter(|&clause| (clause as usize) < self.arena.len());
        std::iter::successors(within(0), move |&clause| {
            within(clause + (HEADER + self.codes(clause).len()) as u32)
        })
    }

    /// `None` for a clause of the model.
    #[inline]
    pub fn merit(&self, clause: ClauseId) -> Option<Merit> {
        let header = &self.arena[clause as usize..][..HEADER];
        (header[GLUE] != STATED).then(|| Merit { glue: header[GLUE], used_at: header[USED_AT] })
    }

    #[inline]
    pub fn set_merit(&mut self, clause: ClauseId, merit: Merit) {
        let header = &mut self.arena[clause as usize..][..HEADER];
        (header[GLUE], header[USED_AT]) = (merit.glue.max(STATED + 1), merit.used_at);
    }

    /// Adds a clause of two or more literals, and watches the first two. The model's have no merit.
    pub(super) fn add(&mut self, literals: &[Literal], merit: Option<Merit>) -> ClauseId {
        let highest = literals.iter().fold(0, |highest, literal| highest.max(literal.index()));
        self.watches.resize_with(self.watches.len().max(highest + 1), Vec::new);
        let clause = match (literals.len(), merit) {
            (2, None) => Watch::STATED_BINARY,
            (2, Some(_)) => Watch::LEARNT_BINARY,
            (length, _) => {
                let clause = self.arena.len();
                assert!(clause + length < Watch::STATED_BINARY as usize / 2, "the clauses take over 8 GB");
                self.arena.extend([length as u32, 2, STATED, 0]);
                self.arena.extend(literals.iter().map(|literal| literal.0));
                merit.into_iter().for_each(|merit| self.set_merit(clause as ClauseId, merit));
                clause as ClauseId
            }
        };
        self.watch(clause, literals[0], literals[1]);
        clause
    }

    fn watch(&mut self, clause: ClauseId, first: Literal, second: Literal) {
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    /// Drops the long clauses that are not to `stay`, the learnt binary ones likewise, and from
    /// the rest the unwatched literals that are not to. Returns where the clauses went.
    pub(super) fn retain(
        &mut self,
        stays: impl Fn(&Self, ClauseId) -> bool,
        binary_stays: impl Fn(Literal, Literal) -> bool,
        literal_stays: impl Fn(&Self, ClauseId, Literal) -> bool,
    ) -> Moves {
        const GONE: ClauseId = u32::MAX;
        let mut arena = Vec::with_capacity(self.arena.len());
        let mut clause = 0;
        while (clause as usize) < self.arena.len() {
            let (codes, mut place) = (self.codes(clause), GONE);
            let next = clause + (HEADER + codes.len()) as u32;
            if stays(self, clause) {
                let start = arena.len();
                arena.extend(&self.arena[clause as usize..][..HEADER + 2]);
                arena.extend(codes[2..].iter().filter(|&&code| literal_stays(self, clause, Literal(code))));
                arena[start + LENGTH] = (arena.len() - start - HEADER) as u32;
                arena[start + CURSOR] = 2;
                place = start as ClauseId;
            }
            self.arena[clause as usize + CURSOR] = place;
            clause = next;
        }
        let old = std::mem::replace(&mut self.arena, arena);
        for (code, watches) in (0..).zip(&mut self.watches) {
            watches.retain_mut(|watch| match watch.clause {
                Watch::STATED_BINARY => true,
                Watch::LEARNT_BINARY => binary_stays(Literal(code), watch.blocker),
                clause => {
                    watch.clause = old[clause as usize + CURSOR];
                    watch.clause != GONE
                }
            });
            // Watches wander, and would leave every list as long as it ever was.
            if watches.capacity() > 4 * watches.len() + 16 {
                watches.shrink_to(2 * watches.len());
            }
        }
        Moves(old)
    }

    /// Puts literals and watches in an order that owes nothing to the searches so far.
    /// No level is open.
    pub(super) fn rewatch(&mut self, truth: &Truth) {
        let clauses: Vec<ClauseId> = self.long_clauses().collect();
        for watches in &mut self.watches {
            watches.retain(|watch| watch.is_binary());
            watches.sort_unstable_by_key(|watch| (watch.blocker, watch.clause));
        }
        for clause in clauses {
            let (header, rest) = self.arena[clause as usize..].split_at_mut(HEADER);
            let codes = &mut rest[..header[LENGTH] as usize];
            header[CURSOR] = 2;
            codes.sort_unstable_by_key(|&code| (Reverse(truth.values()[code as usize]), code));
            let (first, second) = (Literal(codes[0]), Literal(codes[1]));
            self.watch(clause, first, second);
        }
    }

    /// The literals of all clauses, with repeats. A blocker may be one that its clause has since lost.
    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> + '_ {
        let blockers = self.watches.iter().flatten().map(|watch| watch.blocker);
        self.long_clauses().flat_map(|clause| self.codes(clause)).map(|&code| Literal(code)).chain(blockers)
    }
}
