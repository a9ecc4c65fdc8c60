//! The global constraints that the solver library declares. Each is an arm here, and a file in mznlib/.

use std::rc::Rc;

use arcwise::constraints::{
    AllDifferent, Cardinality, Circuit, Cumulative, Disjunctive, Inverse, Lex, Occurrences, Regular,
    Strength, Table,
};
use arcwise::{Constraint, IntSet};

use super::call::Call;
use crate::error::Result;
use crate::problem::{Handles, Post, Term, Terms};

/// Posts what `make` makes, once the variables have their handles.
fn later<C: Constraint>(make: impl Fn(&Handles) -> C + 'static) -> Rc<Post> {
    Rc::new(move |model, handles| model.post(make(handles)))
}

impl Call<'_> {
    /// How to post the global constraint `name`, if there is one.
    pub(super) fn global(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let Some(name) = name.strip_prefix("arcwise_") else { return Ok(None) };
        let strength = self.strength;
        Ok(Some(match name {
            "all_different" | "all_different_except" => {
                let terms = self.integers()?;
                let except = if name == "all_different" { IntSet::default() } else { self.set()? };
                later(move |of| {
                    AllDifferent::new(of.vars(&terms)).except(&except).strength(strength.unwrap_or_default())
                })
            }
            "table" => self.table(true)?,
            "forbidden_table" => self.table(false)?,
            "regular" => self.regular()?,
            "cumulative" => {
                let (starts, durations, demands) = (self.integers()?, self.amounts()?, self.amounts()?);
                self.same_lengths(&[starts.len(), durations.len(), demands.len()])?;
                let capacity = self.integer()?;
                later(move |of| {
                    Cumulative::new(
                        of.vars(&starts),
                        of.vars(&durations),
                        of.vars(&demands),
                        of.var(capacity),
                    )
                })
            }
            "disjunctive" | "disjunctive_strict" => {
                let (starts, durations, strict) =
                    (self.integers()?, self.amounts()?, name == "disjunctive_strict");
                self.same_lengths(&[starts.len(), durations.len()])?;
                later(move |of| {
                    let machine = Disjunctive::new(of.vars(&starts), of.vars(&durations));
                    if strict { machine.strict() } else { machine }
                })
            }
            "circuit" => {
                let (successors, first) = (self.integers()?, self.constant()?);
                let successors = self.indexes(&successors, first);
                later(move |of| Circuit::new(of.vars(&successors)))
            }
            "inverse" => {
                let (forward, forward_first) = (self.integers()?, self.constant()?);
                let (backward, backward_first) = (self.integers()?, self.constant()?);
                self.same_lengths(&[forward.len(), backward.len()])?;
                let (forward, backward) =
                    (self.indexes(&forward, backward_first), self.indexes(&backward, forward_first));
                Rc::new(move |model, of| {
                    if strength == Some(Strength::Domain) {
                        model.post(AllDifferent::new(of.vars(&forward)));
                    }
                    model.post(Inverse::new(of.vars(&forward), of.vars(&backward)));
                })
            }
            "lex_less" | "lex_lesseq" => {
                let (left, right) = (self.integers()?, self.integers()?);
                let order = if name == "lex_less" { Lex::less } else { Lex::less_or_equal };
                later(move |of| order(of.vars(&left), of.vars(&right)))
            }
            "count" => {
                let (terms, value, count) = (self.integers()?, self.integer()?, self.integer()?);
                self.confine(&[count], 0..=terms.len() as i64);
                later(move |of| Occurrences::new(of.vars(&terms), of.var(value), of.var(count)))
            }
            "global_cardinality" => {
                let (terms, values, counts) = (self.integers()?, self.constants()?, self.integers()?);
                self.same_lengths(&[values.len(), counts.len()])?;
                self.confine(&counts, 0..=terms.len() as i64);
                later(move |of| {
                    Cardinality::new(of.vars(&terms), values.iter().copied().zip(of.vars(&counts)))
                })
            }
            _ => return Ok(None),
        }))
    }

    /// Durations or demands, which are never negative.
    fn amounts(&mut self) -> Result<Terms> {
        let terms = self.integers()?;
        self.confine(&terms, 0..=i64::MAX);
        Ok(terms)
    }

    /// `terms` as indexes from 0 into an array as long as they are, whose own indexes start at `first`.
    fn indexes(&mut self, terms: &[Term], first: i64) -> Terms {
        self.confine(terms, first..=first + terms.len() as i64 - 1);
        terms.iter().map(|&term| term + -first).collect()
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
