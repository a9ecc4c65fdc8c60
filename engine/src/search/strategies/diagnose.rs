//! A minimal set of assumptions that contradict each other.

use std::collections::HashSet;

use crate::propagation::Stopped;
use crate::search::core::{Answer, Core};
use crate::search::outcome::Diagnosis;
use crate::variables::Atom;

#[derive(Clone, Debug)]
pub(in crate::search) struct Diagnoser {
    suspects: Vec<Atom>,
    /// Some suspects that cannot all hold, once any are known.
    blamed: Option<Vec<Atom>>,
    /// How many of those, from the first, are known to be needed.
    needed: usize,
}

impl Diagnoser {
    pub fn new(suspects: Vec<Atom>) -> Self {
        Self { suspects, blamed: None, needed: 0 }
    }

    /// It gives the suspects by their places.
    pub fn run(&mut self, core: &mut Core) -> Diagnosis<usize> {
        let outcome = self.shrink(core);
        let found = self.blamed.as_ref().map(|blamed| places(&self.suspects, blamed).collect());
        match (found, outcome) {
            (Some(found), Ok(())) => Diagnosis::Minimal(found),
            (Some(found), Err(stopped)) => Diagnosis::Sufficient(found, stopped),
            (None, Ok(())) => Diagnosis::Satisfiable,
            (None, Err(stopped)) => Diagnosis::Unknown(stopped),
        }
    }

    /// Tries to do without each atom in turn. The nogoods of each try serve the next.
    fn shrink(&mut self, core: &mut Core) -> Result<(), Stopped> {
        if self.blamed.is_none() && core.solve(&self.suspects)? == Answer::Refuted {
            self.blamed = Some(core.blame());
        }
        while let Some(blamed) = self.blamed.as_mut().filter(|blamed| self.needed < blamed.len()) {
            match core.solve(&[&blamed[..self.needed], &blamed[self.needed + 1..]].concat())? {
                // Every refutation keeps the atoms found to be needed, so they stay in front.
                Answer::Refuted => *blamed = core.blame(),
                Answer::Solution => self.needed += 1,
            }
        }
        Ok(())
    }
}

/// Where each of `some` first stands in `all`, in ascending order.
pub(in crate::search) fn places<'a>(all: &'a [Atom], some: &[Atom]) -> impl Iterator<Item = usize> + use<'a> {
    let mut some: HashSet<Atom> = some.iter().copied().collect();
    (0..all.len()).filter(move |&place| some.remove(&all[place]))
}
