use std::borrow::Borrow;
use std::fmt;

use super::{Matrix, Table};
use crate::{Constraint, LinearExpr, Model, ModelError};

const MAX_PAIRS: u64 = 1 << 24;

/// Any relation between two variables.
///
/// Arc consistent, by AC-3 with bitwise, residual supports: a run takes a word operation per
/// value while the supports that it found last time still hold.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Binary;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(2..=9), model.int_var(2..=9));
/// model.post(Binary::new(x, y, |x, y| x != y && y % x == 0));
/// assert_eq!(model.solver()?.count().exact(), Ok(6));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[must_use = "a constraint does nothing until it is posted"]
pub struct Binary<'a>(Relation<'a>);

enum Relation<'a> {
    Tested([LinearExpr; 2], Box<dyn Fn(i64, i64) -> bool + 'a>),
    Listed(Table),
}

impl<'a> Binary<'a> {
    /// `holds(x, y)` is true. It is called when the constraint is posted, once for each pair of
    /// declared values. More than 2²⁴ of them (4,096 by 4,096) are an error.
    pub fn new(
        x: impl Into<LinearExpr>,
        y: impl Into<LinearExpr>,
        holds: impl Fn(i64, i64) -> bool + 'a,
    ) -> Self {
        Self(Relation::Tested([x.into(), y.into()], Box::new(holds)))
    }

    /// `(x, y)` is one of `pairs`. The domains may be of any size.
    pub fn allowed(
        x: impl Into<LinearExpr>,
        y: impl Into<LinearExpr>,
        pairs: impl IntoIterator<Item = impl Borrow<(i64, i64)>>,
    ) -> Self {
        Self(Relation::Listed(Table::new(
            [x.into(), y.into()],
            pairs.into_iter().map(|pair| <[i64; 2]>::from(*pair.borrow())),
        )))
    }
}

impl Constraint for Binary<'_> {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (vars, holds) = match self.0 {
            Relation::Tested(vars, holds) => (vars.map(|var| model.define(var)), holds),
            Relation::Listed(table) => return table.post(model),
        };
        let (xs, ys) = (model.domain(vars[0])?, model.domain(vars[1])?);
        if xs.len().saturating_mul(ys.len()) > MAX_PAIRS {
            return Err(ModelError::new(format!(
                "the variables have {} and {} values, and a closure is tried on at most {} pairs; \
                 use smaller domains, list the allowed pairs, or write a propagator",
                xs.len(),
                ys.len(),
                MAX_PAIRS
            )));
        }
        let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))).filter(|&(x, y)| holds(x, y));
        model.post(Matrix::new(vars, [xs.clone(), ys.clone()], pairs));
        Ok(())
    }
}

impl fmt::Debug for Binary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Relation::Tested(vars, _) => f.debug_tuple("Binary").field(vars).finish_non_exhaustive(),
            Relation::Listed(table) => f.debug_tuple("Binary").field(table).finish(),
        }
    }
}
