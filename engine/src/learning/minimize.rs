//! Dropping from a nogood the facts that its other facts imply.

use super::needs::Needs;
use super::reasons::Reasons;
use crate::domains::{Cause, Position};
use crate::propagation::clauses::Literal;
use crate::propagation::{Fact, Network};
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
    levels: Vec<u32>,
    /// Per variable, the nogood's latest atom.
    latest: Vec<Option<Atom>>,
    /// What [`find_shared_causes`](Self::find_shared_causes) found, some more than once.
    pub causes: Vec<Fact>,
}

impl Minimizer {
    /// `nogood` is latest first, and is what `needs` holds. The first fact stays.
    pub fn minimize(
        &mut self,
        nogood: &mut Vec<Fact>,
        needs: &Needs,
        network: &mut Network,
        reasons: &mut Reasons,
    ) {
        let domains = &network.domains;
        self.implied.resize(self.implied.len().max(domains.history.entries.len()), None);
        self.earliest.resize(self.earliest.len().max(domains.level() as usize + 1), Position::MAX);
        self.exhausted_at = reasons.facts.len() + EFFORT;
        for fact in nogood.iter() {
            let level = domains.history.entries[fact.origin as usize].level;
            self.earliest[level as usize] = fact.origin;
            self.levels.push(level);
        }
        nogood.retain(|fact| !self.is_implied(fact.origin, 0, needs, network, reasons));
        self.judged.drain(..).for_each(|position| self.implied[position as usize] = None);
        self.levels.drain(..).for_each(|level| self.earliest[level as usize] = Position::MAX);
        if nogood.iter().any(|fact| !network.domains.vars[fact.atom.index()].is_boolean()) {
            self.drop_weaker(nogood, network.domains.vars.len());
        }
    }

    /// Drops the facts that the latest one about their variable entails.
    fn drop_weaker(&mut self, nogood: &mut Vec<Fact>, var_count: usize) {
        self.latest.resize(var_count, None);
        nogood.retain(|fact| {
            let latest = *self.latest[fact.atom.index()].get_or_insert(fact.atom);
            latest == fact.atom || !latest.entails(fact.atom)
        });
        nogood.iter().for_each(|fact| self.latest[fact.atom.index()] = None);
    }

    /// The values taken that are each the whole reason for two or more removals in `nogood`, apart
    /// from its first fact. Such a value can stand for them all. Doing this for bounds costs dearly.
    pub fn find_shared_causes(&mut self, nogood: &[Fact], network: &mut Network, reasons: &mut Reasons) {
        let exhausted_at = reasons.facts.len() + EFFORT;
        self.causes.clear();
        for fact in nogood[1..].iter().filter(|fact| fact.atom.relation() == Relation::IsNot) {
            let cause = network.domains.history.cause_at(fact.origin);
            if reasons.facts.len() <= exhausted_at && !matches!(cause, Cause::Decision) {
                let reason = reasons.cached(network, fact.origin);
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

    #[inline(always)]
    fn is_implied(
        &mut self,
        position: Position,
        depth: u32,
        needs: &Needs,
        network: &mut Network,
        reasons: &mut Reasons,
    ) -> bool {
        if let Some(known) = self.implied[position as usize] {
            return known;
        }
        let level = network.domains.history.entries[position as usize].level;
        position > self.earliest[level as usize]
            && depth <= DEEPEST
            && self.judge(position, depth, needs, network, reasons)
    }

    fn judge(
        &mut self,
        position: Position,
        depth: u32,
        needs: &Needs,
        network: &mut Network,
        reasons: &mut Reasons,
    ) -> bool {
        let cause = network.domains.history.entries[position as usize].cause;
        let implied = match cause {
            Cause::Decision => false,
            Cause::Short(_) | Cause::Long(_) => (0..network.clauses.falsified(&cause).len()).all(|place| {
                let (clauses, literals) = (&network.clauses, &network.clauses.literals);
                let literal = Literal(clauses.falsified(&cause)[place]);
                let source = literals.truth.source(literal);
                !source.is_logged()
                    || needs.covers(source.origin, || literals.atom(!literal))
                    || self.is_implied(source.origin, depth + 1, needs, network, reasons)
            }),
            _ if reasons.facts.len() > self.exhausted_at => false,
            _ => reasons.cached(network, position).all(|place| {
                let fact = reasons.facts[place as usize];
                needs.covers(fact.origin, || fact.atom)
                    || self.is_implied(fact.origin, depth + 1, needs, network, reasons)
            }),
        };
        self.implied[position as usize] = Some(implied);
        self.judged.push(position);
        implied
    }
}
