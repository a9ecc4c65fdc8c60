//! A task as the propagators see it.

use crate::constraints::Comparison;
use crate::constraints::linear::Relation;
use crate::constraints::toolkit::Snapshot;
use crate::statement::{Claim, Compiler};
use crate::{Atom, Conflict, DeadEnd, Domains, Event, IntVar, ModelError, Setup};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Standing {
    Present,
    Undecided,
    #[default]
    Absent,
}

impl Standing {
    #[inline]
    pub fn of(presence: Option<Atom>, snapshot: &impl Snapshot) -> Self {
        match presence {
            Some(atom) if snapshot.is_true(!atom) => Self::Absent,
            Some(atom) if !snapshot.is_true(atom) => Self::Undecided,
            _ => Self::Present,
        }
    }
}

/// Only a task that is present has its start narrowed, since others may share that variable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub start: IntVar,
    pub duration: IntVar,
    /// Where the task is in the way of others, unless it always is.
    pub presence: Option<Atom>,
    /// The least duration that it has there.
    pub shortest: i64,
}

/// Where a task can lie if it is as short as it can be. Shortening a task breaks no resource,
/// so whatever follows for these follows for the tasks themselves.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    pub first_start: i64,
    pub last_start: i64,
    pub length: i64,
}

impl Window {
    #[inline]
    pub fn first_end(self) -> i64 {
        self.first_start + self.length
    }

    #[inline]
    pub fn last_end(self) -> i64 {
        self.last_start + self.length
    }

    /// The same with time running backwards.
    #[inline]
    pub fn mirrored(self) -> Self {
        Self { first_start: -self.last_end(), last_start: -self.first_end(), ..self }
    }
}

impl Task {
    /// A task that is in the way where all of `needs` hold and it lasts at least `solid`, if it ever is.
    pub fn new(
        compiler: &mut Compiler<'_>,
        [start, duration]: [IntVar; 2],
        solid: i64,
        needs: impl IntoIterator<Item = Atom>,
    ) -> Result<Option<Self>, ModelError> {
        let Some(shortest) = compiler.declared.next_value(duration, solid) else { return Ok(None) };
        let mut needs: Vec<Atom> =
            needs.into_iter().chain((solid > 0).then(|| duration.at_least(1))).collect();
        needs.retain(|&atom| !compiler.declared.is_true(atom));
        needs.dedup();
        let presence = match needs[..] {
            _ if needs.iter().any(|&atom| compiler.declared.is_false(atom)) => return Ok(None),
            [] => None,
            [atom] => Some(atom),
            _ => Some(conjunction(compiler, &needs)?),
        };
        Ok(Some(Self { start, duration, presence, shortest }))
    }

    #[inline]
    pub fn standing(&self, snapshot: &impl Snapshot) -> Standing {
        Standing::of(self.presence, snapshot)
    }

    /// Its window if it is present.
    #[inline]
    pub fn window(&self, snapshot: &impl Snapshot) -> Window {
        let (first_start, last_start) = (snapshot.min(self.start), snapshot.max(self.start));
        Window { first_start, last_start, length: snapshot.min(self.duration).max(self.shortest) }
    }

    /// Whether the task is absent just where `amount` is 0, so that any cap on it holds either way.
    #[inline]
    pub fn hinges_on(&self, amount: IntVar) -> bool {
        self.presence == Some(amount.at_least(1))
    }

    pub fn rule_out(&self, domains: &mut Domains) -> Result<bool, Conflict> {
        domains.enforce(!self.presence.ok_or(Conflict)?)
    }

    /// Watches what can put it more in the way.
    pub fn watch(&self, setup: &mut Setup<'_>) {
        setup.watch(self.start, Event::Bounds);
        setup.watch(self.duration, Event::Min);
        self.presence.into_iter().for_each(|atom| setup.watch_true(atom));
    }

    /// That it is present and takes `length` or longer.
    #[inline]
    pub fn lasts(&self, length: i64) -> impl Iterator<Item = Atom> + use<> {
        self.presence.into_iter().chain((length > self.shortest).then(|| self.duration.at_least(length)))
    }

    /// That it is present and lies in `window`.
    #[inline]
    pub fn lies_in(&self, window: Window) -> impl Iterator<Item = Atom> + use<> {
        let bounds = [self.start.at_least(window.first_start), self.start.at_most(window.last_start)];
        bounds.into_iter().chain(self.lasts(window.length))
    }

    /// Blames that the task lies in `window`, which is no tighter than its own.
    pub fn blame(&self, dead_end: &mut DeadEnd<'_>, window: Window) {
        self.lies_in(window).for_each(|atom| dead_end.blame(atom));
    }
}

pub(super) fn new_literal(compiler: &mut Compiler<'_>) -> Atom {
    compiler.int_var(&(0..=1).into()).at_least(1)
}

fn conjunction(compiler: &mut Compiler<'_>, atoms: &[Atom]) -> Result<Atom, ModelError> {
    let all = new_literal(compiler);
    compiler.always(|compiler, _| {
        atoms.iter().try_for_each(|&atom| compiler.clause([!all, atom]))?;
        compiler.clause(atoms.iter().map(|&atom| !atom).chain([all]))
    })?;
    Ok(all)
}

/// Posts that `summands` and `gap` add up to no more than `later`.
pub(super) fn post_precedence(
    compiler: &mut Compiler<'_>,
    summands: &[IntVar],
    gap: i64,
    later: IntVar,
) -> Result<(), ModelError> {
    let terms = summands.iter().map(|&var| (1, var)).chain([(-1, later)]).collect();
    let (relation, bound) = (Relation::AtMost, -i128::from(gap));
    Comparison { terms, relation, bound, domain_consistent: false, truth: None }.compile(compiler)
}
