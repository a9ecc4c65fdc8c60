//! FlatZinc's integer and Boolean builtins.

use arcwise::constraints::Strength;

use super::call::Call;
use crate::error::Result;
use crate::problem::Relation::{AtMost, Equal, NotEqual};
use crate::problem::{Condition, Linear, Operation, Relation, Requirement, Term};

impl Call<'_> {
    /// The requirement for the builtin `name`, if there is one.
    pub(super) fn builtin(&mut self, name: &str) -> Result<Option<Requirement>> {
        let (stem, condition): (_, Option<Tie>) = match name.rsplit_once('_') {
            Some((stem, "reif")) => (stem, Some(Condition::Iff)),
            Some((stem, "imp")) => (stem, Some(Condition::If)),
            // These have their truth value as a last argument, with no suffix to say so.
            _ => match (name, self.arguments.len()) {
                ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2) => {
                    (name, Some(Condition::Iff))
                }
                _ => (name, None),
            },
        };
        let Some(statement) = statement(stem) else { return self.function(name) };
        let condition = match condition {
            None => Condition::Always,
            Some(kind) => match self.last_boolean()? {
                Term::TRUE => Condition::Always,
                truth => kind(truth),
            },
        };
        statement(self, condition).map(Some)
    }

    /// The builtins that take no condition.
    fn function(&mut self, name: &str) -> Result<Option<Requirement>> {
        Ok(Some(match name {
            "bool2int" => Requirement::equal(self.boolean()?, self.summand()?),
            "int_plus" => {
                Requirement::balance([(1, self.summand()?), (1, self.summand()?), (-1, self.summand()?)])
            }
            "int_negate" => Requirement::balance([(1, self.summand()?), (1, self.summand()?)]),
            "int_times" => self.arithmetic(Operation::Product)?,
            "int_div" => self.arithmetic(Operation::Quotient)?,
            "int_mod" => self.arithmetic(Operation::Remainder)?,
            "int_pow" | "int_pow_fixed" => self.arithmetic(Operation::Power)?,
            "int_abs" => Requirement::Absolute([self.integer()?, self.integer()?]),
            "int_max" => Requirement::Maximum([self.integer()?, self.integer()?].into(), self.integer()?),
            "int_min" => Requirement::Maximum([-self.integer()?, -self.integer()?].into(), -self.integer()?),
            "array_int_maximum" | "array_int_minimum" => {
                let (result, terms) = (self.integer()?, self.integers()?);
                if name == "array_int_maximum" {
                    Requirement::Maximum(terms, result)
                } else {
                    Requirement::Maximum(terms.iter().map(|&term| -term).collect(), -result)
                }
            }
            "array_int_element"
            | "array_var_int_element"
            | "array_bool_element"
            | "array_var_bool_element" => {
                let (index, array, value) = (self.integer()?, self.integers()?, self.integer()?);
                self.confine(&[index], 1..=array.len() as i64);
                Requirement::Element { index: index + -1, array, value }
            }
            _ => return Ok(None),
        }))
    }

    fn arithmetic(&mut self, operation: Operation) -> Result<Requirement> {
        Ok(Requirement::Arithmetic(operation, [self.integer()?, self.integer()?, self.integer()?]))
    }

    /// The first argument minus the second, against `constant`.
    fn difference(&mut self, relation: Relation, constant: i64, condition: Condition) -> Result<Requirement> {
        Ok(Requirement::Linear(
            Linear::new([(1, self.summand()?), (-1, self.summand()?)], relation, constant),
            condition,
        ))
    }

    fn sum(&mut self, relation: Relation, condition: Condition) -> Result<Requirement> {
        let (weights, terms, total) = (self.constants()?, self.summands()?, self.summand()?);
        self.same_lengths(&[weights.len(), terms.len()])?;
        let mut linear = Linear::new(weights.into_iter().zip(terms.iter().copied()), relation, total.offset);
        if total.value().is_none() {
            linear.terms.push((-1, total));
        }
        linear.domain_consistent = self.strength == Some(Strength::Domain);
        Ok(Requirement::Linear(linear, condition))
    }

    fn all(&mut self, terms: Vec<Term>, condition: Condition) -> Result<Requirement> {
        let truth = self.truth(condition)?;
        Ok(Requirement::Clause(terms.into_iter().map(|term| !term).collect(), Condition::Iff(!truth)))
    }

    fn odd(&mut self, mut terms: Vec<Term>, condition: Condition) -> Result<Requirement> {
        terms.push(!self.truth(condition)?);
        Ok(Requirement::Odd(terms))
    }
}

/// How a statement is tied to its truth value.
type Tie = fn(Term) -> Condition;
type Statement = fn(&mut Call<'_>, Condition) -> Result<Requirement>;

/// The builtins that may hold under a condition.
fn statement(name: &str) -> Option<Statement> {
    Some(match name {
        "int_eq" => |call, condition| call.difference(Equal, 0, condition),
        "int_ne" => |call, condition| call.difference(NotEqual, 0, condition),
        "int_le" => |call, condition| call.difference(AtMost, 0, condition),
        "int_lt" => |call, condition| call.difference(AtMost, -1, condition),
        "int_lin_eq" | "bool_lin_eq" => |call, condition| call.sum(Equal, condition),
        "int_lin_ne" | "bool_lin_ne" => |call, condition| call.sum(NotEqual, condition),
        "int_lin_le" | "bool_lin_le" => |call, condition| call.sum(AtMost, condition),
        "set_in" => |call, condition| Ok(Requirement::Member(call.integer()?, call.set()?, condition)),
        "bool_eq" => |call, condition| {
            let terms = vec![!call.boolean()?, call.boolean()?];
            call.odd(terms, condition)
        },
        "bool_not" | "bool_ne" | "bool_xor" => |call, condition| {
            let terms = vec![call.boolean()?, call.boolean()?];
            call.odd(terms, condition)
        },
        "bool_le" => {
            |call, condition| Ok(Requirement::Clause(vec![!call.boolean()?, call.boolean()?], condition))
        }
        "bool_or" => {
            |call, condition| Ok(Requirement::Clause(vec![call.boolean()?, call.boolean()?], condition))
        }
        "bool_lt" => |call, condition| {
            let terms = vec![!call.boolean()?, call.boolean()?];
            call.all(terms, condition)
        },
        "bool_and" => |call, condition| {
            let terms = vec![call.boolean()?, call.boolean()?];
            call.all(terms, condition)
        },
        "array_bool_or" => |call, condition| Ok(Requirement::Clause(call.booleans()?, condition)),
        "array_bool_and" => |call, condition| call.booleans().and_then(|terms| call.all(terms, condition)),
        "array_bool_xor" => |call, condition| call.booleans().and_then(|terms| call.odd(terms, condition)),
        "bool_clause" => |call, condition| {
            let mut terms = call.booleans()?;
            terms.extend(call.booleans()?.into_iter().map(|term| !term));
            Ok(Requirement::Clause(terms, condition))
        },
        _ => return None,
    })
}
