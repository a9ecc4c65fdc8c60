//! Statements over expressions, for the levels of inference that do not cascade.
//!
//! A variable that stands for an expression would have to be assigned like any other, and nothing
//! would be checked until then. So here it is only computed, and a statement that uses it is one on
//! the variables behind it, as the textbook has it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::definitions::{Definition, Definitions};
use crate::model::Entry;
use crate::statement::{Opaque, Values};
use crate::{Conflict, Domains, Event, IntVar, Propagator, Setup, Status};

/// Forward checking tries the values of a variable only if it has at most this many.
const MOST_TRIED: u64 = 1 << 13;

/// `entries`, with each that uses a defined variable made a propagator on those behind it.
pub(super) fn inline(entries: &[Entry], declared: &Domains, definitions: &Definitions) -> Vec<Entry> {
    let uses_defined = |entry: &Entry| {
        let mut any = false;
        entry.each_var(|var, _| any |= definitions.of(var.index()).is_some());
        any
    };
    let split = |entry: &Entry| match entry.claim.parts().filter(|_| uses_defined(entry)) {
        Some(parts) => parts.into_iter().map(|claim| Entry { claim, ..entry.clone() }).collect(),
        None => vec![entry.clone()],
    };
    let convert = |entry: Entry| {
        if !uses_defined(&entry) {
            return entry;
        }
        let (origin, propagator) = (entry.origin, Inlined::new(entry, declared, definitions));
        Entry { claim: Arc::new(Opaque(Box::new(propagator))), conditions: Default::default(), origin }
    };
    entries.iter().flat_map(split).map(convert).collect()
}

#[derive(Clone)]
struct Inlined {
    entry: Entry,
    /// The variables that the search assigns.
    inputs: Vec<IntVar>,
    /// Those that are computed, each after all that it needs.
    steps: Vec<Definition>,
    /// The indexes of both, in ascending order, with the values that are being tried.
    values: Vec<(usize, i64)>,
}

impl Inlined {
    fn new(entry: Entry, declared: &Domains, definitions: &Definitions) -> Self {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![&entry]);
        while let Some(next) = pending.pop() {
            next.each_var(|var, _| {
                let definition = reached.insert(var.index()).then(|| definitions.of(var.index())).flatten();
                pending.extend(definition.map(|definition| &definition.entry));
            });
        }
        let inputs = reached.iter().filter(|&&index| definitions.of(index).is_none());
        Self {
            inputs: inputs.map(|&index| declared.var(index)).collect(),
            steps: reached.iter().filter_map(|&index| definitions.of(index).cloned()).collect(),
            values: reached.iter().map(|&index| (index, 0)).collect(),
            entry,
        }
    }

    /// Whether the entry holds on the inputs' values, and each computed value is `accepted`.
    fn test(&mut self, mut accepted: impl FnMut(IntVar, i64) -> bool) -> bool {
        for step in &self.steps {
            let (var, value) =
                (step.result.plain(), step.evaluate(Values(&|index| read(&self.values, index))));
            match value.filter(|&value| accepted(var, value)) {
                Some(value) => write(&mut self.values, var, value),
                None => return false,
            }
        }
        self.entry.holds(Values(&|index| read(&self.values, index)))
    }
}

fn read(values: &[(usize, i64)], index: usize) -> i64 {
    values[values.partition_point(|&(other, _)| other < index)].1
}

fn write(values: &mut [(usize, i64)], var: IntVar, value: i64) {
    values[values.partition_point(|&(other, _)| other < var.index())].1 = value;
}

impl Propagator for Inlined {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.inputs.iter().for_each(|&var| setup.watch(var, Event::Fixed));
        setup.name("Expression");
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let mut open = self.inputs.iter().copied().filter(|&var| !domains.is_fixed(var));
        let (last, None) = (open.next(), open.next()) else { return Ok(Status::Fixpoint) };
        self.inputs.iter().for_each(|&var| write(&mut self.values, var, domains.min(var)));
        let Some(last) = last else {
            domains.because(|domains, atoms| {
                atoms.extend(self.inputs.iter().map(|&var| var.is(domains.min(var))))
            });
            let holds = self.test(|var, value| domains.fix(var, value).is_ok());
            return if holds { Ok(Status::Entailed) } else { Err(Conflict) };
        };
        // The computed variables are not declared, so no explanation could blame their domains.
        if domains.size(last) <= MOST_TRIED && !domains.is_learning() {
            for value in Vec::from_iter(domains.values(last)) {
                write(&mut self.values, last, value);
                domains.checks += 1;
                if !self.test(|var, value| domains.contains(var, value)) {
                    domains.remove(last, value)?;
                }
            }
        }
        Ok(Status::Unfinished)
    }
}
