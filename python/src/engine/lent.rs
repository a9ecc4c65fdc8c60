//! What a callback in Python may read and change while the engine waits for it.
//!
//! It is lent through a thread-local, so Python can keep no reference that outlives the call.

use arcwise::{Atom, Conflict as Failure, DeadEnd, Domains, IntVar};
use pyo3::prelude::*;
use scoped_tls_hkt::scoped_thread_local;

use super::ModelError;
use super::table::Table;

pyo3::import_exception!(arcwise._errors, Conflict);

/// The questions, as `_rules.py` numbers them. From `ACT` on, each adds an atom's relation.
const MIN: u8 = 0;
const MAX: u8 = 1;
const NEXT: u8 = 2;
const SIZE: u8 = 3;
const BLAME_DOMAIN: u8 = 4;
const BLAME_ALL: u8 = 5;
const ACT: u8 = 8;

pub trait Lent {
    fn answer(&mut self, question: u8, place: usize, value: i64) -> PyResult<Option<i64>>;
}

scoped_thread_local!(static mut LENT: for<'a> &'a mut (dyn Lent + 'a));

pub fn lend<T>(lent: &mut dyn Lent, call: impl FnOnce() -> T) -> T {
    LENT.set(lent, call)
}

#[pyfunction]
pub fn ask(question: u8, place: usize, value: i64) -> PyResult<Option<i64>> {
    if !LENT.is_set() {
        return Err(ModelError::new_err("domains can be used only during the call that they were given to"));
    }
    LENT.with(|lent| lent.answer(question, place, value))
}

fn read(domains: &Domains, question: u8, var: IntVar, value: i64) -> PyResult<Option<i64>> {
    Ok(match question {
        MIN => Some(domains.min(var)),
        MAX => Some(domains.max(var)),
        NEXT => domains.next_value(var, value),
        SIZE => Some(domains.size(var) as i64),
        _ => return Err(ModelError::new_err("only `propagate` may narrow domains")),
    })
}

pub struct Reading<'a>(pub &'a Domains, pub &'a Table);

impl Lent for Reading<'_> {
    fn answer(&mut self, question: u8, place: usize, value: i64) -> PyResult<Option<i64>> {
        read(self.0, question, self.1.0[place], value)
    }
}

pub struct Narrowing<'a> {
    pub domains: &'a mut Domains,
    pub table: &'a Table,
    /// A conflict stands even if Python catches its exception.
    pub outcome: Result<(), Failure>,
}

impl Lent for Narrowing<'_> {
    fn answer(&mut self, question: u8, place: usize, value: i64) -> PyResult<Option<i64>> {
        self.outcome.map_err(|_| Conflict::new_err(()))?;
        let Some(relation) = question.checked_sub(ACT) else {
            return read(self.domains, question, self.table.0[place], value);
        };
        let changed = self.domains.enforce(self.table.atom((place, relation, value)));
        self.outcome = changed.map(drop);
        changed.map(|changed| Some(changed.into())).map_err(|_| Conflict::new_err(()))
    }
}

pub struct Explaining<'a, 'b>(pub &'a mut DeadEnd<'b>, pub &'a Table);

impl Explaining<'_, '_> {
    /// A false atom in a reason would make the search skip solutions.
    fn blame(&mut self, atom: Atom) -> PyResult<()> {
        if !self.0.is_true(atom) {
            return Err(ModelError::new_err("what is blamed must be true at the dead end"));
        }
        self.0.blame(atom);
        Ok(())
    }
}

impl Lent for Explaining<'_, '_> {
    fn answer(&mut self, question: u8, place: usize, value: i64) -> PyResult<Option<i64>> {
        let var = || self.1.0[place];
        match question {
            MIN => return Ok(Some(self.0.min(var()))),
            MAX => return Ok(Some(self.0.max(var()))),
            NEXT => return Ok(self.0.next_value(var(), value)),
            BLAME_DOMAIN => self.0.blame_domain(var()),
            BLAME_ALL => self.0.blame_all(),
            ACT.. => self.blame(self.1.atom((place, question - ACT, value)))?,
            _ => return Err(ModelError::new_err("a dead end does not know sizes")),
        }
        Ok(None)
    }
}
