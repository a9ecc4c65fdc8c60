use std::fmt;
use std::ops::Not;

use super::{IntVar, Key, ModelId};

/// How an atom compares its variable with its value. Flipping the low bit negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Relation {
    /// `x ≥ value`
    Lower,
    /// `-x ≥ value`, so that both bounds are handled by the same code.
    Upper,
    Is,
    IsNot,
}

impl Relation {
    #[inline]
    pub fn bound(side: usize) -> Self {
        if side == 0 { Self::Lower } else { Self::Upper }
    }
}

/// A statement about one variable: `x = 3`, `x ≠ 3`, `x ≥ 3` or `x ≤ 3`.
///
/// Atoms are the decisions of a search, the assumptions of a solver, the literals of a clause
/// and the currency of explanations. `!atom` is the opposite statement. To count one in a sum, give
/// it a Boolean with [`Model::reify`](crate::Model::reify).
///
/// ```
/// let mut model = arcwise::Model::new();
/// let (x, y) = (model.int_var(1..=3), model.int_var(1..=3));
/// assert_eq!(!x.at_least(3), x.at_most(2));
/// model.post(x.at_least(2).implies(y.is(1)));
/// assert_eq!(model.solver()?.count().exact(), Ok(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    /// Its code is four times the variable's index, plus the relation.
    key: Key,
    pub(crate) value: i64,
}

impl Atom {
    #[inline]
    pub(crate) fn new(model: ModelId, index: usize, relation: Relation, value: i64) -> Self {
        // Just past every domain, so that the meaning stays and negation cannot overflow.
        let value = value.clamp(IntVar::MIN - 1, IntVar::MAX + 1);
        Self { key: Key::new(model, 4 * index as u32 + relation as u32), value }
    }

    #[inline]
    pub(crate) fn model(self) -> ModelId {
        self.key.model()
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.key.code() >> 2) as usize
    }

    #[inline]
    pub(crate) fn relation(self) -> Relation {
        match self.key.code() & 3 {
            0 => Relation::Lower,
            1 => Relation::Upper,
            2 => Relation::Is,
            _ => Relation::IsNot,
        }
    }

    /// Which bound a bound atom is about.
    #[inline]
    pub(crate) fn side(self) -> usize {
        (self.key.code() & 1) as usize
    }

    /// The variable that the atom is about, with no offset or negation.
    #[inline]
    pub fn var(self) -> IntVar {
        IntVar::new(self.model(), self.index())
    }

    /// Whether the atom is true when [`var`](Self::var) takes `value`.
    #[inline]
    pub fn holds_for(self, value: i64) -> bool {
        match self.relation() {
            Relation::Lower => value >= self.value,
            Relation::Upper => value <= -self.value,
            Relation::Is => value == self.value,
            Relation::IsNot => value != self.value,
        }
    }

    /// Whether `other` is true for every integer for which this atom is.
    #[inline]
    pub fn entails(self, other: Self) -> bool {
        self.index() == other.index()
            && match (self.relation(), other.relation()) {
                (Relation::Is, _) => other.holds_for(self.value),
                (_, Relation::IsNot) => !self.holds_for(other.value),
                (mine, theirs) => mine == theirs && self.value >= other.value,
            }
    }
}

impl From<&Atom> for Atom {
    fn from(atom: &Atom) -> Self {
        *atom
    }
}

impl Not for Atom {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let value = if self.key.code() & 2 == 0 { 1 - self.value } else { self.value };
        Self { key: self.key.opposite(), value }
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, value) = match self.relation() {
            Relation::Lower => ("≥", self.value),
            Relation::Upper => ("≤", -self.value),
            Relation::Is => ("=", self.value),
            Relation::IsNot => ("≠", self.value),
        };
        write!(f, "{:?} {sign} {value}", self.var())
    }
}
