//! Unit propagation: a clause with all its literals false but one makes that one true.

use std::hint::select_unpredictable;

use super::watched::{CURSOR, HEADER, LENGTH, Watch, WatchedClauses};
use super::{Clauses, Literal, Source};
use crate::domains::{Cause, Conflict, Domains, Position};
use crate::propagation::halt::Halt;
use crate::propagation::interrupt::Interrupt;
use crate::variables::Relation;

/// The work of a true literal, and of reading a long clause. Looking at a watch counts 1/2.
const LITERAL_WORK: u32 = 4;
const READING_WORK: u32 = 2;
/// Lists are sifted this many items at a time.
const CHUNK: usize = 64;

impl Clauses {
    /// Runs to a fixpoint, and leaves its narrowings pending. It has heard of all earlier ones.
    /// After a conflict, the log's current cause and [`denied`](Self::denied) are the false clause.
    pub(in crate::propagation) fn propagate(
        &mut self,
        domains: &mut Domains,
        interrupt: &mut Interrupt,
    ) -> Result<(), Halt> {
        while let Some(literal) = self.literals.truth.unvisited() {
            interrupt.admit(LITERAL_WORK)?;
            self.literals.truth.mark_visited();
            let short = self.visit_short(!literal, domains)?;
            let watched = self.visit_watched(!literal, domains)?;
            self.watch_work += u64::from(watched);
            interrupt.charge(short + watched);
        }
        Ok(())
    }

    /// Returns the work that it took.
    #[inline]
    fn visit_short(&mut self, falsified: Literal, domains: &mut Domains) -> Result<u32, Conflict> {
        let (start, end) = self.short.range(falsified.index());
        // One is false and the other is not true.
        let is_unit = |[a, b]: [Literal; 2], values: &[i8]| values[a.index()] + values[b.index()] < 0;
        let mut first = start;
        while first < end {
            let (chunk, values) =
                (self.short.between(first, end.min(first + CHUNK as u32)), self.literals.truth.values());
            let mut units = sift(chunk, |others| is_unit(others, values));
            while units != 0 {
                let [a, b] = self.short.items()[(first + units.trailing_zeros()) as usize];
                let values = self.literals.truth.values();
                units &= units - 1;
                if is_unit([a, b], values) {
                    let (unit, other) = select_unpredictable(values[b.index()] < 0, (a, b), (b, a));
                    self.force(unit, Cause::Short([falsified.0, other.0]), true, domains)?;
                }
            }
            first += CHUNK as u32;
        }
        Ok((end - start) / 2)
    }

    #[inline]
    fn visit_watched(&mut self, falsified: Literal, domains: &mut Domains) -> Result<u32, Conflict> {
        let Some(list) = self.store.watches.get_mut(falsified.index()).filter(|list| !list.is_empty()) else {
            return Ok(0);
        };
        let mut watches = std::mem::take(list);
        let outcome = self.visit_list(&mut watches, falsified, domains);
        self.store.watches[falsified.index()] = watches;
        outcome
    }

    /// Goes from the end, so that a watch that moves away can leave its place to the last.
    #[inline]
    fn visit_list(
        &mut self,
        watches: &mut Vec<Watch>,
        falsified: Literal,
        domains: &mut Domains,
    ) -> Result<u32, Conflict> {
        let (mut end, mut work) = (watches.len(), watches.len() as u32 / 2);
        while end > 0 {
            let (first, values) = (end.saturating_sub(CHUNK), self.literals.truth.values());
            let mut unblocked = sift(&watches[first..end], |watch| values[watch.blocker.index()] <= 0);
            while unblocked != 0 {
                let (bit, values) = (unblocked.ilog2(), self.literals.truth.values());
                (unblocked, work) = (unblocked ^ 1 << bit, work + READING_WORK);
                let watch = &mut watches[first + bit as usize];
                match self.store.revise(watch, falsified, values) {
                    Revised::Satisfied => {}
                    Revised::Moved => _ = watches.swap_remove(first + bit as usize),
                    Revised::Unit if watch.is_binary() => {
                        let cause = Cause::Short([falsified.0, Literal::FALSE.0]);
                        self.force(watch.blocker, cause, watch.clause == Watch::STATED_BINARY, domains)?;
                    }
                    Revised::Unit => {
                        let stated = self.store.merit(watch.clause).is_none();
                        self.force(watch.blocker, Cause::Long(watch.clause), stated, domains)?;
                    }
                }
            }
            end = first;
        }
        Ok(work)
    }

    /// Makes true a literal that is not.
    #[inline(always)]
    fn force(
        &mut self,
        literal: Literal,
        cause: Cause,
        stated: bool,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        self.forced += 1;
        if !self.literals.truth.is_open(literal) {
            (domains.history.cause, self.denied, self.denied_by_model) = (cause, literal, stated);
            return Err(Conflict);
        }
        let (atom, level) = (self.literals.atom(literal), domains.level());
        if !domains.vars[atom.index()].is_boolean() {
            self.force_integer(literal, cause, domains);
            return Ok(());
        }
        let source = match domains.history.is_recording() {
            true => self.literals.source(domains.history.entries.len() as Position, level),
            false => Source::unlogged(level),
        };
        domains.fix_boolean(atom, cause);
        domains.history.heard = domains.history.entries.len();
        self.literals.truth.set(literal, source, level);
        Ok(())
    }

    #[inline(never)]
    fn force_integer(&mut self, literal: Literal, cause: Cause, domains: &mut Domains) {
        let atom = self.literals.atom(literal);
        let before = domains.vars[atom.index()].state;
        domains.history.cause = cause;
        domains.enforce(atom).expect("an open literal's atom is not false");
        if domains.history.is_recording() {
            self.literals.hear_log(domains);
        } else if atom.relation() == Relation::IsNot
            && domains.vars[atom.index()].state.bounds == before.bounds
        {
            self.literals.truth.imply(literal, Source::unlogged(domains.level()));
        } else {
            self.literals.hear_change(atom.index(), &before, domains);
        }
    }
}

/// A bit for each item that passes `test`. Which do cannot be predicted, so this has no branch on it.
#[inline(always)]
fn sift<T: Copy>(chunk: &[T], test: impl Fn(T) -> bool) -> u64 {
    chunk.iter().rev().fold(0, |bits, &item| 2 * bits + u64::from(test(item)))
}

/// What became of a watch on a false literal.
enum Revised {
    Satisfied,
    /// It is now in another literal's list.
    Moved,
    /// Its blocker is the only literal that may be left.
    Unit,
}

impl WatchedClauses {
    #[inline(always)]
    fn revise(&mut self, watch: &mut Watch, falsified: Literal, values: &[i8]) -> Revised {
        if watch.is_binary() {
            return if values[watch.blocker.index()] > 0 { Revised::Satisfied } else { Revised::Unit };
        }
        let (header, tail) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
        let codes = &mut tail[..header[LENGTH] as usize];
        let other = Literal(codes[0] ^ codes[1] ^ falsified.0);
        if values[other.index()] > 0 {
            watch.blocker = other;
            return Revised::Satisfied;
        }
        let cursor = header[CURSOR] as usize;
        let is_left = |&code: &u32| values[code as usize] >= 0;
        let ahead = codes[cursor..].iter().position(is_left).map(|at| at + cursor);
        let Some(at) = ahead.or_else(|| Some(codes[2..cursor].iter().position(is_left)? + 2)) else {
            (codes[0], codes[1], watch.blocker) = (other.0, falsified.0, other);
            return Revised::Unit;
        };
        let found = Literal(codes[at]);
        header[CURSOR] = at as u32;
        // A true literal blocks as well as a new watch would, and costs less.
        if values[found.index()] > 0 {
            watch.blocker = found;
            return Revised::Satisfied;
        }
        (codes[0], codes[1], codes[at]) = (other.0, found.0, falsified.0);
        self.watches[found.index()].push(Watch { blocker: other, clause: watch.clause });
        Revised::Moved
    }
}
