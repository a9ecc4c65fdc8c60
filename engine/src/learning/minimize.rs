//! Dropping from a nogood the facts that its other facts imply.

use super::reasons::{Reasons, Sources};
use crate::domains::{Cause, Position};
use crate::propagation::Fact;
use crate::variables::{Atom, Relation};

/// How many reasons deep an implication is looked for.
const DEEPEST: u32 = 40;
/// The facts of new reasons that one nogood may take, since propagators can be slow to give them.
const EFFORT: usize = 4_000;

#[derive(Clone, Default)]
pub(super) struct Minimizer {
    /// Per entry of the log, whether the nogood's earlier facts imply it, once that is known.
    implied: Vec<Option<bool>>,
    judged: Vec<Position>,
    /// The size of the cache of reasons at which to give up.
    exhausted_at: usize,
    /// Per level, the nogood's earliest fact. No entry up to that one can follow from the nogood.
    earliest: Vec<Position>,
    /// Per variable, the nogood's latest atom.
    latest: Vec<Option<Atom>>,
    /// What [`find_shared_causes`](Self::find_shared_causes) found, some more than once.
    pub causes: Vec<Fact>,
}

impl Minimizer {
    /// `nogood` is latest first, and `needed` has its atoms by origin. The first fact stays.
    pub fn minimize(
        &mut self,
        nogood: &mut Vec<Fact>,
        needed: &[Option<Atom>],
        sources: &mut Sources<'_>,
        reasons: &mut Reasons,
    ) {
        let domains = &sources.network.domains;
        self.implied.resize(needed.len(), None);
        self.latest.resize(domains.vars.len(), None);
        self.exhausted_at = reasons.facts.len() + EFFORT;
        self.earliest.clear();
        self.earliest.resize(domains.level() as usize + 1, Position::MAX);
        for fact in nogood.iter() {
            self.earliest[domains.history.entries[fact.origin as usize].level as usize] = fact.origin;
        }
        nogood.retain(|fact| !self.is_implied(fact.origin, 0, needed, sources, reasons));
        self.judged.drain(..).for_each(|position| self.implied[position as usize] = None);

        nogood.retain(|fact| {
            let latest = *self.latest[fact.atom.index()].get_or_insert(fact.atom);
            latest == fact.atom || !latest.entails(fact.atom)
        });
        nogood.iter().for_each(|fact| self.latest[fact.atom.index()] = None);
    }

    /// The values taken that are each the whole reason for two or more removals in `nogood`, apart
    /// from its first fact. Such a value can stand for them all. Doing this for bounds costs dearly.
    pub fn find_shared_causes(&mut self, nogood: &[Fact], sources: &mut Sources<'_>, reasons: &mut Reasons) {
        let exhausted_at = reasons.facts.len() + EFFORT;
        self.causes.clear();
        for fact in nogood[1..].iter().filter(|fact| fact.atom.relation() == Relation::IsNot) {
            let cause = sources.network.domains.history.cause_at(fact.origin);
            if reasons.facts.len() <= exhausted_at && !matches!(cause, Cause::Decision) {
                let reason = reasons.cached(sources, fact.origin);
                if let [cause] = reasons.facts[reason.start as usize..reason.end as usize]
                    && cause.atom.relation() == Relation::Is
                {
                    self.causes.push(cause);
                }
            }
        }
        self.causes.sort_unstable_by_key(|fact| fact.origin);
        let mut previous = None;
        self.causes.retain(|fact| previous.replace(fact.origin) == Some(fact.origin));
    }

    fn is_implied(
        &mut self,
        position: Position,
        depth: u32,
        needed: &[Option<Atom>],
        sources: &mut Sources<'_>,
        reasons: &mut Reasons,
    ) -> bool {
        if let Some(known) = self.implied[position as usize] {
            return known;
        }
        let entry = &sources.network.domains.history.entries[position as usize];
        if position <= self.earliest[entry.level as usize]
            || depth > DEEPEST
            || reasons.facts.len() > self.exhausted_at
            || matches!(entry.cause, Cause::Decision)
        {
            return false;
        }
        let implied = reasons.cached(sources, position).all(|place| {
            let fact = reasons.facts[place as usize];
            needed[fact.origin as usize].is_some_and(|atom| atom.entails(fact.atom))
                || self.is_implied(fact.origin, depth + 1, needed, sources, reasons)
        });
        self.implied[position as usize] = Some(implied);
        self.judged.push(position);
        implied
    }
}
