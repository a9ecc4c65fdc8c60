//! Domain consistency for short equations, by trying every combination.

use super::sum::Term;
use crate::{Conflict, DeadEnd, Domains, Event, Priority, Propagator, Setup, Status};

/// The most combinations, and the most values of one variable, that a run goes through.
const MAX_COMBINATIONS: u64 = 1 << 16;

/// Removes the values that no solution of an equation has. It runs beside the bounds propagator.
#[derive(Clone)]
pub(super) struct Supports {
    columns: Vec<Column>,
    bound: i128,
}

/// A term, with scratch space for the values that are tried.
#[derive(Clone)]
struct Column {
    term: Term,
    /// Ascending, each with whether a solution has it.
    values: Vec<(i64, bool)>,
    /// The place in `values` that is being tried.
    at: usize,
}

impl Column {
    fn value(&self) -> i64 {
        self.values[self.at].0
    }
}

impl Supports {
    pub fn new(terms: &[Term], bound: i128) -> Self {
        Self {
            columns: terms.iter().map(|&term| Column { term, values: Vec::new(), at: 0 }).collect(),
            bound,
        }
    }

    /// Lists each term's values, with the longest list first, unless there are too many.
    fn load<I: Iterator<Item = i64>>(
        &mut self,
        size: impl Fn(&Term) -> u64,
        values: impl Fn(&Term) -> I,
    ) -> bool {
        self.columns.sort_unstable_by_key(|column| std::cmp::Reverse(size(&column.term)));
        let combinations =
            self.columns[1..].iter().map(|column| size(&column.term)).fold(1, u64::saturating_mul);
        if combinations.max(size(&self.columns[0].term)) > MAX_COMBINATIONS {
            return false;
        }
        for column in &mut self.columns {
            column.values.clear();
            column.values.extend(values(&column.term).map(|value| (value, false)));
            column.at = 0;
        }
        true
    }

    /// Shows `visit` the columns as they stand at each solution among the loaded values.
    fn each_solution(&mut self, mut visit: impl FnMut(&mut [Column])) {
        let columns = &mut self.columns[..];
        'combinations: loop {
            let rest = columns[1..]
                .iter()
                .fold(self.bound, |rest, column| rest - column.term.times::<i128>(column.value()));
            let first = &mut columns[0];
            let value = first.term.steps(rest);
            if first.term.times::<i128>(value) == rest
                && let Ok(at) = first.values.binary_search_by_key(&value, |&(value, _)| value)
            {
                first.at = at;
                visit(columns);
            }
            for column in &mut columns[1..] {
                column.at += 1;
                if column.at < column.values.len() {
                    continue 'combinations;
                }
                column.at = 0;
            }
            return;
        }
    }
}

impl Propagator for Supports {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        for Column { term, .. } in &mut self.columns {
            setup.watch(term.var, Event::Domain);
            (term.min, term.max) = setup.bounds(term.var);
        }
        setup.priority(Priority::QUADRATIC);
        setup.name("SumSupports");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.load(|term| domains.size(term.var), |term| domains.values(term.var)) {
            self.each_solution(|columns| {
                columns.iter_mut().for_each(|column| column.values[column.at].1 = true)
            });
            for column in &self.columns {
                for &(value, _) in column.values.iter().filter(|(_, supported)| !supported) {
                    domains.remove(column.term.var, value)?;
                }
            }
        }
        Ok(Status::Fixpoint)
    }

    /// Names, for each solution within the first bounds, a value of it that is gone.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let assumed = dead_end.assumed();
        let range = |term: &Term| match dead_end.value(term.var) {
            Some(value) if assumed.is_some_and(|atom| atom.entails(term.var.is(value))) => (value, value),
            _ => (term.min, term.max),
        };
        if !self.load(|term| range(term).1.abs_diff(range(term).0) + 1, |term| range(term).0..=range(term).1)
        {
            return dead_end.blame_all();
        }
        self.each_solution(|columns| {
            let is_blamed = |column: &Column| column.values[column.at].1;
            if columns.iter().any(is_blamed) {
                return;
            }
            // The shorter a column, the more solutions one of its values stands for.
            match columns.iter_mut().rfind(|column| !dead_end.contains(column.term.var, column.value())) {
                Some(column) => {
                    column.values[column.at].1 = true;
                    dead_end.blame(column.term.var.is_not(column.value()));
                }
                None => dead_end.blame_all(),
            }
        });
    }
}
