//! Small numbers for the atoms that nogoods use, with their truth kept in step with the log.

use super::activity::Activity;
use super::points::{Literal, Point, Points};
use crate::domains::{Cause, Domains, Position, Shape};
use crate::propagation::Fact;
use crate::variables::{Atom, Relation};

/// The origin of what is true at the root.
const ALWAYS: Position = Position::MAX;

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
    #[inline(always)]
    fn set(&mut self, literal: Literal, origin: Position, level: u32) {
        self.holds[literal.index()] = true;
        self.origins[literal.pair() as usize] = origin;
        self.by_level[level as usize].push(literal);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Literals {
    points: Vec<Points>,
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
        *self = Self { points: vec![Points::default(); var_count], ..Self::default() };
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
    #[inline]
    pub fn intern(&mut self, atom: Atom, domains: &Domains) -> Literal {
        let (index, var, domain) = (atom.index(), atom.var(), &domains.vars[atom.index()]);
        let literal = match atom.relation() {
            Relation::Is | Relation::IsNot if domain.shape == Shape::Word => {
                if self.points[index].values.is_empty() {
                    let values = domain.base..domain.base + i64::from(domain.span);
                    self.points[index].values =
                        values.map(|value| self.add(var.is(value), domains)).collect();
                }
                self.points[index].values[(atom.value - domain.base) as usize].literal
            }
            Relation::Is | Relation::IsNot => {
                self.find_or_add(var.is(atom.value), domains, |points| &mut points.values)
            }
            Relation::Lower => self.find_or_add(atom, domains, |points| &mut points.bounds),
            Relation::Upper => self.find_or_add(!atom, domains, |points| &mut points.bounds),
        };
        Literal(literal.0 | atom.side() as u32)
    }

    #[inline]
    fn find_or_add(
        &mut self,
        atom: Atom,
        domains: &Domains,
        list: impl Fn(&mut Points) -> &mut Vec<Point>,
    ) -> Literal {
        let points = list(&mut self.points[atom.index()]);
        match points.binary_search_by_key(&atom.value, |point| point.value) {
            Ok(place) => points[place].literal,
            Err(place) => {
                let point = self.add(atom, domains);
                list(&mut self.points[atom.index()]).insert(place, point);
                point.literal
            }
        }
    }

    /// Makes the pair whose even literal is `atom`.
    #[inline(never)]
    fn add(&mut self, atom: Atom, domains: &Domains) -> Point {
        let even = Literal(self.truth.holds.len() as u32);
        self.atoms.push(atom);
        self.phases.push(even);
        self.truth.holds.extend([false; 2]);
        self.truth.origins.push(ALWAYS);
        self.activity.grow(self.atoms.len());
        self.reach(domains.level());
        if let Some((literal, atom)) =
            [(even, atom), (!even, !atom)].into_iter().find(|&(_, atom)| domains.is_true(atom))
        {
            match domains.origin(atom) {
                Some(origin) => {
                    self.truth.set(literal, origin, domains.history.entries[origin as usize].level)
                }
                None => self.truth.holds[literal.index()] = true,
            }
        }
        Point { value: atom.value, literal: even }
    }

    /// Makes room for true literals at `level`.
    #[inline]
    fn reach(&mut self, level: u32) {
        self.top = self.top.max(level);
        if self.truth.by_level.len() <= level as usize {
            self.truth.by_level.resize(level as usize + 1, Vec::new());
        }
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
        self.reach(domains.level());
        for (origin, entry) in (self.synced as Position..).zip(&entries[self.synced..]) {
            let (index, points) = (entry.atom.index(), &self.points[entry.atom.index()]);
            // The holes have had entries of their own.
            if matches!(entry.cause, Cause::SkippedHoles) && points.bounds.is_empty() {
                continue;
            }
            let imply = |literal: Literal| {
                if !self.truth.holds[literal.index()] {
                    self.truth.set(literal, origin, entry.level);
                    self.truth.fresh.push(literal);
                }
            };
            points.implied_by(entry.atom, &entry.before, &domains.vars[index], imply);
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

    pub fn most_active(&mut self, domains: &Domains) -> Option<Atom> {
        let Self { atoms, truth, activity, .. } = self;
        let is_decided = |pair: u32| truth.holds[2 * pair as usize] | truth.holds[2 * pair as usize + 1];
        while is_decided(activity.best()?) {
            activity.drop_best();
        }
        // The fewer values a variable has, the likelier each is, and the more its refutation tells.
        // Where order matters, that would only hand every decision to the bounds.
        let odds = |atom: Atom| match atom.relation() {
            Relation::Is if !domains.history.ordered[atom.index()] => 2.0 / domains.size(atom.var()) as f64,
            _ => 1.0,
        };
        let pair =
            activity.best_weighted(|pair| if is_decided(pair) { 0.0 } else { odds(atoms[pair as usize]) })?;
        // Taking a value tells much and refusing one little, so only a bound keeps its phase.
        let is_value = self.atoms[pair as usize].relation() == Relation::Is;
        Some(self.atom(if is_value { Literal(2 * pair) } else { self.phases[pair as usize] }))
    }
}
