mod binary;
mod compact;
mod matrix;
mod rows;

pub use binary::Binary;
pub(super) use binary::Grid;
use std::collections::HashSet;

use compact::CompactTable;
use matrix::Matrix;

use super::clause::AnyOf;
use super::toolkit::{define_all, expressions};
use crate::statement::{Claim, Compiler, Numbers, Shared, Values, Vars, claim};
use crate::{Constraint, Domains, IntSet, IntVar, LinearExpr, Model, ModelError};

/// Up to this many pairs of values, a table of two columns runs as a bit matrix.
const MATRIX_PAIRS: u64 = 1 << 16;

/// The variables take the values of one row of a table, or of none.
///
/// Domain consistent, by the compact-table algorithm: a run takes a word operation per 64 rows
/// that are left and per value, and the memory is linear in the size of the table.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Table;
///
/// let mut model = Model::new();
/// let vars = model.int_vars(3, 0..=1);
/// model.post(Table::new(&vars, [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]));
/// model.post(Table::forbidden(vars, [[0, 0, 0]]));
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Table {
    vars: Vec<LinearExpr>,
    /// The rows, end to end.
    cells: Vec<i64>,
    row_count: usize,
    /// The position and the length of the first row that does not fit.
    misfit: Option<(usize, usize)>,
    allowed: bool,
}

impl Table {
    /// `vars` equal one of `rows`, each of which has a value per variable.
    pub fn new(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Self {
        let vars = expressions(vars);
        let mut table = Self { vars, cells: Vec::new(), row_count: 0, misfit: None, allowed: true };
        for row in rows {
            let row = row.as_ref();
            if row.len() != table.vars.len() {
                table.misfit = Some((table.row_count, row.len()));
                break;
            }
            table.cells.extend(row);
            table.row_count += 1;
        }
        table
    }

    /// `vars` equal none of `rows`, each of which has a value per variable.
    pub fn forbidden(
        vars: impl IntoIterator<Item = impl Into<LinearExpr>>,
        rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Self {
        Self { allowed: false, ..Self::new(vars, rows) }
    }
}

impl Constraint for Table {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let Self { vars, cells, row_count, misfit, allowed } = self;
        let vars = define_all(model, vars);
        if let Some((row, length)) = misfit {
            return Err(ModelError::new(format!(
                "row {row} of the table has {length} values for {} variables; give one for each",
                vars.len()
            )));
        }
        if !vars.is_empty() {
            model.state(Tuples { vars, rows: cells.into(), forbidden: !allowed })
        } else if (row_count == 0) == allowed {
            model.state_shared(AnyOf::shared([]))
        } else {
            Ok(())
        }
    }
}

/// Presolve looks through no more tuples than this.
const MOST_SPELT_TUPLES: u64 = 64;

claim! {
    Tuples as "table" {
        vars: Vars,
        /// End to end.
        rows: Numbers,
        forbidden: bool,
    }
}

impl Claim for Tuples {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.vars.is_empty() || !self.rows.len().is_multiple_of(self.vars.len()) {
            return Err(ModelError::new("a table has at least one variable, and whole rows"));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let tuple = values.all(&self.vars);
        self.rows.chunks(tuple.len()).any(|row| row == tuple) != self.forbidden
    }

    /// A table that rules out only a few tuples is a clause against each.
    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        let tuples = self.vars.iter().try_fold(1, |count: u64, &var| count.checked_mul(declared.size(var)));
        tuples.filter(|&tuples| tuples <= MOST_SPELT_TUPLES && self.vars.len() <= 3)?;
        let rows: HashSet<_> = self.rows.chunks(self.vars.len()).collect();
        let extend = |tuples: Vec<Vec<i64>>, &var: &IntVar| {
            tuples
                .iter()
                .flat_map(|tuple| declared.values(var).map(move |value| [tuple, &[value][..]].concat()))
                .collect()
        };
        let mut excluded = self.vars.iter().fold(vec![Vec::new()], extend);
        excluded.retain(|tuple| rows.contains(&tuple[..]) == self.forbidden);
        // Any more would often prune less than the table.
        let fewest_values = self.vars.iter().map(|&var| declared.size(var)).filter(|&size| size > 1).min();
        let against = |tuple: &Vec<i64>| {
            AnyOf::shared(self.vars.iter().zip(tuple).map(|(var, &value)| var.is_not(value)))
        };
        (excluded.len() as u64 <= fewest_values.unwrap_or(1)).then(|| excluded.iter().map(against).collect())
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (vars, allowed) = (&self.vars, !self.forbidden);
        let mut rows: Vec<&[i64]> = self.rows.chunks(vars.len()).collect();
        rows.retain(|row| {
            row.iter().zip(&**vars).all(|(&value, &var)| compiler.declared.contains(var, value))
        });
        rows.sort_unstable();
        rows.dedup();
        if rows.is_empty() {
            return if allowed { compiler.refute() } else { Ok(()) };
        }
        let columns: Vec<IntSet> =
            (0..vars.len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        match (&vars[..], &columns[..]) {
            (&[x, y], [xs, ys]) if allowed && xs.len().saturating_mul(ys.len()) <= MATRIX_PAIRS => compiler
                .post(Matrix::new([x, y], [xs.clone(), ys.clone()], rows.iter().map(|row| (row[0], row[1])))),
            _ => compiler.post(CompactTable::new(vars, columns, &rows, allowed)),
        }
    }
}
