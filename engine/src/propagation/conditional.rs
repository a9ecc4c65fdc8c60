//! Any propagator, made to hold only where some atoms do: a reified constraint, or a named one
//! that can be switched off.

use smallvec::SmallVec;

use super::member::Member;
use super::setup::Trigger;
use super::{DeadEnd, Event, Propagator, Setup, Status};
use crate::domains::{Conflict, Domains, Trailed};
use crate::variables::Atom;

#[derive(Clone)]
pub(crate) struct Conditional<P> {
    conditions: SmallVec<[Atom; 1]>,
    inner: P,
    gate: Option<Box<Gate>>,
}

/// What the inner propagator [restricted](Setup::restrict), and so takes for granted when it runs.
#[derive(Clone, Default)]
struct Gate {
    restrictions: Vec<Member>,
    is_open: Trailed<bool>,
}

impl<P: Propagator + Clone> Conditional<P> {
    pub fn new(conditions: &[Atom], inner: P) -> Self {
        Self { conditions: conditions.into(), inner, gate: None }
    }

    /// Whether the restrictions are met, so that the inner propagator may run.
    fn may_run(&self, domains: &mut Domains) -> bool {
        let Some(gate) = self.gate.as_ref().filter(|gate| !domains.get(gate.is_open)) else { return true };
        let is_met = gate.restrictions.iter().all(|restriction| restriction.is_met(domains));
        if is_met {
            domains.set(gate.is_open, true);
            // The wake-ups so far went unheard.
            domains.flags = u64::MAX;
        }
        is_met
    }

    fn enforce(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if !self.may_run(domains) {
            return Ok(Status::Fixpoint);
        }
        let outer = domains.history.guards.len();
        domains.history.guards.extend(self.conditions.iter().copied());
        let outcome = self.inner.propagate(domains);
        domains.history.guards.truncate(outer);
        outcome
    }

    /// The one condition that is open, `None` if all are true, or the status where neither is so.
    #[inline]
    fn open_condition(&self, domains: &Domains) -> Result<Option<Atom>, Status> {
        if self.conditions.iter().any(|&condition| domains.is_false(condition)) {
            return Err(Status::Entailed);
        }
        let mut open = self.conditions.iter().copied().filter(|&condition| !domains.is_true(condition));
        let first = open.next();
        if open.next().is_some() { Err(Status::Fixpoint) } else { Ok(first) }
    }
}

impl<P: Propagator + Clone> Propagator for Conditional<P> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        let outer = setup.deferred.replace(Vec::new());
        self.conditions.iter().for_each(|&condition| setup.watch_true(condition));
        self.inner.attach(setup);
        setup.name("Reified");
        let guard = |part| Conditional::new(&self.conditions, Boxed(part));
        let restrictions = std::mem::replace(&mut setup.deferred, outer).unwrap_or_default();
        for (var, values) in restrictions {
            let member = Member::new(var, &values);
            if !member.is_met(setup.domains) {
                setup.companions.push(Box::new(member.clone()));
                self.gate.get_or_insert_default().restrictions.push(member);
            }
        }
        setup.companions = setup.companions.drain(..).map(|part| Box::new(guard(part)) as _).collect();
        if let Some(parts) = &mut setup.replacements {
            let gated = |part| Box::new(Conditional { gate: self.gate.clone(), ..guard(part) }) as _;
            *parts = parts.drain(..).map(gated).collect();
        } else if let Some(gate) = &mut self.gate {
            gate.is_open = setup.trailed(false);
            let mut declared: Vec<usize> = setup.scope.iter().map(|var| var.index()).collect();
            declared.sort_unstable();
            for var in gate.restrictions.iter().map(|restriction| restriction.var) {
                setup.triggers.push((Trigger::Event(var.index(), Event::Domain), 1));
                if declared.binary_search(&var.index()).is_err() {
                    setup.declare(var);
                }
            }
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let open = match self.open_condition(domains) {
            Ok(Some(open)) => open,
            Ok(None) => return self.enforce(domains),
            Err(status) => return Ok(status),
        };
        match self.may_run(domains).then(|| self.inner.verdict(domains)).flatten() {
            None => return Ok(Status::Fixpoint),
            Some(false) => _ = domains.enforce(!open)?,
            Some(true) => {}
        }
        Ok(Status::Entailed)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.conditions.iter().for_each(|&condition| dead_end.blame(condition));
        self.inner.explain(dead_end);
    }
}

/// A propagator of any type, where one of a known type is expected.
#[derive(Clone)]
pub(crate) struct Boxed(pub Box<dyn Propagator>);

impl Propagator for Boxed {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.attach(setup);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.0.propagate(domains)
    }

    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.0.explain(dead_end);
    }

    fn verdict(&mut self, domains: &mut Domains) -> Option<bool> {
        self.0.verdict(domains)
    }
}
