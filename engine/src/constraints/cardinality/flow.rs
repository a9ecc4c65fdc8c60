//! Domain consistency by a flow, after Régin (1996).
//!
//! There is a column for each slot and one for all other values. A variable can move to a column
//! that is in the same strong component as its own, where a column leads to those of its variables.

use super::assignment::{Assignment, Quota, Shortage};
use crate::constraints::toolkit::{Columns, Graph, MAX_HOLED, Rest, Slots, Snapshot, blame_within, flag};
use crate::statement::Compiler;
use crate::{Conflict, DeadEnd, Domains, Event, IntVar, ModelError, Priority, Propagator, Setup, Status};

pub(super) fn post_flow(
    compiler: &mut Compiler<'_>,
    vars: Vec<IntVar>,
    mut counts: Vec<(i64, IntVar)>,
) -> Result<(), ModelError> {
    counts.sort_by_key(|&(value, _)| value);
    counts.dedup_by_key(|&mut (value, _)| value);
    if !(2..=1000).contains(&counts.len()) {
        return Ok(());
    }
    let slots = Slots::new(&counts.iter().map(|&(value, _)| value).collect());
    match slots.len() + 2 {
        ..=64 => compiler.post(Flow::<1>::new(vars, &counts, slots)),
        65..=256 => compiler.post(Flow::<4>::new(vars, &counts, slots)),
        _ => compiler.post(Flow::<64>::new(vars, &counts, slots)),
    }
}

#[derive(Clone)]
struct Flow<const WORDS: usize> {
    vars: Vec<IntVar>,
    /// Each count after its column.
    counts: Vec<(usize, IntVar)>,
    slots: Slots,
    /// Kept between runs. What is pruned does not depend on it.
    assignment: Assignment<WORDS>,
    graph: Graph<WORDS>,
    rest: Rest,
}

impl<const WORDS: usize> Flow<WORDS> {
    fn new(vars: Vec<IntVar>, counts: &[(i64, IntVar)], slots: Slots) -> Self {
        let counts = counts.iter().map(|&(value, count)| (slots.slot(value), count)).collect();
        Self {
            assignment: Assignment::new(vars.len(), slots.len() + 1),
            graph: Graph::new(),
            rest: Rest::default(),
            vars,
            counts,
            slots,
        }
    }

    fn load(&mut self, snapshot: &impl Snapshot) {
        let (slots, others) = (&self.slots, self.slots.len());
        self.assignment.quotas.fill(Quota { least: 0, most: self.vars.len() as i64 });
        for &(column, count) in &self.counts {
            self.assignment.quotas[column] = Quota { least: snapshot.min(count), most: snapshot.max(count) };
        }
        for (edges, &var) in self.assignment.edges.iter_mut().zip(&self.vars) {
            *edges = Columns::EMPTY;
            slots.read(snapshot, var, &mut edges.0[..slots.words()]);
            edges.0[others / 64] &= flag(others) - 1;
            let has_others = match *slots {
                Slots::Dense { base, len } => {
                    snapshot.min(var) < base && snapshot.next_value(-var, 1 - base).is_some()
                        || snapshot.next_value(var, base + len as i64).is_some()
                }
                Slots::Sparse(_) => snapshot.members(var).any(|value| slots.find(value).is_none()),
            };
            if has_others {
                edges.insert(others);
            }
        }
    }

    /// The counts add up to no more than all the variables, and no less than those that are sure
    /// to be counted. True if that narrowed one.
    fn balance_counts(&self, domains: &mut Domains) -> Result<bool, Conflict> {
        let Assignment { edges, quotas, .. } = &self.assignment;
        let (mut counted, mut least, mut most) = (Columns::EMPTY, 0, 0);
        for &(column, _) in &self.counts {
            counted.insert(column);
            (least, most) = (least + quotas[column].least, most + quotas[column].most);
        }
        let sure = edges.iter().filter(|edges| edges.without(&counted) == Columns::EMPTY).count() as i64;
        let mut changed = false;
        for &(column, count) in &self.counts {
            changed |= domains.set_max(count, self.vars.len() as i64 - (least - quotas[column].least))?;
            changed |= domains.set_min(count, sure - (most - quotas[column].most))?;
        }
        Ok(changed)
    }

    /// Leaves in each row of the graph the columns that a variable of its column can move to.
    fn find_moves(&mut self) -> bool {
        let (assignment, sink) = (&self.assignment, self.slots.len() + 1);
        self.graph.clear();
        for column in 0..=sink {
            let mut edges = Columns::EMPTY;
            if column == sink {
                edges = assignment.columns(|load, quota| load > quota.least);
            } else if assignment.loads[column] < assignment.quotas[column].most {
                edges.insert(sink);
            }
            edges.insert(column);
            self.graph.push(column, edges, column);
        }
        for (edges, &column) in assignment.edges.iter().zip(assignment.chosen.iter().flatten()) {
            self.graph.rows[column].edges = self.graph.rows[column].edges.with(edges);
        }
        self.graph.prune().1
    }

    fn remove_others(&self, domains: &mut Domains, var: IntVar) -> Result<(), Conflict> {
        domains.set_min(var, self.slots.value(0))?;
        domains.set_max(var, self.slots.value(self.slots.len() - 1))?;
        let mut from = domains.min(var);
        while let Some(value) = domains.next_value(var, from) {
            if self.slots.find(value).is_none() {
                if domains.size(var) > MAX_HOLED {
                    break;
                }
                domains.remove(var, value)?;
            }
            from = value + 1;
        }
        Ok(())
    }
}

impl<const WORDS: usize> Propagator for Flow<WORDS> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        if !setup.inference().cascades() {
            return setup.replace_with::<Self>([]);
        }
        setup.name("Cardinality (flow)");
        setup.priority(Priority::CUBIC);
        self.rest = Rest::new(setup);
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Domain));
        self.counts.iter().for_each(|&(_, count)| setup.watch(count, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        if self.rest.goes_on(domains, self.vars.len()) {
            return Ok(Status::Fixpoint);
        }
        self.rest.end(domains);
        self.load(domains);
        self.assignment.mend().map_err(|_| Conflict)?;
        let counts_moved = self.balance_counts(domains)?;
        if self.find_moves() {
            let (Assignment { edges, chosen, .. }, others) = (&self.assignment, self.slots.len());
            for ((&var, edges), &column) in self.vars.iter().zip(edges).zip(chosen.iter().flatten()) {
                let mut gone = edges.without(&self.graph.rows[column].edges);
                if gone.contains(others) {
                    gone.0[others / 64] &= !flag(others);
                    self.remove_others(domains, var)?;
                }
                (0..self.slots.words()).try_for_each(|at| self.slots.remove(domains, var, at, gone.0[at]))?;
            }
        }
        Ok(if counts_moved { Status::Unfinished } else { Status::Fixpoint })
    }

    /// Finds values that have too many variables to take them, or too few.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        self.load(dead_end);
        self.assignment.chosen.fill(None);
        let shortage = self.assignment.mend();
        let (Assignment { edges, quotas, .. }, slots) = (&self.assignment, &self.slots);
        match shortage {
            Ok(()) => dead_end.blame_all(),
            Err(Shortage::Room(full)) => {
                let mut room = 0;
                for &(column, count) in self.counts.iter().filter(|&&(column, _)| full.contains(column)) {
                    dead_end.blame(count.at_most(quotas[column].most));
                    room += quotas[column].most as usize;
                }
                let inside =
                    self.vars.iter().zip(edges).filter(|(_, edges)| edges.without(&full) == Columns::EMPTY);
                for (&var, _) in inside.take(room + 1) {
                    blame_within(dead_end, var, |value| {
                        slots.find(value).is_some_and(|slot| full.contains(slot))
                    });
                }
            }
            Err(Shortage::Takers(served)) => {
                let starved = self.assignment.columns(|_, quota| quota.least > 0).without(&served);
                for &(column, count) in self.counts.iter().filter(|&&(column, _)| starved.contains(column)) {
                    dead_end.blame(count.at_least(quotas[column].least));
                }
                for (&var, _) in
                    self.vars.iter().zip(edges).filter(|(_, edges)| edges.without(&starved) == **edges)
                {
                    slots.blame_absent(dead_end, var, &starved.0);
                }
            }
        }
    }
}
