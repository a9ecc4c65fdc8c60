//! The arguments of a saved constraint, checked as they are taken.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::document::{Ranges, SIGNS, Test, View};
use crate::statement::{Atoms, Numbers, Source, Terms, Vars};
use crate::variables::Relation;
use crate::{Atom, Domains, IntSet, IntVar, ModelError};

pub(super) struct Arguments<'a> {
    /// Those not yet taken.
    pub left: Map<String, Value>,
    pub declared: &'a Domains,
}

pub(super) fn var(declared: &Domains, view: View) -> Result<IntVar, ModelError> {
    let (sign, index, offset) = match view {
        View::Plain(index) => (1, index, 0),
        View::Shifted(sign, index, offset) => (sign, index, offset),
    };
    let view = match sign {
        _ if index >= declared.vars.len() => {
            return Err(ModelError::new(format!("there is no variable {index}")));
        }
        1 => declared.var(index) + offset,
        -1 => -declared.var(index) + offset,
        _ => return Err(ModelError::new(format!("a variable's sign is 1 or -1, not {sign}"))),
    };
    declared.check(view).map(|()| view).map_err(ModelError::misuse)
}

pub(super) fn atom(declared: &Domains, (index, sign, value): Test) -> Result<Atom, ModelError> {
    let var = var(declared, View::Plain(index))?;
    match SIGNS.iter().find(|(known, _)| *known == sign).map(|&(_, relation)| relation) {
        Some(Relation::Lower) => Ok(var.at_least(value)),
        Some(Relation::Upper) => Ok(var.at_most(value)),
        Some(Relation::Is) => Ok(var.is(value)),
        Some(Relation::IsNot) => Ok(var.is_not(value)),
        None => Err(ModelError::new(format!("an atom compares by >=, <=, = or !=, not by {sign:.10}"))),
    }
}

pub(super) fn set(ranges: Ranges) -> Result<IntSet, ModelError> {
    let run = |(first, last)| match first <= last {
        true => Ok(first..=last),
        false => Err(ModelError::new(format!("the range [{first}, {last}] ends before it starts"))),
    };
    ranges.into_iter().map(run).collect()
}

impl Arguments<'_> {
    fn take<T: DeserializeOwned, U>(
        &mut self,
        name: &str,
        convert: impl FnOnce(&Domains, T) -> Result<U, ModelError>,
    ) -> Result<U, ModelError> {
        let value = self.left.remove(name).ok_or_else(|| ModelError::new(format!("{name:?} is missing")))?;
        let parsed = serde_json::from_value(value).map_err(|error| ModelError::new(error.to_string()));
        let converted = parsed.and_then(|parsed| convert(self.declared, parsed));
        converted.map_err(|error| ModelError::new(format!("{name:?}: {:.200}", error.message())))
    }
}

impl Source for Arguments<'_> {
    fn has(&self, name: &str) -> bool {
        self.left.contains_key(name)
    }

    fn var(&mut self, name: &str) -> Result<IntVar, ModelError> {
        self.take(name, var)
    }

    fn vars(&mut self, name: &str) -> Result<Vars, ModelError> {
        self.take(name, |declared, views: Vec<_>| views.into_iter().map(|view| var(declared, view)).collect())
    }

    fn atom(&mut self, name: &str) -> Result<Atom, ModelError> {
        self.take(name, atom)
    }

    fn atoms(&mut self, name: &str) -> Result<Atoms, ModelError> {
        self.take(name, |declared, tests: Vec<_>| {
            tests.into_iter().map(|test| atom(declared, test)).collect()
        })
    }

    fn terms(&mut self, name: &str) -> Result<Terms, ModelError> {
        let term = |declared: &Domains, (weight, view)| match weight {
            i64::MIN => Err(ModelError::new(format!("the weight {weight} is too large"))),
            _ => Ok((weight, var(declared, view)?)),
        };
        self.take(name, |declared, terms: Vec<_>| {
            terms.into_iter().map(|pair| term(declared, pair)).collect()
        })
    }

    fn number(&mut self, name: &str) -> Result<i64, ModelError> {
        self.take(name, |_, number| Ok(number))
    }

    fn long_number(&mut self, name: &str) -> Result<i128, ModelError> {
        self.take(name, |_, value: Value| {
            let number = value.as_i64().map(i128::from).or_else(|| value.as_str()?.parse().ok());
            let fault = || ModelError::new("expected an integer, as a string if it has more than 64 bits");
            number.filter(|&number| number != i128::MIN).ok_or_else(fault)
        })
    }

    fn numbers(&mut self, name: &str) -> Result<Numbers, ModelError> {
        self.take(name, |_, numbers: Vec<i64>| Ok(numbers.into()))
    }

    fn set(&mut self, name: &str) -> Result<IntSet, ModelError> {
        self.take(name, |_, ranges| set(ranges))
    }

    fn flag(&mut self, name: &str) -> Result<bool, ModelError> {
        self.take(name, |_, flag| Ok(flag))
    }

    fn word(&mut self, name: &str, choices: &[&str]) -> Result<usize, ModelError> {
        self.take(name, |_, word: String| {
            let fault = || ModelError::new(format!("expected one of {choices:?}"));
            choices.iter().position(|choice| *choice == word).ok_or_else(fault)
        })
    }
}
