//! Literals and names.

use std::rc::Rc;

use arcwise::{IntSet, IntVar};

use super::Reader;
use super::floats::Real;
use super::lexer::Token;
use crate::error::{Note, Result};
use crate::problem::{Term, Terms};

pub(super) const NO_FLOATS: &str =
    "floats are supported only as coefficients of integers; scale the model to integers";
pub(super) const NO_SET_VARIABLES: &str = "set variables are not supported; compile with `minizinc --solver arcwise`, which turns them into Booleans";

#[derive(Clone)]
pub(super) enum Value {
    Term(Term),
    Array(Terms),
    Set(IntSet),
    Real(Real),
    Reals(Rc<[Real]>),
    /// The floats from one to another.
    Interval(f64, f64),
    /// Any other set of floats: a model may declare one, but not use it.
    Floats,
    /// Likewise.
    ArrayOfSets,
}

impl Value {
    pub fn term(&self, at: usize) -> Result<Term> {
        if let Self::Term(term) = self { Ok(*term) } else { Err(self.is_not("an integer or a Boolean", at)) }
    }

    pub fn array(&self, at: usize) -> Result<&Terms> {
        if let Self::Array(terms) = self { Ok(terms) } else { Err(self.is_not("an array", at)) }
    }

    pub fn set(&self, at: usize) -> Result<&IntSet> {
        if let Self::Set(set) = self { Ok(set) } else { Err(self.is_not("a set", at)) }
    }

    /// A float, as which a whole number serves too.
    pub fn real(&self, at: usize) -> Result<Real> {
        match self {
            Self::Real(real) => Ok(*real),
            _ => as_real(self.term(at)?, at),
        }
    }

    pub fn reals(&self, at: usize) -> Result<Rc<[Real]>> {
        match self {
            Self::Reals(reals) => Ok(reals.clone()),
            _ => self.array(at)?.iter().map(|&term| as_real(term, at)).collect(),
        }
    }

    fn is_not(&self, wanted: &str, at: usize) -> Note {
        let found = match self {
            Self::Term(_) => "a single value",
            Self::Array(_) => "an array",
            Self::Set(_) => "a set",
            Self::ArrayOfSets => "an array of sets",
            Self::Real(_) | Self::Reals(_) | Self::Interval(..) | Self::Floats => {
                return Note::new(at, NO_FLOATS);
            }
        };
        Note::new(at, format!("expected {wanted}, found {found}"))
    }
}

fn as_real(term: Term, at: usize) -> Result<Real> {
    term.value()
        .map(|value| Real::Constant(value as f64))
        .ok_or_else(|| Note::new(at, "expected a float, found an integer variable"))
}

/// Refuses a constant that no variable could equal.
pub(super) fn within_range(term: Term, at: usize) -> Result<Term> {
    if term.offset.abs() <= IntVar::MAX { Ok(term) } else { Err(Note::beyond_range(at, "this constant")) }
}

impl Reader<'_> {
    pub(super) fn value(&mut self) -> Result<Value> {
        if !self.lexer.accept(Token::Mark(b'['))? {
            return self.element();
        }
        let (mut terms, mut reals, mut other) = (Vec::new(), Vec::new(), None);
        while self.lexer.has_item(b']', terms.is_empty() && reals.is_empty() && other.is_none())? {
            let at = self.lexer.at;
            match self.element()? {
                Value::Term(term) if reals.is_empty() => terms.push(term),
                Value::Set(_) | Value::Interval(..) | Value::Floats => other = Some(Value::ArrayOfSets),
                value @ (Value::Real(_) | Value::Term(_)) => {
                    terms.drain(..).try_for_each(|term| as_real(term, at).map(|real| reals.push(real)))?;
                    reals.push(value.real(at)?);
                }
                value => terms.push(value.term(at)?),
            }
        }
        Ok(other.unwrap_or_else(|| {
            if reals.is_empty() { Value::Array(terms.into()) } else { Value::Reals(reals.into()) }
        }))
    }

    /// Any value but an array literal.
    pub(super) fn element(&mut self) -> Result<Value> {
        let (token, at) = (self.lexer.token, self.lexer.at);
        if !matches!(token, Token::Name(_) | Token::Integer(_) | Token::Float(_) | Token::Mark(b'{')) {
            return Err(self.lexer.unexpected("a value"));
        }
        self.lexer.advance()?;
        match token {
            Token::Name(name) => self.named(name, at),
            Token::Integer(value) if self.lexer.token != Token::DoubleDot => {
                Ok(Value::Term(Term::constant(value)))
            }
            Token::Integer(first) => self.range_from(first),
            Token::Float(value) if self.lexer.token != Token::DoubleDot => {
                Ok(Value::Real(Real::Constant(value)))
            }
            Token::Float(first) => self.lexer.advance().and_then(|()| self.interval_from(first)),
            _ => self.set_members(),
        }
    }

    pub(super) fn look_up(&self, name: &str, at: usize) -> Result<Value> {
        match name {
            "true" => Ok(Value::Term(Term::TRUE)),
            "false" => Ok(Value::Term(Term::ZERO)),
            _ => self
                .names
                .get(name)
                .cloned()
                .ok_or_else(|| Note::new(at, format!("`{name:.80}` is not declared"))),
        }
    }

    /// What `name` stands for, or the element of it that follows in brackets.
    pub(super) fn named(&mut self, name: &str, at: usize) -> Result<Value> {
        let value = self.look_up(name, at)?;
        if !self.lexer.accept(Token::Mark(b'['))? {
            return Ok(value);
        }
        let index = self.lexer.integer()?;
        self.lexer.expect(Token::Mark(b']'))?;
        let place = usize::try_from(index - 1).unwrap_or(usize::MAX);
        let element = match &value {
            Value::Reals(reals) => reals.get(place).copied().map(Value::Real),
            _ => value.array(at)?.get(place).copied().map(Value::Term),
        };
        element.ok_or_else(|| Note::new(at, format!("`{name:.80}` has no element {index}")))
    }

    fn range_from(&mut self, first: i64) -> Result<Value> {
        self.lexer.advance()?;
        match self.lexer.token {
            Token::Float(_) => self.interval_from(widened(first)),
            _ => Ok(Value::Set((first..=self.lexer.integer()?).into())),
        }
    }

    fn interval_from(&mut self, first: f64) -> Result<Value> {
        match self.lexer.token {
            Token::Float(last) => self.lexer.advance().map(|()| Value::Interval(first, last)),
            _ => Ok(Value::Interval(first, widened(self.lexer.integer()?))),
        }
    }

    fn set_members(&mut self) -> Result<Value> {
        let (mut members, mut has_floats) = (Vec::new(), false);
        while self.lexer.has_item(b'}', members.is_empty() && !has_floats)? {
            if let Token::Float(_) = self.lexer.token {
                has_floats = true;
                self.lexer.advance()?;
            } else {
                members.push(self.lexer.integer()?);
            }
        }
        Ok(if has_floats { Value::Floats } else { Value::Set(members.into()) })
    }
}

/// The end of an interval of floats. The lexer reads `infinity` as an integer.
fn widened(end: i64) -> f64 {
    if end.abs() == i64::MAX { end as f64 * f64::INFINITY } else { end as f64 }
}
