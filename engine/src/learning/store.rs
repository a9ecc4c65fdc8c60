//! The learnt nogoods, kept as clauses and propagated with two watched literals.

use super::literals::Literals;
use super::points::Literal;
use crate::domains::{Cause, Conflict, Domains};

/// A clause is these words of the arena, and then its literals.
const LENGTH: usize = 0;
/// The number of levels that it spanned when it was learnt: the fewer, the more useful.
const LEVELS: usize = 1;
/// How many clauses had been learnt when it last took part in a conflict.
const USED_AT: usize = 2;
/// Where the last look for a literal to watch ended.
const CURSOR: usize = 3;
const HEADER: usize = 4;

/// The clauses between reductions grow by a step each time, from the first number to the last.
/// A reduction halves the store, so it never holds much more than twice the last.
const FIRST_ROOM: usize = 2_000;
const ROOM_STEP: usize = 200;
const LAST_ROOM: usize = 50_000;
/// The words that may be added between reductions, however few clauses they make.
const WORD_ROOM: usize = 1 << 24;
/// Clauses over this few levels are the last to be forgotten.
const GLUE_LEVELS: u32 = 3;

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    /// Another of its literals: while that is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    arena: Vec<u32>,
    clauses: Vec<u32>,
    /// Per literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    learnt: u32,
    reductions: usize,
    /// The clauses and the words that the last reduction left.
    kept: (usize, usize),
}

impl Store {
    /// The literals of a clause. One that it made true is the first.
    #[inline]
    pub fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> + '_ {
        let start = clause as usize + HEADER;
        self.arena[start..start + self.arena[clause as usize + LENGTH] as usize]
            .iter()
            .map(|&code| Literal(code))
    }

    pub fn mark_used(&mut self, clause: u32) {
        self.arena[clause as usize + USED_AT] = self.learnt;
    }

    pub fn protect(&mut self, clause: u32) {
        self.arena[clause as usize + USED_AT] = u32::MAX;
    }

    /// Adds a clause that watches its first two literals. A single literal is not stored.
    pub fn add(&mut self, literals: impl Iterator<Item = Literal>, levels: u32) -> Option<u32> {
        self.learnt = self.learnt.saturating_add(1);
        self.insert(literals, levels, self.learnt)
    }

    fn insert(&mut self, literals: impl Iterator<Item = Literal>, levels: u32, used_at: u32) -> Option<u32> {
        let start = self.arena.len();
        self.arena.extend([0, levels, used_at, 2]);
        self.arena.extend(literals.map(|literal| literal.0));
        let &[first, second, ..] = &self.arena[start + HEADER..] else {
            self.arena.truncate(start);
            return None;
        };
        self.arena[start + LENGTH] = (self.arena.len() - start - HEADER) as u32;
        let (clause, highest) =
            (start as u32, self.arena[start + HEADER..].iter().fold(0, |max, &code| max.max(code)));
        self.watches.resize(self.watches.len().max(highest as usize + 1), Vec::new());
        self.watches[first as usize].push(Watch { clause, blocker: Literal(second) });
        self.watches[second as usize].push(Watch { clause, blocker: Literal(first) });
        self.clauses.push(clause);
        Some(clause)
    }

    /// Unit propagation. After a conflict, the log's current cause is the false clause.
    pub fn propagate(&mut self, literals: &mut Literals, domains: &mut Domains) -> Result<(), Conflict> {
        literals.sync(domains);
        while let Some(literal) = literals.next_fresh() {
            let falsified = !literal;
            if self.watches.get(falsified.index()).is_some_and(|watches| !watches.is_empty()) {
                let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
                let outcome = self.visit(&mut watches, falsified, literals, domains);
                self.watches[falsified.index()] = watches;
                outcome?;
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        falsified: Literal,
        literals: &mut Literals,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let mut kept = 0;
        for at in 0..watches.len() {
            let mut watch = watches[at];
            if !literals.is_true(watch.blocker) {
                let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
                let codes = &mut rest[..header[LENGTH] as usize];
                let other = Literal(codes[0] ^ codes[1] ^ falsified.0);
                watch.blocker = other;
                if !literals.is_true(other) {
                    codes[0] = other.0;
                    let cursor = header[CURSOR] as usize;
                    let is_open = |&code: &u32| !literals.is_true(!Literal(code));
                    let ahead = codes[cursor..].iter().position(is_open).map(|place| place + cursor);
                    if let Some(place) =
                        ahead.or_else(|| Some(codes[2..cursor].iter().position(is_open)? + 2))
                    {
                        header[CURSOR] = place as u32;
                        // A true literal blocks as well as a new watch would, and costs less.
                        if literals.is_true(Literal(codes[place])) {
                            codes[1] = falsified.0;
                            watches[kept] = Watch { blocker: Literal(codes[place]), ..watch };
                            kept += 1;
                            continue;
                        }
                        codes[1] = std::mem::replace(&mut codes[place], falsified.0);
                        self.watches[codes[1] as usize].push(watch);
                        continue;
                    }
                    codes[1] = falsified.0;
                    domains.history.cause = Cause::Nogood(watch.clause);
                    if domains.enforce(literals.atom(other)).is_err() {
                        watches.drain(kept..at);
                        return Err(Conflict);
                    }
                    literals.sync(domains);
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.truncate(kept);
        Ok(())
    }

    pub fn is_crowded(&self) -> bool {
        let room = LAST_ROOM.min(FIRST_ROOM + ROOM_STEP * self.reductions);
        self.clauses.len() > self.kept.0 + room || self.arena.len() > self.kept.1 + WORD_ROOM
    }

    /// Keeps the better half of the clauses, without what the root has decided.
    pub fn reduce(&mut self, literals: &mut Literals, domains: &Domains) {
        let mut old = std::mem::take(self);
        let mut clauses = std::mem::take(&mut old.clauses);
        let field = |clause: u32, field: usize| old.arena[clause as usize + field];
        clauses.retain(|&clause| !old.literals(clause).any(|literal| literals.is_true(literal)));
        clauses.sort_by_key(|&clause| {
            let precious = field(clause, LEVELS) <= GLUE_LEVELS || field(clause, USED_AT) == u32::MAX;
            std::cmp::Reverse((precious, field(clause, USED_AT)))
        });
        clauses.truncate(clauses.len().div_ceil(2));

        // Wide domains keep making new literals, so the table is rebuilt when most are unused.
        let in_clauses: usize = clauses.iter().map(|&clause| field(clause, LENGTH) as usize).sum();
        let mut renumbered = (literals.count() > (1 << 16) + 4 * in_clauses).then(Literals::default);
        renumbered.iter_mut().for_each(|new| new.reset(domains.vars.len()));
        for clause in clauses {
            let open = old.literals(clause).filter(|&literal| !literals.is_true(!literal));
            let open = open.map(|literal| {
                renumbered.as_mut().map_or(literal, |new| new.adopt(literals, literal, domains))
            });
            self.insert(open, field(clause, LEVELS), field(clause, USED_AT).min(old.learnt));
        }
        if let Some(new) = renumbered {
            *literals = new;
        }
        (self.learnt, self.reductions) = (old.learnt, old.reductions + 1);
        self.kept = (self.clauses.len(), self.arena.len());
    }
}
