//! Small numbers for the atoms that nogoods use, with their truth kept in step with the log.

use std::ops::Not;

use super::activity::Activity;
use crate::domains::{Domains, Position};
use crate::propagation::Fact;
use crate::variables::{Atom, Relation};

/// The origin of what is true at the root.
const ALWAYS: Position = Position::MAX;

/// A *point* is a variable and a value `v`. It has four literals: `≥ v`, `< v`, `= v` and `≠ v`,
/// in the order of [`Relation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn pair(self) -> u32 {
        self.0 >> 1
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug)]
struct Point {
    value: i64,
    first: u32,
}

impl Point {
    #[inline]
    fn literal(self, relation: Relation) -> Literal {
        Literal(self.first + relation as u32)
    }
}

#[derive(Clone, Debug, Default)]
struct Truth {
    holds: Vec<bool>,
    /// Per pair, the entry of the log that decided it.
    origins: Vec<Position>,
    /// The literals that each level made true.
    by_level: Vec<Vec<Literal>>,
    /// The true literals whose watchers are yet to be visited.
    fresh: Vec<Literal>,
}

impl Truth {
    #[inline]
    fn set(&mut self, literal: Literal, origin: Position, level: u32) {
        self.holds[literal.index()] = true;
        self.origins[literal.pair() as usize] = origin;
        if self.by_level.len() <= level as usize {
            self.by_level.resize(level as usize + 1, Vec::new());
        }
        self.by_level[level as usize].push(literal);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Literals {
    /// Per variable, in order of value.
    points: Vec<Vec<Point>>,
    /// Per pair, the atom of its even literal.
    atoms: Vec<Atom>,
    /// Per pair, the literal that was true last.
    phases: Vec<Literal>,
    truth: Truth,
    /// How many of the fresh literals have been handed out.
    visited: usize,
    /// How much of the log the truth reflects.
    synced: usize,
    /// The highest level with a true literal, or more.
    top: u32,
    pub activity: Activity,
}

impl Literals {
    pub fn reset(&mut self, var_count: usize) {
        *self = Self { points: vec![Vec::new(); var_count], ..Self::default() };
    }

    pub fn count(&self) -> usize {
        self.truth.holds.len()
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.truth.holds[literal.index()]
    }

    #[inline]
    pub fn atom(&self, literal: Literal) -> Atom {
        let atom = self.atoms[literal.pair() as usize];
        if literal.0 & 1 == 0 { atom } else { !atom }
    }

    /// A true literal as a fact, unless it is true at the root.
    #[inline]
    pub fn fact(&self, literal: Literal) -> Option<Fact> {
        let origin = self.truth.origins[literal.pair() as usize];
        (origin != ALWAYS).then(|| Fact { atom: self.atom(literal), origin })
    }

    /// The literal of a canonical atom.
    pub fn intern(&mut self, atom: Atom, domains: &Domains) -> Literal {
        let value = if atom.relation() == Relation::Upper { 1 - atom.value } else { atom.value };
        let points = &mut self.points[atom.index()];
        let place = match points.binary_search_by_key(&value, |point| point.value) {
            Ok(place) => return points[place].literal(atom.relation()),
            Err(place) => place,
        };
        let point = Point { value, first: self.truth.holds.len() as u32 };
        points.insert(place, point);
        self.atoms.extend([atom.var().at_least(value), atom.var().is(value)]);
        self.phases.extend([Relation::Upper, Relation::Is].map(|relation| point.literal(relation)));
        self.truth.holds.extend([false; 4]);
        self.truth.origins.extend([ALWAYS; 2]);
        self.activity.grow(self.atoms.len());
        for literal in (point.first..point.first + 4).map(Literal) {
            let atom = domains.vars[atom.index()].canonical(self.atom(literal));
            if domains.is_true(atom) {
                match domains.origin(atom) {
                    Some(origin) => {
                        self.truth.set(literal, origin, domains.history.entries[origin as usize].level)
                    }
                    None => self.truth.holds[literal.index()] = true,
                }
            }
        }
        self.top = self.top.max(domains.level());
        point.literal(atom.relation())
    }

    /// The literal for one of `old`'s, with its activity and phase.
    pub fn adopt(&mut self, old: &Self, literal: Literal, domains: &Domains) -> Literal {
        let new = self.intern(old.atom(literal), domains);
        if self.activity.score(new.pair()) == 0.0 {
            self.activity.bump(new.pair(), old.activity.score(literal.pair()));
            self.phases[new.pair() as usize] =
                if old.phases[literal.pair() as usize] == literal { new } else { !new };
        }
        new
    }

    pub fn bump(&mut self, atom: Atom, domains: &Domains) {
        let pair = self.intern(atom, domains).pair();
        self.activity.bump(pair, 1.0);
    }

    /// Makes true the literals that the new entries of the log imply.
    #[inline]
    pub fn sync(&mut self, domains: &Domains) {
        let entries = &domains.history.entries;
        self.top = self.top.max(domains.level());
        for (origin, entry) in (self.synced as Position..).zip(&entries[self.synced..]) {
            let (atom, points) = (entry.atom, &self.points[entry.atom.index()]);
            if points.is_empty() {
                continue;
            }
            let mut imply = |point: &Point, relation| {
                let literal = point.literal(relation);
                if !self.truth.holds[literal.index()] {
                    self.truth.set(literal, origin, entry.level);
                    self.truth.fresh.push(literal);
                }
            };
            let between = |min, max| {
                points[points.partition_point(|point| point.value < min)..]
                    .iter()
                    .take_while(move |point| point.value <= max)
            };
            let (low, high) = (entry.before.min(), entry.before.max());
            let (min, max) = match atom.relation() {
                Relation::Lower => (atom.value, high),
                Relation::Upper => (low, -atom.value),
                Relation::Is => (atom.value, atom.value),
                Relation::IsNot => (low, high),
            };
            if matches!(atom.relation(), Relation::Is | Relation::IsNot) {
                between(atom.value, atom.value).for_each(|point| imply(point, atom.relation()));
            }
            if min > low {
                for point in between(low, min) {
                    imply(point, Relation::Lower);
                    if point.value < min {
                        imply(point, Relation::IsNot);
                    }
                }
            }
            if max < high {
                for point in between(max + 1, high) {
                    imply(point, Relation::Upper);
                    imply(point, Relation::IsNot);
                }
            }
        }
        self.synced = entries.len();
    }

    /// The next true literal whose watchers are yet to be visited.
    #[inline]
    pub fn next_fresh(&mut self) -> Option<Literal> {
        let literal = self.truth.fresh.get(self.visited).copied();
        self.visited += 1;
        if literal.is_none() {
            self.truth.fresh.clear();
            self.visited = 0;
        }
        literal
    }

    /// Takes everything that is true as true for good, since the log is about to be emptied.
    pub fn make_permanent(&mut self) {
        for level in self.truth.by_level.iter_mut().take(self.top as usize + 1) {
            level.drain(..).for_each(|literal| self.truth.origins[literal.pair() as usize] = ALWAYS);
        }
        self.synced = 0;
    }

    /// Undoes the levels above `level`, which leave a log of `logged` entries.
    pub fn undo(&mut self, level: u32, logged: usize) {
        let undone = self.truth.by_level.iter_mut().take(self.top as usize + 1).skip(level as usize + 1);
        for literal in undone.flat_map(|level| level.drain(..)) {
            self.truth.holds[literal.index()] = false;
            self.phases[literal.pair() as usize] = literal;
            self.activity.offer(literal.pair());
        }
        self.truth.fresh.clear();
        (self.visited, self.synced, self.top) = (0, logged, level);
    }

    pub fn most_active(&mut self) -> Option<Atom> {
        loop {
            let literal = self.phases[self.activity.best()? as usize];
            if !self.is_true(literal) && !self.is_true(!literal) {
                return Some(self.atom(literal));
            }
            self.activity.drop_best();
        }
    }
}
