//! Parameters, variables and arrays of them.

use arcwise::IntSet;

use super::Reader;
use super::annotations::Shown;
use super::lexer::Token;
use super::values::{NO_FLOATS, NO_SET_VARIABLES, Value, within_range};
use crate::error::{Note, Result};
use crate::problem::{Condition, Output, Requirement, Term, Terms};

enum Type {
    Boolean,
    /// With its domain, if it has one.
    Integer(Option<IntSet>),
    /// With its range, if it has one.
    Float(Option<(f64, f64)>),
    Set,
    FloatSet,
}

impl Reader<'_> {
    pub(super) fn declaration(&mut self) -> Result<()> {
        let start = self.lexer.at;
        let length = self.array_length()?;
        let is_variable = self.lexer.accept(Token::Name("var"))?;
        let kind = self.element_type()?;
        self.lexer.expect(Token::Mark(b':'))?;
        let at = self.lexer.at;
        let name = self.lexer.name()?;
        let shown = self.annotations()?.shown;
        let boolean = matches!(kind, Type::Boolean);
        let value = match kind {
            Type::FloatSet if is_variable => return Err(Note::new(start, NO_FLOATS)),
            Type::FloatSet => self.assigned().map(|_| Value::Floats)?,
            Type::Set if is_variable => return Err(Note::new(start, NO_SET_VARIABLES)),
            Type::Float(range) => self.reals(name, range, is_variable, length.is_some(), at)?,
            Type::Set if length.is_some() => self.assigned().map(|_| Value::ArrayOfSets)?,
            Type::Set => Value::Set(self.assigned()?.set(at)?.clone()),
            Type::Boolean => self.integers(Some((0..=1).into()), is_variable, length, at)?,
            Type::Integer(domain) => self.integers(domain, is_variable, length, at)?,
        };
        if let Some(shown) = shown {
            self.show(name, boolean, &value, shown, at)?;
        }
        if matches!(name, "true" | "false") || self.names.insert(name, value).is_some() {
            return Err(Note::new(at, format!("`{name:.80}` is already declared")));
        }
        Ok(())
    }

    /// Reads `array [1..n] of`, if it comes next.
    fn array_length(&mut self) -> Result<Option<i64>> {
        if !self.lexer.accept(Token::Name("array"))? {
            return Ok(None);
        }
        for token in [Token::Mark(b'['), Token::Integer(1), Token::DoubleDot] {
            self.lexer.expect(token)?;
        }
        let length = self.lexer.integer()?;
        self.lexer.expect(Token::Mark(b']'))?;
        self.lexer.expect(Token::Name("of"))?;
        Ok(Some(length))
    }

    fn element_type(&mut self) -> Result<Type> {
        let is_set = self.lexer.accept(Token::Name("set"))?;
        if is_set {
            self.lexer.expect(Token::Name("of"))?;
        }
        let at = self.lexer.at;
        let kind = match self.lexer.token {
            Token::Name("bool") => self.lexer.advance().map(|()| Type::Boolean)?,
            Token::Name("int") => self.lexer.advance().map(|()| Type::Integer(None))?,
            Token::Name("float") => self.lexer.advance().map(|()| Type::Float(None))?,
            Token::Integer(_) | Token::Float(_) | Token::Mark(b'{') => match self.element()? {
                Value::Interval(first, last) => Type::Float(Some((first, last))),
                Value::Floats => return Err(Note::new(at, NO_FLOATS)),
                value => Type::Integer(Some(value.set(at)?.clone())),
            },
            Token::Name("include" | "output" | "enum" | "function") => {
                return Err(Note::new(
                    at,
                    "this is MiniZinc, not FlatZinc; run it with `minizinc --solver arcwise`",
                ));
            }
            _ => return Err(self.lexer.unexpected("a type, `constraint` or `solve`")),
        };
        Ok(match kind {
            Type::Float(_) if is_set => Type::FloatSet,
            _ if is_set => Type::Set,
            _ => kind,
        })
    }

    fn assigned(&mut self) -> Result<Value> {
        self.lexer.expect(Token::Mark(b'='))?;
        self.value()
    }

    /// A new float variable, or the value that follows, held to `range`.
    fn reals(
        &mut self,
        name: &str,
        range: Option<(f64, f64)>,
        is_variable: bool,
        is_array: bool,
        at: usize,
    ) -> Result<Value> {
        if is_variable && !is_array && self.lexer.token != Token::Mark(b'=') {
            return Ok(Value::Real(self.floats.declare(name, range, at)));
        }
        let value = self.assigned()?;
        let reals = if is_array { value.reals(at)? } else { [value.real(at)?].into() };
        for &real in reals.iter().filter(|_| range.is_some()) {
            let held = self.floats.declare(name, range, at);
            self.floats.equate(held, real, at)?;
        }
        Ok(if is_array { Value::Reals(reals) } else { Value::Real(reals[0]) })
    }

    /// A new variable, or the value that follows, held to `domain`.
    fn integers(
        &mut self,
        domain: Option<IntSet>,
        is_variable: bool,
        length: Option<i64>,
        at: usize,
    ) -> Result<Value> {
        if is_variable && length.is_none() && self.lexer.token != Token::Mark(b'=') {
            return Ok(Value::Term(match domain {
                Some(domain) => self.problem.declare(domain, at)?,
                None => self.problem.declare_endless(at)?,
            }));
        }
        let value = self.assigned()?;
        let terms = match length {
            None => &[value.term(at)?][..],
            Some(_) => value.array(at)?,
        };
        if let Some(length) = length.filter(|&length| length.max(0) != terms.len() as i64) {
            return Err(Note::new(
                at,
                format!("this array is declared with {length} elements, but has {}", terms.len()),
            ));
        }
        let Some(domain) = domain else { return Ok(value) };
        for &term in terms {
            let fits = match term.value() {
                Some(value) => domain.contains(value),
                None => {
                    let variable = &self.problem.variables[term.index()];
                    !variable.is_endless && variable.domain == domain
                }
            };
            if !fits {
                self.problem.requirements.push((
                    Requirement::Member(within_range(term, at)?, domain.clone(), Condition::Always),
                    at,
                ));
            }
        }
        Ok(value)
    }

    fn show(&mut self, name: &str, boolean: bool, value: &Value, shown: Shown, at: usize) -> Result<()> {
        // Floats get their integers once all is read.
        let stand_in = match value {
            Value::Real(real) => Some((Value::Term(Term::ZERO), [*real].into())),
            Value::Reals(reals) => Some((Value::Array(vec![Term::ZERO; reals.len()].into()), reals.clone())),
            _ => None,
        };
        self.floats
            .outputs
            .extend(stand_in.iter().map(|(_, reals)| (self.problem.outputs.len(), Clone::clone(reals))));
        let value = stand_in.as_ref().map_or(value, |(value, _)| value);
        let (terms, dimensions): (Terms, _) = match shown {
            Shown::Variable => ([value.term(at)?].into(), Vec::new()),
            Shown::Array(dimensions) => (value.array(at)?.clone(), dimensions),
        };
        let size = dimensions.iter().fold(1, |size: i128, &(first, last)| {
            size.saturating_mul((i128::from(last) - i128::from(first) + 1).max(0))
        });
        if size != terms.len() as i128 {
            return Err(Note::new(
                at,
                format!("the index sets in `output_array` do not fit {} elements", terms.len()),
            ));
        }
        terms.iter().try_for_each(|&term| within_range(term, at).map(drop))?;
        self.problem.outputs.push(Output {
            name: name.to_owned(),
            boolean,
            dimensions,
            terms,
            units: Vec::new(),
        });
        Ok(())
    }
}
