//! The global constraints that the solver library declares.

use arcwise::IntSet;
use arcwise::constraints::Strength;

use super::call::Call;
use crate::error::Result;
use crate::problem::{Global, Term, Terms};

impl Call<'_> {
    /// The global constraint `name`, if there is one.
    pub(super) fn global(&mut self, name: &str) -> Result<Option<Global>> {
        let Some(name) = name.strip_prefix("arcwise_") else { return Ok(None) };
        Ok(Some(match name {
            "all_different" => Global::AllDifferent {
                terms: self.integers()?,
                except: IntSet::default(),
                strength: self.strength,
            },
            "all_different_except" => {
                Global::AllDifferent { terms: self.integers()?, except: self.set()?, strength: self.strength }
            }
            "table" => self.table(true)?,
            "forbidden_table" => self.table(false)?,
            "regular" => self.regular()?,
            "cumulative" => {
                let (starts, durations, demands) = (self.integers()?, self.amounts()?, self.amounts()?);
                self.same_lengths(&[starts.len(), durations.len(), demands.len()])?;
                Global::Cumulative { starts, durations, demands, capacity: self.integer()? }
            }
            "disjunctive" | "disjunctive_strict" => {
                let (starts, durations) = (self.integers()?, self.amounts()?);
                self.same_lengths(&[starts.len(), durations.len()])?;
                Global::Disjunctive { starts, durations, strict: name == "disjunctive_strict" }
            }
            "circuit" => {
                let (successors, first) = (self.integers()?, self.constant()?);
                Global::Circuit { successors: self.indexes(&successors, first) }
            }
            "inverse" => {
                let (forward, forward_first) = (self.integers()?, self.constant()?);
                let (backward, backward_first) = (self.integers()?, self.constant()?);
                self.same_lengths(&[forward.len(), backward.len()])?;
                Global::Inverse {
                    forward: self.indexes(&forward, backward_first),
                    backward: self.indexes(&backward, forward_first),
                    domain_consistent: self.strength == Some(Strength::Domain),
                }
            }
            "lex_less" | "lex_lesseq" => {
                Global::Lex { left: self.integers()?, right: self.integers()?, strict: name == "lex_less" }
            }
            "count" => {
                let (terms, value, count) = (self.integers()?, self.integer()?, self.integer()?);
                self.confine(&[count], 0..=terms.len() as i64);
                Global::Occurrences { terms, value, count }
            }
            "global_cardinality" => {
                let (terms, values, counts) = (self.integers()?, self.constants()?, self.integers()?);
                self.same_lengths(&[values.len(), counts.len()])?;
                self.confine(&counts, 0..=terms.len() as i64);
                Global::Cardinality { terms, values, counts }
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

    fn table(&mut self, allowed: bool) -> Result<Global> {
        let (terms, cells) = (self.integers()?, self.constants()?);
        if terms.is_empty() || cells.len() % terms.len() != 0 {
            return Err(self.error("needs at least one variable, and whole rows"));
        }
        if allowed {
            let (min, max) = (cells.iter().min(), cells.iter().max());
            self.confine(&terms, *min.unwrap_or(&1)..=*max.unwrap_or(&0));
        }
        Ok(Global::Table { terms, cells: cells.into(), allowed })
    }

    /// The arguments are the word, the alphabet, the next state per state and letter, the first
    /// state and the accepting ones. States count from 1, and 0 rejects.
    fn regular(&mut self) -> Result<Global> {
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
        Ok(Global::Regular {
            terms,
            start: start as usize - 1,
            transitions: transitions
                .map(|((from, letter), to)| (from as usize - 1, letter, to as usize - 1))
                .collect(),
            accepting: states
                .filter(|&state| accepting.contains(state))
                .map(|state| state as usize - 1)
                .collect(),
        })
    }
}
