//! Adding propagators and clauses to make a [`Network`], or to make it grow.

use std::sync::Arc;

use super::clauses::{Clauses, Literal, Short};
use super::network::{Attached, Structure};
use super::profile::short_type_name;
use super::queue::Queue;
use super::scan::{AnyOf, NoneOf};
use super::setup::Trigger;
use super::watches::WatchesBuilder;
use super::{DistinctSets, Inference, Interrupt, Misuse, Network, Priority, Profile, Propagator, Setup};
use crate::domains::Domains;
use crate::variables::{Atom, IntVar};

/// A propagator that is told which variables changed is taken to read no more of them than this.
const LISTED_WORK: usize = 64;

pub(crate) struct NetworkBuilder {
    pub domains: Domains,
    /// Whether something that was added showed that there is no solution.
    pub refuted: bool,
    pub inference: Inference,
    pub distinct: DistinctSets,
    propagators: Vec<Attached>,
    queue: Queue,
    structure: Arc<Structure>,
    clauses: Clauses,
    profile: Option<Box<Profile>>,
    reopened: Option<Reopened>,
    added: Added,
}

/// What a network that grows carries over untouched.
#[derive(Default)]
struct Reopened {
    propagator_count: u32,
    was_recording: bool,
    entailed: Vec<(u32, u32)>,
    conflicts: Vec<u64>,
    propagations: u64,
    interrupt: Interrupt,
}

/// What has yet to join the structure.
#[derive(Default)]
struct Added {
    watches: WatchesBuilder,
    /// Pairs of a propagator and one of its variables.
    scopes: Vec<(u32, u32)>,
    /// Per variable, the last propagator that declared it.
    declared_by: Vec<Option<u32>>,
    short_clauses: Vec<Short>,
    /// Scratch space for one clause.
    atoms: Vec<Atom>,
    literals: Vec<Literal>,
}

impl Network {
    /// [Reopens](NetworkBuilder::reopen) this network in place, for `add`.
    pub fn grow<T>(&mut self, inference: Inference, add: impl FnOnce(&mut NetworkBuilder) -> T) -> T {
        let empty = NetworkBuilder::new(Domains::new(), inference, false).build();
        let mut builder = NetworkBuilder::reopen(std::mem::replace(self, empty), inference);
        let added = add(&mut builder);
        *self = builder.build();
        added
    }
}

impl NetworkBuilder {
    pub fn new(domains: Domains, inference: Inference, profiled: bool) -> Self {
        Self {
            domains,
            refuted: false,
            inference,
            distinct: DistinctSets::default(),
            propagators: Vec::new(),
            queue: Queue::new(),
            structure: Arc::default(),
            clauses: Clauses::default(),
            profile: profiled.then(Box::default),
            reopened: None,
            added: Added::default(),
        }
    }

    /// Goes on building a network that has no level open. It keeps its nogoods. Variables and
    /// clauses take time by their number, and any propagator by the size of the network.
    pub fn reopen(mut network: Network, inference: Inference) -> Self {
        assert_eq!(network.domains.level(), 0, "a network grows only between searches");
        network.unpark_nogoods();
        network.forget_history();
        let Network { mut domains, propagators, entailed, conflicts, propagations, interrupt, .. } = network;
        let (propagator_count, was_recording) = (propagators.len() as u32, domains.history.is_recording());
        domains.resume_recording(false);
        domains.holds_changes = true;
        Self {
            domains,
            refuted: false,
            inference,
            distinct: DistinctSets::default(),
            propagators,
            queue: network.queue,
            structure: network.structure,
            clauses: network.clauses,
            profile: network.profile,
            reopened: Some(Reopened {
                propagator_count,
                was_recording,
                entailed,
                conflicts,
                propagations,
                interrupt,
            }),
            added: Added::default(),
        }
    }

    pub fn attach(&mut self, mut propagator: Box<dyn Propagator>) -> Result<(), Misuse> {
        let mut setup = Setup::new(&mut self.domains, self.inference);
        setup.distinct = Some(&mut self.distinct);
        propagator.attach(&mut setup);
        let Setup { scope, triggers, priority, name, replacements, companions, misuse, refuted, .. } = setup;
        self.refuted |= refuted;
        if let Some(misuse) = misuse {
            return Err(misuse);
        }
        companions.into_iter().try_for_each(|part| self.attach(part))?;
        if let Some(parts) = replacements {
            return parts.into_iter().try_for_each(|part| self.attach(part));
        }
        let id = self.propagators.len() as u32;
        let mut has_repeats = false;
        self.added.declared_by.resize(self.domains.vars.len(), None);
        for &var in scope.iter().filter(|&&var| !self.domains.is_fixed(var)) {
            if self.added.declared_by[var.index()].replace(id) == Some(id) {
                has_repeats = true;
            } else {
                self.added.scopes.push((id, var.index() as u32));
            }
        }
        let listed = triggers.iter().filter(|(trigger, _)| matches!(trigger, Trigger::Listed(..))).count();
        let work = (scope.len() - listed.saturating_sub(LISTED_WORK)) as u32 + 1;
        for (trigger, flags) in triggers {
            self.added.watches.add(&self.domains, id, trigger, flags);
        }
        if let Some(profile) = &mut self.profile {
            profile.add(name.as_deref().unwrap_or_else(|| short_type_name((*propagator).type_name())));
        }
        self.queue.add(priority.unwrap_or(if scope.len() <= 3 {
            Priority::CONSTANT
        } else {
            Priority::LINEAR
        }));
        self.propagators.push(Attached { propagator, work, has_repeats });
        Ok(())
    }

    /// Attaches a propagator that stands for many constraints. `uses` has each variable once for
    /// each of them that it is in, which is what its degree gains.
    pub fn attach_for_many(
        &mut self,
        propagator: Box<dyn Propagator>,
        mut uses: Vec<IntVar>,
    ) -> Result<(), Misuse> {
        self.attach(propagator)?;
        let counts = &mut Arc::make_mut(&mut self.structure).clause_counts;
        counts.resize(self.domains.vars.len(), 0);
        uses.retain(|&var| !self.domains.is_fixed(var));
        uses.sort_unstable_by_key(|var| var.index());
        uses.chunk_by(|x, y| x.index() == y.index())
            .for_each(|same| counts[same[0].index()] += same.len() as u32 - 1);
        Ok(())
    }

    /// Requires that one of `atoms` holds. They are about this network's variables, and may repeat.
    pub fn clause(&mut self, atoms: &[Atom]) {
        let mut distinct = std::mem::take(&mut self.added.atoms);
        distinct.clear();
        distinct.extend(atoms.iter().map(|&atom| self.domains.vars[atom.index()].canonical(atom)));
        distinct.sort_unstable();
        distinct.dedup();
        match distinct[..] {
            [] | [_] => self.store_clause(&distinct),
            _ if !self.inference.cascades() => self.scan(AnyOf(distinct[..].into())),
            _ => {
                self.count_clause(&distinct);
                self.store_clause(&distinct);
            }
        }
        self.added.atoms = distinct;
    }

    /// Requires that none of `atoms` holds if `condition` does. That counts as one constraint.
    pub fn none_if(&mut self, condition: Atom, atoms: &[Atom]) {
        if !self.inference.cascades() {
            return self.scan(NoneOf { condition, atoms: atoms.into() });
        }
        let mut all = [atoms, &[condition]].concat();
        all.sort_unstable();
        self.count_clause(&all);
        atoms.iter().for_each(|&atom| self.store_clause(&[!condition, !atom]));
    }

    fn scan(&mut self, check: impl Propagator) {
        self.attach(Box::new(check)).expect("a clause is about the network's own variables");
    }

    /// Counts a clause of sorted atoms in the degree of its open variables.
    fn count_clause(&mut self, atoms: &[Atom]) {
        let counts = &mut Arc::make_mut(&mut self.structure).clause_counts;
        counts.resize(self.domains.vars.len(), 0);
        for same in atoms.chunk_by(|a, b| a.index() == b.index()) {
            counts[same[0].index()] += u32::from(!self.domains.is_fixed(same[0].var()));
        }
        self.profile.iter_mut().for_each(|profile| profile.add_clause());
    }

    fn store_clause(&mut self, atoms: &[Atom]) {
        let Self { domains, clauses, added, .. } = self;
        if atoms.iter().any(|&atom| domains.is_true(atom)) {
            return;
        }
        let open = atoms.iter().filter(|&&atom| !domains.is_false(atom));
        let mut open = open.map(|&atom| domains.vars[atom.index()].canonical(atom));
        let Some(first) = open.next() else { return self.refuted = true };
        if open.clone().all(|atom| atom == first) {
            return self.refuted |= domains.enforce(first).is_err();
        }
        let literals = &mut added.literals;
        literals.clear();
        literals.extend(open.chain([first]).map(|atom| clauses.literals.intern(atom, domains)));
        literals.sort_unstable();
        literals.dedup();
        match literals[..] {
            _ if literals.windows(2).any(|two| two[0] == !two[1]) => {}
            [a, b] if self.reopened.is_none() => added.short_clauses.push([a, b, Literal::FALSE]),
            [a, b, c] if self.reopened.is_none() => added.short_clauses.push([a, b, c]),
            _ => clauses.state(literals),
        }
    }

    /// A new network waits for [`Network::wake_all`]. One that grew has queued what needs to run.
    pub fn build(self) -> Network {
        let Self { mut domains, propagators, queue, mut structure, mut clauses, added, .. } = self;
        let var_count = domains.vars.len();
        let lists = Arc::make_mut(&mut structure);
        added.watches.add_to(&mut lists.watches, var_count);
        lists.scopes.extend(propagators.len(), added.scopes.iter().copied());
        lists.users.extend(var_count, added.scopes.iter().map(|&(id, var)| (var, id)));
        if !added.scopes.is_empty() {
            lists.users.sort_by_key(|&id| queue.priority(id));
        }
        let has_grown = self.reopened.is_some();
        if !has_grown {
            clauses.share(&added.short_clauses);
            domains.settle();
        }
        let Reopened { propagator_count, was_recording, entailed, mut conflicts, propagations, interrupt } =
            self.reopened.unwrap_or_default();
        conflicts.resize(var_count, 0);
        domains.holds_changes = false;
        let mut network = Network {
            domains,
            clauses,
            parked: None,
            root: 0,
            propagators,
            structure,
            queue,
            entailed,
            conflicts,
            propagations,
            interrupt,
            profile: self.profile,
            lemmas: None,
        };
        if has_grown {
            network.clauses.hear(&mut network.domains);
            if self.inference.cascades() {
                (propagator_count..network.propagator_count())
                    .for_each(|id| network.queue.wake(id, u64::MAX));
                network.wake_watchers();
            }
            network.domains.settle();
            network.domains.resume_recording(was_recording);
        }
        network
    }
}
