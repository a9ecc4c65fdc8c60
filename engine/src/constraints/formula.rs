//! `and`, `or` and `not` of reifiable constraints.

use std::any::Any;
use std::fmt;
use std::ops::Not;
use std::sync::Arc;

use super::clause::Clause;
use super::in_set::InSet;
use super::linear::Linear;
use super::reify::Reifiable;
use crate::{Atom, BoolVar, Constraint, Model, ModelError};

/// Reifiable constraints joined by `and`, `or` and `!`. It is [`Reifiable`] itself.
///
/// Each part of a disjunction that is no atom gets a Boolean, as from [`Model::reify`].
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Formula;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(0..=4), model.int_var(0..=4));
/// model.post((x + 3).le(y).or((y + 3).le(x)));
/// model.post(!x.is(0).and(y.is(4)));
/// model.post(Formula::any([x, y].map(|var| var.eq(4))));
/// // (1, 4), (4, 0) and (4, 1).
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Formula {
    form: Form,
    negated: bool,
}

#[derive(Clone)]
enum Form {
    Atom(Atom),
    Leaf(Arc<dyn Leaf>),
    /// A disjunction is the negated conjunction of its negated parts.
    All(Vec<Formula>),
}

/// A reifiable constraint of any type.
trait Leaf: Send + Sync {
    fn post(&self, holds: bool, model: &mut Model) -> Result<(), ModelError>;
    fn post_iff(&self, truth: Atom, model: &mut Model) -> Result<(), ModelError>;
}

impl<C: Reifiable + Send + Sync> Leaf for C {
    fn post(&self, holds: bool, model: &mut Model) -> Result<(), ModelError> {
        if holds {
            return Constraint::post(self.clone(), model);
        }
        let always = model.constant(0).is(0);
        self.clone().post_negation_if(always, model)
    }

    fn post_iff(&self, truth: Atom, model: &mut Model) -> Result<(), ModelError> {
        Reifiable::post_iff(self.clone(), truth, model)
    }
}

impl Formula {
    /// `constraint` alone, to be joined with others of any type.
    pub fn of(constraint: impl Reifiable + Send + Sync + 'static) -> Self {
        let mut slot = Some(constraint);
        let any: &mut dyn Any = &mut slot;
        if let Some(formula) = any.downcast_mut::<Option<Self>>().and_then(Option::take) {
            return formula;
        }
        let boolean = || any.downcast_ref::<Option<BoolVar>>().map(|var| var.map(Atom::from));
        let form = match any.downcast_ref::<Option<Atom>>().copied().or_else(boolean).flatten() {
            Some(atom) => Form::Atom(atom),
            None => Form::Leaf(Arc::new(slot.expect("only a formula is taken"))),
        };
        Self { form, negated: false }
    }

    /// Every one of `parts` holds. With none, it is true.
    pub fn all(parts: impl IntoIterator<Item = impl Reifiable + Send + Sync + 'static>) -> Self {
        Self { form: Form::All(parts.into_iter().map(Self::of).collect()), negated: false }
    }

    /// At least one of `parts` holds. With none, it is false.
    pub fn any(parts: impl IntoIterator<Item = impl Reifiable + Send + Sync + 'static>) -> Self {
        !Self::all(parts.into_iter().map(|part| !Self::of(part)))
    }

    /// Both hold.
    pub fn and(mut self, other: impl Reifiable + Send + Sync + 'static) -> Self {
        let (Form::All(parts), false) = (&mut self.form, self.negated) else {
            return Self::all([self, Self::of(other)]);
        };
        parts.push(Self::of(other));
        self
    }

    /// At least one of the two holds.
    pub fn or(self, other: impl Reifiable + Send + Sync + 'static) -> Self {
        !(!self).and(!Self::of(other))
    }

    /// An atom that holds just where this does.
    fn truth(self, model: &mut Model) -> Atom {
        match self.form {
            Form::Atom(atom) => {
                if self.negated {
                    !atom
                } else {
                    atom
                }
            }
            _ => model.reify(self).into(),
        }
    }

    /// The clause that some of `parts` does not hold.
    fn any_fails(parts: Vec<Self>, model: &mut Model) -> Clause {
        Clause::new(parts.into_iter().map(|part| (!part).truth(model)))
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

impl Constraint for Formula {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        match self.form {
            Form::Atom(_) => Constraint::post(self.truth(model), model),
            Form::Leaf(leaf) => Leaf::post(&*leaf, !self.negated, model),
            Form::All(parts) if self.negated => Constraint::post(Self::any_fails(parts, model), model),
            Form::All(parts) => parts.into_iter().try_for_each(|part| Constraint::post(part, model)),
        }
    }
}

impl Reifiable for Formula {
    fn post_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        model.under(condition, |model| Constraint::post(self, model))
    }

    fn post_negation_if(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        (!self).post_if(condition, model)
    }

    fn post_iff(self, condition: Atom, model: &mut Model) -> Result<(), ModelError> {
        let truth = if self.negated { !condition } else { condition };
        match self.form {
            Form::Atom(atom) => Reifiable::post_iff(atom, truth, model),
            Form::Leaf(leaf) => Leaf::post_iff(&*leaf, truth, model),
            Form::All(parts) => Reifiable::post_iff(Self::any_fails(parts, model), !truth, model),
        }
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.negated { "!" } else { "" })?;
        match &self.form {
            Form::Atom(atom) => write!(f, "({atom:?})"),
            Form::Leaf(_) => f.write_str("(…)"),
            Form::All(parts) => f.debug_tuple("All").field(parts).finish(),
        }
    }
}

macro_rules! connectives {
    ($($constraint:ty),+) => {$(
        impl $constraint {
            /// Both hold.
            pub fn and(self, other: impl Reifiable + Send + Sync + 'static) -> Formula {
                Formula::of(self).and(other)
            }

            /// At least one of the two holds.
            pub fn or(self, other: impl Reifiable + Send + Sync + 'static) -> Formula {
                Formula::of(self).or(other)
            }
        }
    )+};
}

connectives!(Atom, BoolVar, Linear, Clause, InSet);
