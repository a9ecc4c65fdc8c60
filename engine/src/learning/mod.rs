//! Lazy clause generation: turning each conflict into a nogood that prunes the rest of the search.
//!
//! The domains' log says what became true and why. [`analysis`] walks it back from a conflict to
//! the first unique implication point, [`minimize`] drops the atoms that the others imply, and the
//! network's clause database propagates the result until [`reduction`] finds it of little use.

mod activity;
mod analysis;
mod choice;
mod minimize;
mod needs;
mod reasons;
mod reduction;
#[cfg(test)]
mod tests;

use analysis::Analysis;
use choice::Choice;
use reduction::Reduction;

use crate::domains::{Cause, Conflict};
use crate::propagation::clauses::{Literal, Merit};
use crate::propagation::{Halt, Lemma, Network};
use crate::variables::Atom;

/// Learning gives up on a log of more entries than this: only a creeping propagation cycle makes one.
const LONGEST_LOG: usize = 1 << 23;
/// The root needs no log, and empties it at this length.
const LONGEST_ROOT_LOG: usize = 1 << 10;
/// The most atoms of a nogood that other searches are told of.
const LONGEST_LEMMA: usize = 3;

/// Belongs to one network, which holds its nogoods: clone the two together.
#[derive(Clone, Default)]
pub(crate) struct Learner {
    /// What is true at this level is true for every nogood.
    root: u32,
    analysis: Analysis,
    choice: Choice,
    reduction: Reduction,
    /// The last nogood, as a clause.
    clause: Vec<Literal>,
}

impl Learner {
    /// Starts afresh. The network is at a fixpoint, which becomes the root.
    /// With its root at level 0, a learner goes on after the network has grown.
    pub fn begin(&mut self, network: &mut Network) {
        network.begin_nogoods();
        *self = Self { root: network.domains.level(), reduction: Reduction::new(network), ..Self::default() };
    }

    /// Lets a search that does not learn run above the root, at no cost for logs or nogoods.
    pub fn suspend(&mut self, network: &mut Network) {
        self.backjump(network, self.root);
        network.park_nogoods();
    }

    /// Ends a suspension, back at the root. The nogoods may then have more to propagate.
    pub fn resume(&mut self, network: &mut Network) {
        network.pop_to(self.root);
        network.unpark_nogoods();
        network.forget_history();
        network.domains.set_recording(true);
    }

    /// Propagates nogoods and propagators to a fixpoint. False if the log outgrew its limit.
    pub fn propagate(&mut self, network: &mut Network) -> Result<bool, Halt> {
        let at_root = network.domains.level() == self.root;
        let longest = if at_root { LONGEST_ROOT_LOG } else { LONGEST_LOG };
        loop {
            let finished = network.propagate_until(|domains| domains.history.entries.len() > longest)?;
            if at_root {
                network.forget_history();
            }
            if finished || !at_root {
                return Ok(finished);
            }
        }
    }

    /// Opens a level in which `atom` holds.
    pub fn decide(&mut self, network: &mut Network, atom: Atom) -> Result<(), Conflict> {
        network.domains.push_level();
        network.domains.history.cause = Cause::Decision;
        network.domains.enforce(atom).map(drop)
    }

    pub fn backjump(&mut self, network: &mut Network, level: u32) {
        if level < network.domains.level() {
            self.choice.release(&network.clauses.literals, level);
            network.pop_to(level);
            self.analysis.reasons.forget_from(network.domains.history.entries.len());
        }
    }

    /// Learns from the conflict that propagation just met, backjumps and asserts the nogood.
    /// A conflict means that the root is refuted. After a stop, it can be called again.
    pub fn learn(&mut self, network: &mut Network) -> Result<(), Halt> {
        if network.domains.level() == self.root {
            return Err(Halt::Conflict);
        }
        let used_at = self.reduction.conflicts();
        let nogood = self.analysis.first_uip(network, &mut self.choice, used_at)?;
        let Network { domains, clauses, lemmas, .. } = network;
        if let Some(lemmas) = lemmas.as_mut().filter(|_| (2..=LONGEST_LEMMA).contains(&nogood.len())) {
            lemmas.push(nogood.iter().map(|fact| !fact.atom).collect());
        }
        let level_of =
            |place: usize| nogood.get(place).map(|fact| domains.history.entries[fact.origin as usize].level);
        let (asserted, level) = (!nogood.first().ok_or(Conflict)?.atom, level_of(1).unwrap_or(self.root));
        let glue =
            1 + (1..nogood.len()).filter(|&place| level_of(place) != level_of(place - 1)).count() as u32;
        self.clause.clear();
        self.clause.extend(nogood.iter().map(|fact| !clauses.literals.intern(fact.atom, domains)));
        let cause = clauses.learn(&self.clause, Merit { glue, used_at });
        self.choice.activity.decay();
        self.backjump(network, level);
        network.domains.history.cause = cause;
        network.domains.enforce(asserted)?;
        self.reduction.after_nogood(self.clause.len(), network, &mut self.choice);
        Ok(())
    }

    /// Takes in a clause that holds at the root, where the network is.
    pub fn import(&mut self, lemma: &[Atom], network: &mut Network) -> Result<(), Conflict> {
        let Network { domains, clauses, .. } = network;
        let open: Lemma = lemma.iter().copied().filter(|&atom| !domains.is_false(atom)).collect();
        match open[..] {
            _ if open.iter().any(|&atom| domains.is_true(atom)) => {}
            [] => return Err(Conflict),
            [atom] => {
                domains.history.cause = Cause::Decision;
                domains.enforce(atom)?;
            }
            _ => {
                let canonical = open.iter().map(|&atom| domains.vars[atom.index()].canonical(atom));
                self.clause.clear();
                self.clause.extend(canonical.map(|atom| clauses.literals.intern(atom, domains)));
                clauses.learn(
                    &self.clause,
                    Merit { glue: open.len() as u32, used_at: self.reduction.conflicts() },
                );
            }
        }
        Ok(())
    }

    /// The levels of the decisions that make `atom` true.
    pub fn decisions_behind(&mut self, network: &mut Network, atom: Atom) -> Vec<u32> {
        self.analysis.decisions_behind(atom, network)
    }

    /// The undecided atom that recent conflicts involved most: a value to take, or a bound as it last was.
    pub fn most_active(&mut self, network: &Network) -> Option<Atom> {
        self.choice.most_active(&network.clauses.literals, &network.domains)
    }

    /// At a conflict: makes decisions lean to the most that has held so far, if `is_wanted`.
    pub fn seek_target(&mut self, network: &Network, is_wanted: bool) {
        if is_wanted {
            self.choice.aim(&network.clauses.literals, network.domains.level());
        } else {
            self.choice.drop_target();
        }
    }

    /// Begins a new run, in which the next conflict sets a new target.
    pub fn restart(&mut self, network: &mut Network, level: u32) {
        self.choice.forget_record();
        self.backjump(network, level);
    }
}
