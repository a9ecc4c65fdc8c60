//! Tables and automata.

use std::rc::Rc;

use arcwise::constraints::{Regular, Table};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn tables(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        Ok(Some(match name {
            "table" => self.table(true)?,
            "forbidden_table" => self.table(false)?,
            "regular" => self.regular()?,
            _ => return Ok(None),
        }))
    }

    fn table(&mut self, allowed: bool) -> Result<Rc<Post>> {
        let (terms, cells) = (self.integers()?, self.constants()?);
        if terms.is_empty() || cells.len() % terms.len() != 0 {
            return Err(self.error("needs at least one variable, and whole rows"));
        }
        if allowed {
            let (min, max) = (cells.iter().min(), cells.iter().max());
            self.confine(&terms, *min.unwrap_or(&1)..=*max.unwrap_or(&0));
        }
        Ok(later(move |of| {
            let (vars, rows) = (of.vars(&terms), cells.chunks(terms.len()));
            if allowed { Table::new(vars, rows) } else { Table::forbidden(vars, rows) }
        }))
    }

    /// The arguments are the word, the alphabet, the next state per state and letter, the first
    /// state and the accepting ones. States count from 1, and 0 rejects.
    fn regular(&mut self) -> Result<Rc<Post>> {
        let (terms, alphabet, targets) = (self.integers()?, self.set()?, self.constants()?);
        let (start, accepting) = (self.constant()?, self.set()?);
        let Some((min, max)) =
            alphabet.bounds().filter(|_| (targets.len() as u64).is_multiple_of(alphabet.len()))
        else {
            return Err(self.error("needs at least one letter, and a next state for each state and letter"));
        };
        let states = 1..=(targets.len() as u64 / alphabet.len()) as i64;
        if !states.contains(&start) || targets.iter().any(|target| *target != 0 && !states.contains(target)) {
            return Err(self.error("names a state that does not exist"));
        }
        self.confine(&terms, min..=max);
        let moves = states.clone().flat_map(|from| alphabet.iter().map(move |letter| (from, letter)));
        let transitions = moves.zip(targets).filter(|&(_, to)| to != 0);
        let transitions: Vec<_> =
            transitions.map(|((from, letter), to)| (from as usize, letter, to as usize)).collect();
        let accepting: Vec<_> =
            states.filter(|&state| accepting.contains(state)).map(|state| state as usize).collect();
        Ok(later(move |of| Regular::new(of.vars(&terms), start as usize, &transitions, &accepting)))
    }
}
