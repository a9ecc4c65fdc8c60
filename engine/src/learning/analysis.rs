//! Conflict analysis: from a conflict back to the first unique implication point.

use super::choice::Choice;
use super::minimize::Minimizer;
use super::needs::Needs;
use super::reasons::Reasons;
use crate::domains::{Cause, Position, Shape};
use crate::propagation::clauses::{ClauseId, Literal, Merit};
use crate::propagation::{Fact, Network, Stopped};
use crate::variables::Atom;

/// A conflict makes literals for this many of the wide domains' bounds on its way. Only a creeping
/// cycle has more, and a literal for each of its steps would be of no use.
const WIDE_BUMPS: u32 = 1 << 10;
/// A nogood over so few levels cannot get much better.
const LEAST_GLUE: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Analysis {
    needs: Needs,
    nogood: Vec<Fact>,
    minimizer: Minimizer,
    pub reasons: Reasons,
    /// Per level, the last count of glue that met it.
    met_by: Vec<u64>,
    glue_counts: u64,
}

impl Analysis {
    /// Facts that cannot all hold, latest first, of which only the first is at its level.
    /// There are none if the root is refuted. `conflict` is the number of this one.
    pub fn first_uip(
        &mut self,
        network: &mut Network,
        choice: &mut Choice,
        conflict: u32,
    ) -> Result<&[Fact], Stopped> {
        let mut position = network.domains.history.entries.len() as Position;
        self.needs.reset(position);
        self.met_by.resize(self.met_by.len().max(network.domains.level() as usize + 1), 0);
        let (mut goal, mut level_start, mut open_at_level, mut wide_bumps) = (None, 0, 0, 0);
        loop {
            let known = self.needs.touched.len();
            if let Cause::Long(clause) = network.domains.history.cause_at(position) {
                self.credit(clause, conflict, network);
            }
            let length = self.resolve(position, goal, network);
            network.interrupt.tick(16 + length as u32)?;
            let history = &network.domains.history;
            if goal.is_none() {
                // A lazy propagator may report a conflict that an earlier level already had.
                let Some(&latest) = self.needs.touched.iter().max() else { return Ok(&[]) };
                let level = history.entries[latest as usize].level;
                level_start = history.entries.partition_point(|entry| entry.level < level) as Position;
            }
            open_at_level +=
                self.needs.touched[known..].iter().filter(|&&origin| origin >= level_start).count();
            if open_at_level == 1 {
                break;
            }
            open_at_level -= 1;
            position = self.needs.latest_before(position).unwrap_or(0);
            goal = self.needs.take(position, history);
            if let Some(atom) = goal {
                let is_wide = network.domains.vars[atom.index()].shape != Shape::Word;
                wide_bumps += u32::from(is_wide);
                if !is_wide || wide_bumps <= WIDE_BUMPS {
                    choice.bump(atom, network);
                }
            }
        }
        self.shorten(network, choice);
        Ok(&self.nogood)
    }

    /// Needs the reason for which the entry at `position` derived `goal`, and returns its length.
    /// With no goal, that is the reason for the conflict at the end of the log.
    #[inline]
    fn resolve(&mut self, position: Position, goal: Option<Atom>, network: &mut Network) -> usize {
        let cause = network.domains.history.cause_at(position);
        if let Cause::Short(_) | Cause::Long(_) = cause {
            let (clauses, history) = (&network.clauses, &network.domains.history);
            let falsified = clauses.falsified(&cause);
            falsified.iter().for_each(|&code| self.needs.add_refutation(Literal(code), clauses, history));
            if goal.is_none() {
                self.needs.add_refutation(clauses.denied(), clauses, history);
            }
            return falsified.len();
        }
        let blame = self.reasons.of(network, position, goal);
        let history = &mut network.domains.history;
        // The default explanation blames bounds and values alike, and so says nothing about them.
        if matches!(cause, Cause::Propagator { .. } | Cause::Stated { .. }) && !blame.blamed_all {
            blame.facts.iter().for_each(|fact| history.note_blame(fact.atom));
        }
        blame.facts.iter().for_each(|&fact| self.needs.add(fact, history));
        blame.facts.len()
    }

    /// Notes that a long clause took part in this conflict, and the levels that it spans now.
    #[inline]
    fn credit(&mut self, clause: ClauseId, conflict: u32, network: &mut Network) {
        let clauses = &mut network.clauses;
        let Some(Merit { mut glue, .. }) = clauses.store.merit(clause) else { return };
        if glue > LEAST_GLUE {
            self.glue_counts += 1;
            let mut levels = 0;
            for &code in clauses.falsified(&Cause::Long(clause)) {
                let met_by = &mut self.met_by[clauses.literals.truth.source(Literal(code)).level as usize];
                levels += u32::from(std::mem::replace(met_by, self.glue_counts) != self.glue_counts);
            }
            // As when it was learnt, the literal that it makes true counts as a level of its own.
            glue = glue.min(levels + 1);
        }
        clauses.store.set_merit(clause, Merit { glue, used_at: conflict });
    }

    /// Makes the nogood from the needed facts, less those that others can stand for.
    fn shorten(&mut self, network: &mut Network, choice: &mut Choice) {
        self.gather(network);
        self.minimizer.find_shared_causes(&self.nogood, network, &mut self.reasons);
        if !self.minimizer.causes.is_empty() {
            while let Some(cause) = self.minimizer.causes.pop() {
                self.needs.add(cause, &network.domains.history);
            }
            self.gather(network);
        }
        self.nogood.iter().for_each(|fact| choice.bump(fact.atom, network));
        self.minimizer.minimize(&mut self.nogood, &self.needs, network, &mut self.reasons);
    }

    /// The levels of the decisions from which the true `atom` follows.
    pub fn decisions_behind(&mut self, atom: Atom, network: &mut Network) -> Vec<u32> {
        let mut position = network.domains.history.entries.len() as Position;
        self.needs.reset(position);
        let atom = network.domains.vars[atom.index()].canonical(atom);
        if let Some(origin) = network.domains.origin(atom) {
            self.needs.add(Fact { atom, origin }, &network.domains.history);
        }
        let mut decisions = Vec::new();
        while let Some(latest) = self.needs.latest_before(position) {
            position = latest;
            let history = &network.domains.history;
            match history.entries[position as usize].cause {
                Cause::Decision => decisions.push(history.entries[position as usize].level),
                _ => drop(self.resolve(position, self.needs.get(position, history), network)),
            }
        }
        decisions
    }

    /// Lists the needed facts, latest first.
    fn gather(&mut self, network: &Network) {
        let history = &network.domains.history;
        let needed = |&origin: &Position| Some(Fact { atom: self.needs.get(origin, history)?, origin });
        self.nogood.clear();
        self.nogood.extend(self.needs.touched.iter().filter_map(needed));
        self.nogood.sort_unstable_by_key(|fact| std::cmp::Reverse(fact.origin));
    }
}
