use std::borrow::Borrow;
use std::fmt;

use super::Table;
use super::matrix::Matrix;
use crate::statement::{Claim, Compiler, Numbers, Values, claim};
use crate::{Constraint, Domains, IntSet, IntVar, LinearExpr, Model, ModelError};

const MAX_PAIRS: u64 = 1 << 24;
/// The bits of a word of a [`Grid`]: so few that any reader of JSON keeps them.
const WORD: u64 = 32;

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
        let mut words = vec![0; (xs.len() * ys.len()).div_ceil(WORD) as usize];
        for (place, (x, y)) in (0..).zip(all_pairs(&xs, &ys)) {
            words[(place / WORD) as usize] |= i64::from(holds(x, y)) << (place % WORD);
        }
        model.state(Grid { x: vars[0], y: vars[1], xs, ys, words: words.into() })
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

claim! {
    Grid as "binary" {
        x: IntVar,
        y: IntVar,
        xs: IntSet,
        ys: IntSet,
        /// A bit for each of [`all_pairs`], set if it is allowed.
        words: Numbers,
    }
}

fn all_pairs<'a>(xs: &'a IntSet, ys: &'a IntSet) -> impl Iterator<Item = (i64, i64)> + 'a {
    xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y)))
}

impl Grid {
    fn allows(&self, place: u64) -> bool {
        self.words[(place / WORD) as usize] >> (place % WORD) & 1 == 1
    }
}

impl Claim for Grid {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let pairs = self.xs.len().saturating_mul(self.ys.len());
        let fits =
            |set: &IntSet| set.bounds().is_some_and(|(min, max)| IntVar::MIN <= min && max <= IntVar::MAX);
        if pairs.div_ceil(WORD) != self.words.len() as u64 || !fits(&self.xs) || !fits(&self.ys) {
            return Err(ModelError::new(
                "a binary relation has values on both sides, and a bit for each pair of them",
            ));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let rank = |set: &IntSet, var| set.iter().position(|value| value == values.of(var));
        let ranks = rank(&self.xs, self.x).zip(rank(&self.ys, self.y));
        ranks.is_some_and(|(row, column)| self.allows(row as u64 * self.ys.len() + column as u64))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let pairs = (0..).zip(all_pairs(&self.xs, &self.ys)).filter(|&(place, _)| self.allows(place));
        compiler.post(Matrix::new(
            [self.x, self.y],
            [self.xs.clone(), self.ys.clone()],
            pairs.map(|(_, pair)| pair),
        ))
    }
}
