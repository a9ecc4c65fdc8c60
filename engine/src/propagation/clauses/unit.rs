//! Unit propagation: a clause with all its literals false but one makes that one true.

use super::store::{CURSOR, HEADER, LENGTH, Store, Watch};
use super::{Clauses, Literal, Source};
use crate::domains::{Cause, Conflict, Domains, Position};
use crate::propagation::halt::Halt;
use crate::propagation::interrupt::Interrupt;
use crate::variables::Relation;

/// The work of a true literal, and of reading a long clause. Looking at a watch counts 1/2.
const LITERAL_WORK: u32 = 4;
const READING_WORK: u32 = 2;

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
        let mut next = start;
        loop {
            let values = self.literals.truth.values();
            let rest = self.short.between(next, end);
            // One is false and the other is not true.
            let Some(at) = rest.iter().position(|[a, b]| values[a.index()] + values[b.index()] < 0) else {
                return Ok((end - start) / 2);
            };
            let [a, b] = rest[at];
            next += at as u32 + 1;
            let (unit, other) = if values[b.index()] < 0 { (a, b) } else { (b, a) };
            self.force(unit, Cause::Short([falsified.0, other.0]), true, domains)?;
        }
    }

    #[inline]
    fn visit_watched(&mut self, falsified: Literal, domains: &mut Domains) -> Result<u32, Conflict> {
        let Some(list) = self.store.watches.get_mut(falsified.index()).filter(|list| !list.is_empty()) else {
            return Ok(0);
        };
        let (mut watches, mut unblocked) = (std::mem::take(list), std::mem::take(&mut self.unblocked));
        let count = split(&mut watches, &mut unblocked, self.literals.truth.values());
        let work = watches.len() as u32 / 2 + READING_WORK * count as u32;
        let (mut rest, mut outcome) = (unblocked[..count].iter(), Ok(work));
        while let Some(watch) =
            self.store.next_unit(falsified, &mut rest, &mut watches, self.literals.truth.values())
        {
            let (cause, stated) = match watch.clause {
                clause if !watch.is_binary() => (Cause::Long(clause), self.store.merit(clause).is_none()),
                kind => (Cause::Short([falsified.0, Literal::FALSE.0]), kind == Watch::STATED_BINARY),
            };
            if let Err(conflict) = self.force(watch.blocker, cause, stated, domains) {
                watches.extend(rest);
                outcome = Err(conflict);
                break;
            }
        }
        (self.store.watches[falsified.index()], self.unblocked) = (watches, unblocked);
        outcome
    }

    /// Makes true a literal that is not.
    #[inline]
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

/// Moves the watches whose blockers are not true to the front of `unblocked`, and counts them.
/// Which they are cannot be predicted, so this has no branch on it.
#[inline]
fn split(watches: &mut Vec<Watch>, unblocked: &mut Vec<Watch>, values: &[i8]) -> usize {
    if unblocked.len() < watches.len() {
        unblocked.resize(watches.len(), watches[0]);
    }
    let (list, unblocked) = (&mut watches[..], &mut unblocked[..]);
    let mut kept = 0;
    for at in 0..list.len() {
        let watch = list[at];
        (list[kept], unblocked[at - kept]) = (watch, watch);
        kept += usize::from(values[watch.blocker.index()] > 0);
    }
    let count = list.len() - kept;
    watches.truncate(kept);
    count
}

impl Store {
    /// Finds each clause of `rest` another literal to watch, or adds it to `kept`. It stops at one
    /// that has only its blocker left.
    #[inline]
    fn next_unit(
        &mut self,
        falsified: Literal,
        rest: &mut std::slice::Iter<'_, Watch>,
        kept: &mut Vec<Watch>,
        values: &[i8],
    ) -> Option<Watch> {
        for &(mut watch) in rest {
            if !watch.is_binary() {
                let (header, tail) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
                let codes = &mut tail[..header[LENGTH] as usize];
                watch.blocker = Literal(codes[0] ^ codes[1] ^ falsified.0);
                if values[watch.blocker.index()] <= 0 {
                    (codes[0], codes[1]) = (watch.blocker.0, falsified.0);
                    let cursor = header[CURSOR] as usize;
                    let is_left = |&code: &u32| values[code as usize] >= 0;
                    let ahead = codes[cursor..].iter().position(is_left).map(|at| at + cursor);
                    if let Some(at) = ahead.or_else(|| Some(codes[2..cursor].iter().position(is_left)? + 2)) {
                        header[CURSOR] = at as u32;
                        // A true literal blocks as well as a new watch would, and costs less.
                        if values[codes[at] as usize] > 0 {
                            kept.push(Watch { blocker: Literal(codes[at]), ..watch });
                        } else {
                            codes.swap(1, at);
                            self.watches[codes[1] as usize].push(watch);
                        }
                        continue;
                    }
                }
            }
            kept.push(watch);
            if values[watch.blocker.index()] <= 0 {
                return Some(watch);
            }
        }
        None
    }
}
