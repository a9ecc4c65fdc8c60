//! Numbers for the atoms that clauses use, with their truth kept in step with the domains.

use std::num::NonZeroU32;

use bitvec::slice::BitSlice;
use bitvec::vec::BitVec;

use super::points::{Point, Points};
use super::{Literal, Source, Truth};
use crate::domains::{Cause, Domain, Domains, Position, Shape, State};
use crate::variables::{Atom, ModelId, Relation};

/// Where a variable's literals are.
#[derive(Clone, Copy, Debug)]
enum Slot {
    Empty,
    /// A variable of two neighbouring values needs one pair.
    Boolean(Literal),
    /// The place of its points. Where a word domain's values have pairs in a row, `zero` is the
    /// number that `x = 0` would have, which saves a look at the points.
    Points {
        place: u32,
        zero: Option<NonZeroU32>,
    },
}

impl Slot {
    fn of(place: usize, points: &Points, domain: &Domain) -> Self {
        let ends = points.values.first().zip(points.values.last()).filter(|_| domain.shape == Shape::Word);
        let in_a_row = ends
            .filter(|(first, last)| first.literal.pair() + points.values.len() == last.literal.pair() + 1);
        let zero =
            in_a_row.map(|(first, _)| first.literal.0.wrapping_sub((first.value as u32).wrapping_mul(2)));
        Self::Points { place: place as u32, zero: zero.and_then(NonZeroU32::new) }
    }
}

/// The literal `x = value`, from that for 0.
#[inline]
fn counted_from(zero: NonZeroU32, value: i64) -> Literal {
    Literal(zero.get().wrapping_add((value as u32).wrapping_mul(2)))
}

#[derive(Clone, Debug)]
pub(crate) struct Literals {
    /// Per variable, as far as the last that has literals.
    slots: Vec<Slot>,
    points: Vec<Points>,
    /// Per pair, the atom of its even literal.
    atoms: Vec<Atom>,
    /// Pairs that stand for nothing now, the first to be used again last.
    free: Vec<u32>,
    pub truth: Truth,
    /// The level of which the nogoods take everything for granted.
    pub root: u32,
}

impl Default for Literals {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            points: Vec::new(),
            atoms: vec![Atom::new(ModelId::OVERFLOWED, 0, Relation::Lower, 0)],
            free: Vec::new(),
            truth: Truth::default(),
            root: 0,
        }
    }
}

impl Literals {
    /// The numbers of the pairs are below this.
    #[inline]
    pub fn pair_count(&self) -> usize {
        self.atoms.len()
    }

    pub fn pairs_in_use(&self) -> usize {
        self.atoms.len() - self.free.len()
    }

    #[inline]
    pub fn atom(&self, literal: Literal) -> Atom {
        let atom = self.atoms[literal.pair()];
        if literal.is_even() { atom } else { !atom }
    }

    /// The literal of a canonical atom whose value lies within its variable's declared bounds.
    #[inline]
    pub fn intern(&mut self, atom: Atom, domains: &Domains) -> Literal {
        let even = match self.slots.get(atom.index()) {
            Some(&Slot::Boolean(literal)) => literal,
            Some(&Slot::Points { zero: Some(zero), .. })
                if matches!(atom.relation(), Relation::Is | Relation::IsNot) =>
            {
                counted_from(zero, atom.value)
            }
            Some(&Slot::Points { place, .. }) => self.find_or_add(place as usize, atom, domains),
            _ => self.add_first(atom, domains),
        };
        even.on_side(atom.side())
    }

    #[inline(never)]
    fn add_first(&mut self, atom: Atom, domains: &Domains) -> Literal {
        let (index, domain) = (atom.index(), &domains.vars[atom.index()]);
        self.slots.resize(self.slots.len().max(index + 1), Slot::Empty);
        if domain.is_boolean() {
            let literal = self.add(atom.var().at_least(domain.base + 1), domains).literal;
            self.slots[index] = Slot::Boolean(literal);
            return literal;
        }
        self.slots[index] = Slot::Points { place: self.points.len() as u32, zero: None };
        self.points.push(Points::default());
        self.find_or_add(self.points.len() - 1, atom, domains)
    }

    #[inline]
    fn find_or_add(&mut self, place: usize, atom: Atom, domains: &Domains) -> Literal {
        let (var, domain) = (atom.var(), &domains.vars[atom.index()]);
        let even = if atom.side() == 0 { atom } else { !atom };
        let is_value = even.relation() == Relation::Is;
        if is_value && domain.shape == Shape::Word {
            if self.points[place].values.is_empty() {
                let values = domain.base..domain.base + i64::from(domain.span);
                self.points[place].values = values.map(|value| self.add(var.is(value), domains)).collect();
                self.slots[atom.index()] = Slot::of(place, &self.points[place], domain);
            }
            return self.points[place].values[(atom.value - domain.base) as usize].literal;
        }
        let Points { bounds, values } = &self.points[place];
        let list = if is_value { values } else { bounds };
        match list.binary_search_by_key(&even.value, |point| point.value) {
            Ok(at) => list[at].literal,
            Err(at) => {
                let point = self.add(even, domains);
                let Points { bounds, values } = &mut self.points[place];
                (if is_value { values } else { bounds }).insert(at, point);
                point.literal
            }
        }
    }

    /// Makes the pair whose even literal is `atom`.
    #[inline(never)]
    fn add(&mut self, atom: Atom, domains: &Domains) -> Point {
        let pair = self.free.pop().map_or(self.atoms.len(), |pair| pair as usize);
        if pair == self.atoms.len() {
            self.atoms.push(atom);
            self.truth.resize(pair + 1);
        }
        self.atoms[pair] = atom;
        self.look_up(pair, domains);
        Point { value: atom.value, literal: Literal::of_pair(pair) }
    }

    /// Takes the truth of an open pair from the domains.
    fn look_up(&mut self, pair: usize, domains: &Domains) {
        let (even, now) = (Literal::of_pair(pair), domains.level());
        if let Some(literal) = [even, !even].into_iter().find(|&literal| domains.is_true(self.atom(literal)))
        {
            let origin = domains.history.is_recording().then(|| domains.origin(self.atom(literal))).flatten();
            let source = origin.map_or(Source::unlogged(self.root.min(now)), |origin| {
                self.source(origin, domains.history.entries[origin as usize].level)
            });
            self.truth.set(literal, source, now);
        }
    }

    /// Catches up with narrowings at the root that went unheard.
    pub(super) fn look_up_all(&mut self, domains: &Domains) {
        for pair in 1..self.atoms.len() {
            if self.truth.is_open(Literal::of_pair(pair)) && self.atoms[pair] != self.atoms[0] {
                self.look_up(pair, domains);
            }
        }
    }

    #[inline]
    pub(super) fn source(&self, origin: Position, level: u32) -> Source {
        Source { origin: if level > self.root { origin } else { Source::UNLOGGED }, level }
    }

    /// Makes true the literals that the latest narrowings imply: the new entries of the log, or
    /// without a log the pending changes.
    #[inline]
    pub(super) fn hear(&mut self, domains: &mut Domains) {
        if domains.history.is_recording() {
            self.hear_log(domains);
        } else {
            domains.changes().iter().for_each(|(index, before)| self.hear_change(*index, before, domains));
        }
    }

    #[inline]
    pub(super) fn hear_log(&mut self, domains: &mut Domains) {
        let (entries, heard) = (&domains.history.entries, domains.history.heard);
        for (origin, entry) in (heard as Position..).zip(&entries[heard..]) {
            let (atom, source) = (entry.atom, self.source(origin, entry.level));
            match self.slots.get(atom.index()) {
                Some(&Slot::Boolean(literal)) => self.truth.imply(literal.on_side(atom.side()), source),
                Some(&Slot::Points { zero: Some(zero), .. }) if atom.relation() == Relation::IsNot => {
                    self.truth.imply(!counted_from(zero, atom.value), source);
                }
                Some(&Slot::Points { place, .. }) => {
                    let (points, domain) = (&self.points[place as usize], &domains.vars[atom.index()]);
                    // The holes have had entries of their own.
                    if !matches!(entry.cause, Cause::SkippedHoles) || !points.bounds.is_empty() {
                        let imply = |literal| self.truth.imply(literal, source);
                        points.implied_by((atom.relation(), atom.value), &entry.before, domain, imply);
                    }
                }
                _ => {}
            }
        }
        domains.history.heard = entries.len();
    }

    #[inline]
    pub(super) fn hear_change(&mut self, index: usize, before: &State, domains: &Domains) {
        let (domain, source) = (&domains.vars[index], Source::unlogged(domains.level()));
        match self.slots.get(index) {
            Some(&Slot::Boolean(literal)) => {
                self.truth.imply(literal.on_side(usize::from(domain.state.min() == domain.base)), source);
            }
            Some(&Slot::Points { place, .. }) => {
                let imply = |literal| self.truth.imply(literal, source);
                self.points[place as usize].implied_since(before, domain, domains, imply);
            }
            _ => {}
        }
    }

    /// Frees the pairs that are not `used`, and tells which it kept. With `small_too`, that goes also
    /// for Booleans and the values of word domains, of which there can only be so many.
    pub(super) fn retain(&mut self, used: &BitSlice, small_too: bool, domains: &Domains) -> BitVec {
        let mut kept = BitVec::repeat(false, self.atoms.len());
        kept.set(0, true);
        let is_used = |point: &Point| used[point.literal.pair()];
        let mut old = std::mem::take(&mut self.points);
        for (slot, domain) in self.slots.iter_mut().zip(&domains.vars) {
            match std::mem::replace(slot, Slot::Empty) {
                Slot::Boolean(literal) if used[literal.pair()] || !small_too => {
                    kept.set(literal.pair(), true);
                    *slot = Slot::Boolean(literal);
                }
                Slot::Points { place, .. } => {
                    let mut points = std::mem::take(&mut old[place as usize]);
                    points.bounds.retain(is_used);
                    if domain.shape != Shape::Word {
                        points.values.retain(is_used);
                    } else if small_too && !points.values.iter().any(is_used) {
                        points.values.clear();
                    }
                    points
                        .bounds
                        .iter()
                        .chain(&points.values)
                        .for_each(|at| kept.set(at.literal.pair(), true));
                    if !points.bounds.is_empty() || !points.values.is_empty() {
                        *slot = Slot::of(self.points.len(), &points, domain);
                        self.points.push(points);
                    }
                }
                _ => {}
            }
        }
        self.truth.retain(|pair| kept[pair]);
        let count = kept.last_one().unwrap_or(0) + 1;
        self.atoms.truncate(count);
        self.truth.resize(count);
        self.free = kept[..count].iter_zeros().rev().map(|pair| pair as u32).collect();
        self.free.iter().for_each(|&pair| self.atoms[pair as usize] = self.atoms[0]);
        kept
    }
}
