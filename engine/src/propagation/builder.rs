//! Attaching propagators to make a [`Network`].

use std::sync::Arc;

use super::lists::Lists;
use super::network::{Attached, Structure};
use super::profile::short_type_name;
use super::queue::Queue;
use super::watches::WatchesBuilder;
use super::{Inference, Misuse, Network, Priority, Profile, Propagator, Setup};
use crate::domains::{Domains, Shape};

pub(crate) struct NetworkBuilder {
    pub domains: Domains,
    /// Whether a propagator found, as it was attached, that there is no solution.
    pub refuted: bool,
    inference: Inference,
    propagators: Vec<Attached>,
    priorities: Vec<Priority>,
    watches: WatchesBuilder,
    /// Pairs of a propagator and one of its variables.
    scopes: Vec<(u32, u32)>,
    /// Per variable, the last propagator that declared it.
    declared_by: Vec<Option<u32>>,
    profile: Option<Box<Profile>>,
}

impl NetworkBuilder {
    pub fn new(mut domains: Domains, inference: Inference, profiled: bool) -> Self {
        domains.history.ordered = domains.vars.iter().map(|domain| domain.shape != Shape::Word).collect();
        Self {
            declared_by: vec![None; domains.vars.len()],
            domains,
            refuted: false,
            inference,
            propagators: Vec::new(),
            priorities: Vec::new(),
            watches: WatchesBuilder::default(),
            scopes: Vec::new(),
            profile: profiled.then(Box::default),
        }
    }

    pub fn attach(&mut self, mut propagator: Box<dyn Propagator>) -> Result<(), Misuse> {
        let mut setup = Setup::new(&mut self.domains, self.inference);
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
        for &var in scope.iter().filter(|&&var| !self.domains.is_fixed(var)) {
            if self.declared_by[var.index()].replace(id) == Some(id) {
                has_repeats = true;
            } else {
                self.scopes.push((id, var.index() as u32));
            }
        }
        for (trigger, flags) in triggers {
            if let Some(index) = trigger.bounded_variable() {
                self.domains.history.ordered.set(index, true);
            }
            self.watches.add(&self.domains, id, trigger, flags);
        }
        if let Some(profile) = &mut self.profile {
            profile.add(name.as_deref().unwrap_or_else(|| short_type_name((*propagator).type_name())));
        }
        self.priorities.push(priority.unwrap_or(if scope.len() <= 3 {
            Priority::CONSTANT
        } else {
            Priority::LINEAR
        }));
        self.propagators.push(Attached { propagator, work: scope.len() as u32 + 1, has_repeats });
        Ok(())
    }

    pub fn build(self) -> Network {
        let var_count = self.domains.vars.len();
        let mut flipped: Vec<_> = self.scopes.iter().map(|&(id, var)| (var, id)).collect();
        flipped.sort_by_key(|&(_, id)| self.priorities[id as usize]);
        let structure = Structure {
            watches: self.watches.build(var_count),
            scopes: Lists::group(self.propagators.len(), &self.scopes),
            users: Lists::group(var_count, &flipped),
        };
        Network::new(
            self.domains,
            self.propagators,
            Arc::new(structure),
            Queue::new(self.priorities.into_iter()),
            self.profile,
        )
    }
}
