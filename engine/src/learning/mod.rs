//! Lazy clause generation: turning each conflict into a nogood that prunes the rest of the search.
//!
//! The domains' log says what became true and why. [`analysis`] walks it back from a conflict to
//! the first unique implication point, [`minimize`] drops the atoms that the others imply, and
//! [`store`] propagates the result with watched literals. An atom gets a literal only once a
//! conflict involves it, so wide domains cost nothing up front.

mod activity;
mod analysis;
mod literals;
mod minimize;
mod points;
mod reasons;
mod store;

use analysis::Analysis;
use literals::Literals;
use reasons::Reasons;
use store::Store;

use crate::domains::{Cause, Conflict, Domains};
use crate::propagation::{Halt, Network};
use crate::variables::Atom;

/// Learning gives up on a log of more entries than this: only a creeping propagation cycle makes one.
const LONGEST_LOG: usize = 1 << 23;

#[derive(Clone, Default)]
pub(crate) struct Learner {
    /// What is true at this level is true for every nogood.
    root: u32,
    literals: Literals,
    store: Store,
    analysis: Analysis,
    reasons: Reasons,
}

impl Learner {
    /// Starts afresh. The network is at a fixpoint, which becomes the root.
    pub fn begin(&mut self, network: &mut Network) {
        network.domains.set_recording(true);
        self.root = network.domains.level();
        self.literals.reset(network.domains.vars.len());
        self.store = Store::default();
        self.reasons.forget_from(0);
    }

    /// Propagates nogoods and propagators to a fixpoint. False if the log outgrew its limit.
    pub fn propagate(&mut self, network: &mut Network) -> Result<bool, Halt> {
        loop {
            self.store.propagate(&mut self.literals, &mut network.domains)?;
            if network.domains.level() == self.root {
                self.literals.make_permanent();
                network.domains.forget_history();
            }
            let logged = network.domains.history.entries.len();
            if logged > LONGEST_LOG {
                return Ok(false);
            }
            network.propagate_until(|_| true)?;
            if network.domains.history.entries.len() == logged {
                return Ok(true);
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
            network.pop_to(level);
            let logged = network.domains.history.entries.len();
            self.literals.undo(level, logged);
            self.reasons.forget_from(logged);
        }
    }

    /// Learns from the conflict that propagation just met, backjumps and asserts the nogood.
    /// A conflict means that the root is refuted.
    pub fn learn(&mut self, network: &mut Network) -> Result<(), Halt> {
        if network.domains.level() == self.root {
            return Err(Halt::Conflict);
        }
        let Self { literals, store, analysis, reasons, .. } = self;
        let nogood = analysis.first_uip(network, literals, store, reasons)?;
        let entries = &network.domains.history.entries;
        let level_of = |place: usize| nogood.get(place).map(|fact| entries[fact.origin as usize].level);
        let (asserted, level) = (!nogood.first().ok_or(Conflict)?.atom, level_of(1).unwrap_or(self.root));
        let levels =
            1 + (1..nogood.len()).filter(|&place| level_of(place) != level_of(place - 1)).count() as u32;
        let clause = nogood.iter().map(|fact| !literals.intern(fact.atom, &network.domains));
        let cause = store.add(clause, levels).map_or(Cause::Decision, Cause::Nogood);
        literals.activity.decay();
        self.backjump(network, level);
        network.domains.history.cause = cause;
        network.domains.enforce(asserted)?;
        Ok(())
    }

    /// The levels of the decisions that make `atom` true.
    pub fn decisions_behind(&mut self, network: &mut Network, atom: Atom) -> Vec<u32> {
        self.analysis.decisions_behind(atom, network, &self.literals, &self.store, &mut self.reasons)
    }

    /// The undecided atom that recent conflicts involved most: a value to take, or a bound as it last was.
    pub fn most_active(&mut self, domains: &Domains) -> Option<Atom> {
        self.literals.most_active(domains)
    }

    /// Whether it is time to [`reduce`](Self::reduce).
    pub fn is_crowded(&self) -> bool {
        self.store.is_crowded()
    }

    /// Protects the nogoods that are reasons now, so that a search can find its way back here.
    pub fn protect_reasons(&mut self, network: &Network) {
        for entry in &network.domains.history.entries {
            if let Cause::Nogood(nogood) = entry.cause {
                self.store.protect(nogood);
            }
        }
    }

    /// Forgets the less useful half of the nogoods. The network is at a fixpoint at the root.
    pub fn reduce(&mut self, network: &Network) {
        self.store.reduce(&mut self.literals, &network.domains);
    }
}
