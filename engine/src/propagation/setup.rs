use std::borrow::Cow;

use super::{DistinctSets, Inference, Priority, Propagator};
use crate::domains::{Changes, Domains, Trailed, TrailedSlice, TrailedValue};
use crate::variables::{Atom, IntSet, IntVar, ModelId};

/// A kind of change to a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It has one value left.
    Fixed,
    /// It lost any value.
    Domain,
    /// Its minimum or its maximum moved.
    Bounds,
    /// Its minimum rose.
    Min,
    /// Its maximum fell.
    Max,
}

impl Event {
    /// The event of the variable behind `view`.
    fn behind(self, view: IntVar) -> Self {
        match (self, view.side()) {
            (Self::Min, 1) => Self::Max,
            (Self::Max, 1) => Self::Min,
            _ => self,
        }
    }
}

/// Why a variable cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misuse {
    ForeignVariable,
    ViewOutOfRange,
}

impl Domains {
    pub(crate) fn check(&self, var: IntVar) -> Result<(), Misuse> {
        if var.model() == ModelId::OVERFLOWED {
            return Err(Misuse::ViewOutOfRange);
        }
        if !self.has(var) {
            return Err(Misuse::ForeignVariable);
        }
        let (bounds, side) = (self.vars[var.index()].state.bounds, var.side());
        let (min, max) =
            (bounds[side].saturating_add(var.offset), var.offset.saturating_sub(bounds[side ^ 1]));
        if min < IntVar::MIN || max > IntVar::MAX { Err(Misuse::ViewOutOfRange) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Trigger {
    /// An event of the variable with this index, not of a view.
    Event(usize, Event),
    Atom(Atom),
    /// Such an event, to be told as a place in a list.
    Listed(usize, Event, Changes, u32),
}

/// What a [`Propagator`] or a [`Brancher`](crate::Brancher) tells the engine before the search.
pub struct Setup<'a> {
    pub(super) domains: &'a mut Domains,
    inference: Inference,
    pub(super) scope: Vec<IntVar>,
    pub(super) triggers: Vec<(Trigger, u64)>,
    pub(super) priority: Option<Priority>,
    pub(super) name: Option<Cow<'static, str>>,
    pub(super) replacements: Option<Vec<Box<dyn Propagator>>>,
    /// Propagators to attach beside this one.
    pub(super) companions: Vec<Box<dyn Propagator>>,
    /// Under a condition, restrictions are collected here and not made.
    pub(super) deferred: Option<Vec<(IntVar, IntSet)>>,
    pub(super) distinct: Option<&'a mut DistinctSets>,
    pub(crate) misuse: Option<Misuse>,
    /// Whether a restriction left a variable with no value.
    pub(super) refuted: bool,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(domains: &'a mut Domains, inference: Inference) -> Self {
        Self {
            domains,
            inference,
            scope: Vec::new(),
            triggers: Vec::new(),
            priority: None,
            name: None,
            replacements: None,
            companions: Vec::new(),
            deferred: None,
            distinct: None,
            misuse: None,
            refuted: false,
        }
    }

    fn accepts(&mut self, var: IntVar) -> bool {
        let misuse = self.domains.check(var).err();
        self.misuse = self.misuse.or(misuse);
        misuse.is_none()
    }

    /// Declares a variable that is read or narrowed, but whose changes need no wake-up.
    pub fn declare(&mut self, var: IntVar) {
        if self.accepts(var) {
            self.scope.push(var);
        }
    }

    /// Declares `var`, and asks to be woken on its `event`.
    ///
    /// Declare each use of a variable once. The engine takes a second declaration for a
    /// repeated variable, and then checks a claimed [`Fixpoint`](crate::Status::Fixpoint)
    /// by running the propagator again.
    pub fn watch(&mut self, var: IntVar, event: Event) {
        self.watch_flagged(var, event, u64::MAX);
    }

    /// Like [`watch`](Self::watch), but the wake-up sets only `flags` in [`Domains::flags`],
    /// so that a propagator over many variables can tell which part changed. 0 means all.
    pub fn watch_flagged(&mut self, var: IntVar, event: Event, flags: u64) {
        if self.accepts(var) {
            self.scope.push(var);
            let trigger = Trigger::Event(var.index(), event.behind(var));
            self.triggers.push((trigger, if flags == 0 { u64::MAX } else { flags }));
        }
    }

    /// Like [`watch`](Self::watch) on each of `vars`, and [`Domains::take_changes`] then tells
    /// which of them fired. The wake-up sets only the highest of the [flags](Domains::flags).
    pub fn watch_each(&mut self, vars: impl IntoIterator<Item = impl Into<IntVar>>, event: Event) -> Changes {
        let vars: Vec<IntVar> = vars.into_iter().map(Into::into).collect();
        let changes = self.domains.inboxes.open(vars.len());
        for (place, var) in (0..).zip(vars) {
            if self.accepts(var) {
                self.scope.push(var);
                self.triggers
                    .push((Trigger::Listed(var.index(), event.behind(var), changes, place), 1 << 63));
            }
        }
        changes
    }

    /// Declares the atom's variable, and asks to be woken when `atom` becomes true.
    pub fn watch_true(&mut self, atom: Atom) {
        self.watch_atoms(&[atom]);
    }

    /// Declares the atom's variable, and asks to be woken when `atom` becomes true or false.
    pub fn watch_decided(&mut self, atom: Atom) {
        self.watch_atoms(&[atom, !atom]);
    }

    fn watch_atoms(&mut self, atoms: &[Atom]) {
        if self.accepts(atoms[0].var()) {
            self.scope.push(atoms[0].var());
            self.triggers.extend(atoms.iter().map(|&atom| (Trigger::Atom(atom), u64::MAX)));
        }
    }

    /// Sets the propagator's place in the queue. By default it depends on the number of variables.
    pub fn priority(&mut self, priority: Priority) {
        self.priority = Some(priority);
    }

    /// Names the propagator in statistics. By default the name is that of its type.
    pub fn name(&mut self, name: impl Into<Cow<'static, str>>) {
        self.name = Some(name.into());
    }

    /// Makes a cell that the engine restores on backtracking.
    pub fn trailed<T: TrailedValue>(&mut self, initial: T) -> Trailed<T> {
        self.domains.trailed(initial)
    }

    /// Makes a run of words that the engine restores on backtracking.
    pub fn trailed_slice(&mut self, initial: &[u64]) -> TrailedSlice {
        self.domains.trailed_slice(initial)
    }

    /// The minimum and maximum of `var` before the search. It never leaves them.
    pub fn bounds(&mut self, var: IntVar) -> (i64, i64) {
        if !self.accepts(var) {
            return (0, 0);
        }
        let own = self.deferred.iter().flatten().filter(|(other, _)| other.shares_variable(var));
        let shown = own.filter_map(|(other, values)| {
            let (min, max) = values.bounds()?;
            let [a, b] = [min, max].map(|value| {
                var.show(
                    other.to_raw(value).clamp(self.domains.min(var.plain()), self.domains.max(var.plain())),
                )
            });
            Some((a.min(b), a.max(b)))
        });
        let (min, max) = (self.domains.min(var), self.domains.max(var));
        let (min, max) = shown.fold((min, max), |(min, max), (low, high)| (min.max(low), max.min(high)));
        (min.min(max), max)
    }

    /// Removes for good the values of `var` outside `values`, which a propagator's constraint
    /// never allows. It takes time by the ranges of `values`, however wide the gaps between them.
    /// If no value is left, the problem has no solution and the propagator never runs.
    ///
    /// Where the constraint can be switched off, as by a name, the values go only while it is on,
    /// and the propagator runs only once they are gone.
    pub fn restrict(&mut self, var: IntVar, values: &IntSet) {
        if !self.accepts(var) {
            return;
        }
        match &mut self.deferred {
            Some(deferred) => deferred.push((var, values.clone())),
            None => {
                self.refuted |= self.domains.restrict(var, values).is_err();
                self.domains.settle();
            }
        }
    }

    /// Tells the engine that the propagator's constraint makes all of `vars` differ, as
    /// [`AllDifferent`](crate::constraints::AllDifferent) does. Sums over them then prune more.
    pub fn implies_distinct(&mut self, vars: &[IntVar]) {
        if vars.iter().all(|&var| self.accepts(var))
            && let (Some(distinct), None) = (&mut self.distinct, &self.deferred)
        {
            distinct.add(vars, self.domains);
        }
    }

    /// The level of inference at which the propagator will run.
    pub fn inference(&self) -> Inference {
        self.inference
    }

    /// Drops this propagator, and attaches `parts` in its place.
    ///
    /// A global constraint uses this to stand for its pairs where the [`inference`](Self::inference)
    /// does not [cascade](Inference::cascades), as the textbook algorithms have it.
    pub fn replace_with<P: Propagator>(&mut self, parts: impl IntoIterator<Item = P>) {
        let boxed = parts.into_iter().map(|part| Box::new(part) as Box<dyn Propagator>);
        self.replacements.get_or_insert_default().extend(boxed);
    }
}

impl std::fmt::Debug for Setup<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Setup").field("scope", &self.scope).finish_non_exhaustive()
    }
}
