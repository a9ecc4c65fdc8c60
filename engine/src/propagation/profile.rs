//! Statistics per kind of propagator.

use std::time::Duration;

use super::{Halt, Propagator, Status};
use crate::clock::Instant;
use crate::domains::{Conflict, Domains};

/// What all the propagators of one [name](crate::Setup::name) did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PropagatorStatistics {
    /// Their name.
    pub name: String,
    /// How often they ran.
    pub calls: u64,
    /// The values that they removed.
    pub eliminations: u64,
    /// The runs that ended in a conflict.
    pub failures: u64,
    /// The time of all their runs, including two readings of the clock for each.
    pub time: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub rows: Vec<PropagatorStatistics>,
    row_of: Vec<u32>,
    /// The row of the clause database, if the model has clauses.
    clause_row: Option<usize>,
}

impl Profile {
    /// Registers the next propagator.
    pub(super) fn add(&mut self, name: &str) {
        let row = self.row(name);
        self.row_of.push(row as u32);
    }

    pub(super) fn add_clause(&mut self) {
        self.clause_row = self.clause_row.or_else(|| Some(self.row("Clause")));
    }

    fn row(&mut self, name: &str) -> usize {
        self.rows.iter().rposition(|row| row.name == name).unwrap_or_else(|| {
            self.rows.push(PropagatorStatistics { name: name.to_owned(), ..Default::default() });
            self.rows.len() - 1
        })
    }

    /// Counts one `run` of the clause database to its fixpoint as a call.
    #[inline(never)]
    pub(super) fn run_clauses(
        &mut self,
        domains: &mut Domains,
        run: impl FnOnce(&mut Domains) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some(row) = self.clause_row.map(|row| &mut self.rows[row]) else { return run(domains) };
        let (earlier, start) = (eliminations(domains), Instant::now());
        let outcome = run(domains);
        row.time += start.elapsed();
        row.calls += 1;
        row.failures += u64::from(outcome == Err(Halt::Conflict));
        row.eliminations = row.eliminations.saturating_add(eliminations(domains) - earlier);
        outcome
    }

    #[inline(never)]
    pub(super) fn run(
        &mut self,
        id: u32,
        propagator: &mut dyn Propagator,
        domains: &mut Domains,
    ) -> Result<Status, Conflict> {
        let start = Instant::now();
        let outcome = propagator.propagate(domains);
        let row = &mut self.rows[self.row_of[id as usize] as usize];
        row.time += start.elapsed();
        row.calls += 1;
        row.failures += u64::from(outcome.is_err());
        row.eliminations = row.eliminations.saturating_add(eliminations(domains));
        outcome
    }
}

/// The values that the pending changes removed.
fn eliminations(domains: &Domains) -> u64 {
    domains.changes().iter().fold(0, |total: u64, (index, before)| {
        let domain = &domains.vars[*index];
        total.saturating_add(domain.size_in(before) - domain.size_in(&domain.state))
    })
}

/// `Table` for `some::path::Table<u8>`.
pub(crate) fn short_type_name(full: &str) -> &str {
    let path = full.split('<').next().unwrap_or(full);
    path.rsplit("::").next().unwrap_or(path)
}
