use std::fmt;
use std::ops::{Add, Neg, Sub};

use super::{Atom, Key, ModelId, Relation};

/// An integer variable: a small handle into the [`Model`](crate::Model) that made it.
///
/// `x + 3`, `x - 3`, `3 - x` and `-x` are *views*: handles to the same variable that cost
/// nothing and work wherever a variable does.
///
/// The methods [`eq`](Self::eq), [`le`](Self::le) and the like make constraints. Rust's `==`
/// cannot: it tells whether two handles are the same.
///
/// ```
/// let mut model = arcwise::Model::new();
/// let x = model.int_var(1..=9);
/// model.post((10 - x).eq(3));
/// let solution = model.solver()?.solve()?.expect("there is one");
/// assert_eq!((solution[x], solution[x + 1]), (7, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntVar {
    /// Its code is twice the variable's index, plus one if negated.
    key: Key,
    pub(crate) offset: i64,
}

impl IntVar {
    /// The largest value of any variable or view. The sum of two values always fits an `i64`.
    pub const MAX: i64 = (1 << 62) - 1;
    /// The smallest value of any variable or view.
    pub const MIN: i64 = -Self::MAX;

    #[inline]
    pub(crate) fn new(model: ModelId, index: usize) -> Self {
        Self { key: Key::new(model, 2 * index as u32), offset: 0 }
    }

    #[inline]
    pub(crate) fn model(self) -> ModelId {
        self.key.model()
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.key.code() >> 1) as usize
    }

    /// The variable itself, with no offset or negation.
    #[inline]
    pub(crate) fn plain(self) -> Self {
        Self::new(self.model(), self.index())
    }

    /// 0 for a plain or offset view, 1 for a negated one.
    #[inline]
    pub(crate) fn side(self) -> usize {
        (self.key.code() & 1) as usize
    }

    /// The underlying variable's value when this view shows `value`.
    #[inline]
    pub(crate) fn to_raw(self, value: i64) -> i64 {
        if self.side() == 0 { value.saturating_sub(self.offset) } else { self.offset.saturating_sub(value) }
    }

    /// What this view shows when the underlying variable is `raw`.
    #[inline]
    pub(crate) fn show(self, raw: i64) -> i64 {
        if self.side() == 0 { self.offset + raw } else { self.offset - raw }
    }

    /// The atom `self = value`.
    #[inline]
    pub fn is(self, value: i64) -> Atom {
        Atom::new(self.model(), self.index(), Relation::Is, self.to_raw(value))
    }

    /// The atom `self ≠ value`.
    #[inline]
    pub fn is_not(self, value: i64) -> Atom {
        !self.is(value)
    }

    /// The atom `self ≥ value`.
    #[inline]
    pub fn at_least(self, value: i64) -> Atom {
        let relation = Relation::bound(self.side());
        Atom::new(self.model(), self.index(), relation, value.saturating_sub(self.offset))
    }

    /// The atom `self ≤ value`.
    #[inline]
    pub fn at_most(self, value: i64) -> Atom {
        !self.at_least(value.saturating_add(1))
    }

    /// Whether both are views of one variable, as `x` and `3 - x` are.
    #[inline]
    pub fn shares_variable(self, other: Self) -> bool {
        self.index() == other.index() && self.model() == other.model()
    }

    #[inline]
    fn with_offset(self, offset: Option<i64>) -> Self {
        match offset {
            Some(offset) if offset != i64::MIN => Self { offset, ..self },
            _ => Self { key: Key::new(ModelId::OVERFLOWED, self.key.code()), offset: 0 },
        }
    }
}

impl From<&IntVar> for IntVar {
    #[inline]
    fn from(var: &IntVar) -> Self {
        *var
    }
}

impl Add<i64> for IntVar {
    type Output = Self;

    #[inline]
    fn add(self, offset: i64) -> Self {
        self.with_offset(self.offset.checked_add(offset))
    }
}

impl Sub<i64> for IntVar {
    type Output = Self;

    #[inline]
    fn sub(self, offset: i64) -> Self {
        self.with_offset(self.offset.checked_sub(offset))
    }
}

impl Neg for IntVar {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { key: self.key.opposite(), offset: -self.offset }
    }
}

impl Add<IntVar> for i64 {
    type Output = IntVar;

    fn add(self, var: IntVar) -> IntVar {
        var + self
    }
}

impl Sub<IntVar> for i64 {
    type Output = IntVar;

    fn sub(self, var: IntVar) -> IntVar {
        -var + self
    }
}

impl fmt::Debug for IntVar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", ["", "-"][self.side()], self.index())?;
        if self.offset != 0 {
            write!(f, "{:+}", self.offset)?;
        }
        Ok(())
    }
}
