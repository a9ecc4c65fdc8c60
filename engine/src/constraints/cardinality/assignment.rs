//! Variables assigned to columns, each of which takes between a least and a most number.

use crate::constraints::toolkit::Columns;

#[derive(Clone, Copy, Default)]
pub(super) struct Quota {
    pub least: i64,
    pub most: i64,
}

/// Why there is no assignment.
pub(super) enum Shortage<const WORDS: usize> {
    /// More variables have only these columns than the columns can take.
    Room(Columns<WORDS>),
    /// Fewer variables have a column outside these than those columns need.
    Takers(Columns<WORDS>),
}

#[derive(Clone)]
pub(super) struct Assignment<const WORDS: usize> {
    /// The columns that each variable can take, and the one that it has.
    pub edges: Vec<Columns<WORDS>>,
    pub chosen: Vec<Option<usize>>,
    /// For each column, how many variables it may have, and how many it has.
    pub quotas: Vec<Quota>,
    pub loads: Vec<i64>,
    /// For each column that a search reached, the variable that can move there.
    movers: Vec<usize>,
    cursor: usize,
}

impl<const WORDS: usize> Assignment<WORDS> {
    pub fn new(vars: usize, columns: usize) -> Self {
        Self {
            edges: vec![Columns::EMPTY; vars],
            chosen: vec![None; vars],
            quotas: vec![Quota::default(); columns],
            loads: vec![0; columns],
            movers: vec![0; columns],
            cursor: 0,
        }
    }

    /// Mends the choices to fit the edges and the quotas.
    pub fn mend(&mut self) -> Result<(), Shortage<WORDS>> {
        self.loads.fill(0);
        self.cursor = 0;
        for (chosen, edges) in self.chosen.iter_mut().zip(&self.edges) {
            *chosen = chosen
                .filter(|&column| edges.contains(column) && self.loads[column] < self.quotas[column].most);
            chosen.iter().for_each(|&column| self.loads[column] += 1);
        }
        for var in 0..self.chosen.len() {
            if self.chosen[var].is_none() {
                let roomy = self.columns(|load, quota| load < quota.most);
                self.chosen[var] = Some(self.shift(self.edges[var], &roomy).map_err(Shortage::Room)?);
            }
        }
        loop {
            let needy = self.columns(|load, quota| load < quota.least);
            if needy == Columns::EMPTY {
                return Ok(());
            }
            let giver = self
                .shift(self.columns(|load, quota| load > quota.least), &needy)
                .map_err(Shortage::Takers)?;
            self.loads[giver] -= 1;
        }
    }

    /// The columns whose load and quota pass `test`.
    pub fn columns(&self, test: impl Fn(i64, Quota) -> bool) -> Columns<WORDS> {
        let mut columns = Columns::EMPTY;
        (0..self.loads.len())
            .filter(|&at| test(self.loads[at], self.quotas[at]))
            .for_each(|at| columns.insert(at));
        columns
    }

    /// Moves variables along a path of columns from one of `starts` to one of `goals`, whose load
    /// grows. Returns the start, which is owed a variable, or else all that the starts reach.
    fn shift(&mut self, starts: Columns<WORDS>, goals: &Columns<WORDS>) -> Result<usize, Columns<WORDS>> {
        // The search goes round the variables from where the last one ended, until a round adds nothing.
        let (mut seen, len) = (starts, self.chosen.len());
        let mut column = loop {
            if let Some(goal) = seen.first_outside(&seen.without(goals)) {
                break goal;
            }
            let leads_on = |&var: &usize| {
                self.chosen[var].is_some_and(|column| seen.contains(column))
                    && self.edges[var].without(&seen) != Columns::EMPTY
            };
            let var =
                (self.cursor..len).find(leads_on).or_else(|| (0..self.cursor).find(leads_on)).ok_or(seen)?;
            self.edges[var].without(&seen).each(|column| self.movers[column] = var);
            (seen, self.cursor) = (seen.with(&self.edges[var]), var);
        };
        self.loads[column] += 1;
        while !starts.contains(column)
            && let Some(left) = self.chosen[self.movers[column]].replace(column)
        {
            column = left;
        }
        Ok(column)
    }
}
