//! Gauss-Jordan elimination during the search.

use super::matrix::Matrix;
use crate::constraints::toolkit::{all_ones, has, insert};
use crate::{Atom, Conflict, Domains, Priority, Propagator, Setup, Status};

/// A run that finds something pays for this many that do not.
const RUNS_PER_FINDING: usize = 32;
/// Out of patience, one wake-up passes for this many columns, so that each takes constant time on average.
const COLUMNS_PER_REST: usize = 8;

/// Finds every atom that a system of exclusive ors decides.
///
/// A run makes the basic column of each row an open one, where it has any. A sum of rows then has
/// an open column for each of them, so only single rows can decide an atom. Every basis says the
/// same, so backtracking leaves the matrix as it is.
///
/// Each equation has a propagator of its own, which runs first. So this one is free to rest.
#[derive(Clone)]
pub(super) struct System {
    /// The atom of each column.
    atoms: Vec<Atom>,
    matrix: Matrix,
    /// Per row, a column beside the basic one that was open when it was last looked at.
    spare: Vec<usize>,
    open: Vec<u64>,
    truths: Vec<u64>,
    /// The runs that may yet find nothing before it begins to rest.
    patience: usize,
    rested: usize,
}

impl System {
    pub fn new(atoms: Vec<Atom>, matrix: Matrix) -> Self {
        let (words, spare) = (vec![0; atoms.len().div_ceil(64)], matrix.basic.clone());
        let patience = most_patience(atoms.len());
        Self { atoms, matrix, spare, open: words.clone(), truths: words, patience, rested: 0 }
    }

    fn read(&mut self, domains: &Domains) {
        self.open.fill(0);
        self.truths.fill(0);
        for (column, &atom) in self.atoms.iter().enumerate() {
            match domains.truth(atom) {
                None => insert(&mut self.open, column),
                Some(true) => insert(&mut self.truths, column),
                Some(false) => {}
            }
        }
    }

    fn has_spare(&mut self, row: usize) -> bool {
        let (basic, spare) = (self.matrix.basic[row], self.spare[row]);
        if spare != basic && has(&self.open, spare) && has(self.matrix.row(row), spare) {
            return true;
        }
        let other = self.matrix.among(row, &self.open).find(|&column| column != basic);
        other.inspect(|&column| self.spare[row] = column).is_some()
    }

    /// Decides the basic atom of a row whose others are decided.
    fn conclude(&mut self, domains: &mut Domains, row: usize) -> Result<(), Conflict> {
        let (words, basic) = (self.matrix.row(row), self.matrix.basic[row]);
        let folded = words.iter().zip(&self.truths).fold(0, |sum, (own, truths)| sum ^ (own & truths));
        let is_unmet = (folded.count_ones() % 2 == 1) != self.matrix.odd[row];
        if !is_unmet && !has(&self.open, basic) {
            return Ok(());
        }
        let seen = |column| if has(&self.truths, column) { self.atoms[column] } else { !self.atoms[column] };
        // Pivots change the row, so it could not be found again.
        domains
            .because(|_, reason| reason.extend(all_ones(words).filter(|&column| column != basic).map(seen)));
        self.patience = (self.patience + RUNS_PER_FINDING).min(most_patience(self.atoms.len()));
        domains.enforce(if is_unmet { !seen(basic) } else { seen(basic) }).map(drop)
    }
}

/// Enough for a branch that decides the columns one by one, as it may take that to find anything.
fn most_patience(columns: usize) -> usize {
    columns + 8 * RUNS_PER_FINDING
}

impl Propagator for System {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Parity (elimination)");
        setup.priority(Priority::QUADRATIC);
        self.atoms.iter().for_each(|&atom| setup.watch_decided(atom));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.patience == 0 && self.rested < self.atoms.len() / COLUMNS_PER_REST {
            self.rested += 1;
            return Ok(Status::Fixpoint);
        }
        (self.patience, self.rested) = (self.patience.saturating_sub(1), 0);
        self.read(domains);
        for row in 0..self.spare.len() {
            if !has(&self.open, self.matrix.basic[row]) && self.has_spare(row) {
                self.matrix.pivot(row, self.spare[row]);
            }
        }
        for row in 0..self.spare.len() {
            if !self.has_spare(row) {
                self.conclude(domains, row)?;
            }
        }
        Ok(Status::Fixpoint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::{Consistency, Harness};

    #[test]
    fn a_system_is_domain_consistent() {
        let (mut random, mut checked) = (Random::new(1), 0);
        for count in (1..=8).chain(1..=8) {
            let mut row = || ((0..4).map(|_| random.below(9) as usize).collect(), random.one_in(2));
            let rows: Vec<(Vec<usize>, bool)> = (0..count).map(|_| row()).collect();
            let holds = |x: &[i64]| {
                rows.iter().all(|(row, odd)| row.iter().map(|&at| x[at]).sum::<i64>() % 2 == i64::from(*odd))
            };
            let Some(matrix) = Matrix::new(9, &rows) else {
                assert!(!(0..512).any(|bits| holds(&Vec::from_iter((0..9).map(|at| bits >> at & 1)))));
                continue;
            };
            let system =
                |x: &[crate::IntVar]| System::new(x.iter().map(|x| x.is(1)).collect(), matrix.clone());
            let harness = Harness::new(vec![0..=1; 9]).claims(Consistency::Domain).rounds(12);
            harness.claims_sharp_explanations().check(|model, x| model.post(system(x)), holds).unwrap();
            checked += 1;
        }
        assert!(checked > 8);
    }
}
