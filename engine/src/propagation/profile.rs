//! Statistics per kind of propagator.

use std::time::{Duration, Instant};

use super::{Propagator, Status};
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
}

impl Profile {
    /// Registers the next propagator.
    pub(super) fn add(&mut self, name: &str) {
        let row = self.rows.iter().rposition(|row| row.name == name).unwrap_or_else(|| {
            self.rows.push(PropagatorStatistics { name: name.to_owned(), ..Default::default() });
            self.rows.len() - 1
        });
        self.row_of.push(row as u32);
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
        for (index, before) in domains.changes() {
            let domain = &domains.vars[*index];
            row.eliminations =
                row.eliminations.saturating_add(domain.size_in(before) - domain.size_in(&domain.state));
        }
        outcome
    }
}

/// `Table` for `some::path::Table<u8>`.
pub(super) fn short_type_name(full: &str) -> &str {
    let path = full.split('<').next().unwrap_or(full);
    path.rsplit("::").next().unwrap_or(path)
}
