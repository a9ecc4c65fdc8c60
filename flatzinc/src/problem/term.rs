use std::ops::{Add, Neg, Not};
use std::rc::Rc;

use arcwise::{Atom, IntVar};

/// `offset + x` or `offset - x` for a variable `x`. A constant is an offset from [`Term::ZERO`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    var: u32,
    pub negated: bool,
    pub offset: i64,
}

/// Shared, since many constraints may name one array.
pub(crate) type Terms = Rc<[Term]>;

impl Term {
    pub const ZERO: Self = Self::constant(0);
    pub const TRUE: Self = Self::constant(1);

    pub const fn constant(value: i64) -> Self {
        Self { var: 0, negated: false, offset: value }
    }

    pub fn variable(index: usize) -> Self {
        Self { var: index as u32, negated: false, offset: 0 }
    }

    pub fn index(self) -> usize {
        self.var as usize
    }

    pub fn value(self) -> Option<i64> {
        (self.var == 0).then_some(self.offset)
    }

    /// The term's value when its variable is `raw`.
    pub fn show(self, raw: i128) -> i128 {
        i128::from(self.offset) + if self.negated { -raw } else { raw }
    }
}

impl Add<i64> for Term {
    type Output = Self;

    fn add(self, offset: i64) -> Self {
        Self { offset: self.offset + offset, ..self }
    }
}

impl Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        Self { negated: !self.negated && self.var != 0, offset: -self.offset, ..self }
    }
}

/// The opposite of a Boolean.
impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        -self + 1
    }
}

/// The engine's variable for each of the problem's.
pub(crate) struct Handles(pub Vec<IntVar>);

impl Handles {
    pub fn var(&self, term: Term) -> IntVar {
        let var = self.0[term.index()];
        (if term.negated { -var } else { var }) + term.offset
    }

    pub fn vars(&self, terms: &[Term]) -> Vec<IntVar> {
        terms.iter().map(|&term| self.var(term)).collect()
    }

    /// The atom that says a Boolean is true.
    pub fn atom(&self, boolean: Term) -> Atom {
        self.var(boolean).at_least(1)
    }

    pub fn atoms<'a>(&'a self, booleans: &'a [Term]) -> impl Iterator<Item = Atom> + 'a {
        booleans.iter().map(|&boolean| self.atom(boolean))
    }
}
