//! Literals and names.

use arcwise::{IntSet, IntVar};

use super::Reader;
use super::lexer::Token;
use crate::error::{Note, Result};
use crate::problem::{Term, Terms};

pub(super) const NO_FLOATS: &str = "floats are not supported; scale the model to integers";
pub(super) const NO_SET_VARIABLES: &str = "set variables are not supported; compile with `minizinc --solver arcwise`, which turns them into Booleans";

#[derive(Clone)]
pub(super) enum Value {
    Term(Term),
    Array(Terms),
    Set(IntSet),
    /// A float or an array of them: a model may declare one, but not use it.
    Float,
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

    fn is_not(&self, wanted: &str, at: usize) -> Note {
        let found = match self {
            Self::Term(_) => "a single value",
            Self::Array(_) => "an array",
            Self::Set(_) => "a set",
            Self::ArrayOfSets => "an array of sets",
            Self::Float => return Note::new(at, NO_FLOATS),
        };
        Note::new(at, format!("expected {wanted}, found {found}"))
    }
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
        let (mut terms, mut other) = (Vec::new(), None);
        while self.lexer.has_item(b']', terms.is_empty() && other.is_none())? {
            let at = self.lexer.at;
            match self.element()? {
                Value::Float => other = Some(Value::Float),
                Value::Set(_) => other = Some(Value::ArrayOfSets),
                value => terms.push(value.term(at)?),
            }
        }
        Ok(other.unwrap_or_else(|| Value::Array(terms.into())))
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
            Token::Float(_) => {
                if self.lexer.accept(Token::DoubleDot)? {
                    self.lexer.advance()?;
                }
                Ok(Value::Float)
            }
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
        let (terms, index) = (value.array(at)?, self.lexer.integer()?);
        self.lexer.expect(Token::Mark(b']'))?;
        let term = usize::try_from(index - 1).ok().and_then(|index| terms.get(index));
        term.map(|&term| Value::Term(term))
            .ok_or_else(|| Note::new(at, format!("`{name:.80}` has no element {index}")))
    }

    fn range_from(&mut self, first: i64) -> Result<Value> {
        self.lexer.advance()?;
        match self.lexer.token {
            Token::Float(_) => self.lexer.advance().map(|()| Value::Float),
            _ => Ok(Value::Set((first..=self.lexer.integer()?).into())),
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
        Ok(if has_floats { Value::Float } else { Value::Set(members.into()) })
    }
}
