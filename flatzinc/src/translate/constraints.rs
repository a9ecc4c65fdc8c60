//! Posting requirements as the engine's constraints.

use arcwise::constraints::{
    Absolute, Clause, Element, InSet, Maximum, Parity, Power, Product, Quotient, Reifiable, Remainder,
};
use arcwise::{Atom, IntVar, LinearExpr, Model};

use super::capped::{CappedPower, CappedProduct};
use crate::error::{Note, Result};
use crate::problem::{Condition, Handles, Linear, Operation, Relation, Requirement, Term};

pub(super) fn post(model: &mut Model, of: &Handles, requirement: Requirement, at: usize) -> Result<()> {
    match requirement {
        Requirement::Linear(linear, condition) => {
            post_under(model, of, condition, comparison(of, &linear, at)?)
        }
        Requirement::Clause(terms, condition) => {
            post_under(model, of, condition, Clause::new(of.atoms(&terms)))
        }
        Requirement::Member(term, set, condition) => {
            post_under(model, of, condition, InSet::new(of.var(term), set))
        }
        Requirement::Odd(terms) => model.post(Parity::odd(of.atoms(&terms))),
        Requirement::Arithmetic(operation, terms) => {
            let [x, y, z] = terms.map(|term| of.var(term));
            match operation {
                Operation::Product => model.post(Product::new(x, y, z)),
                Operation::Quotient => model.post(Quotient::new(x, y, z)),
                Operation::Remainder => model.post(Remainder::new(x, y, z)),
                Operation::Power => model.post(Power::new(x, y, z)),
                Operation::CappedProduct => model.post(CappedProduct([x, y, z])),
                Operation::CappedPower => model.post(CappedPower([x, y, z])),
            }
        }
        Requirement::Absolute([x, y]) => model.post(Absolute::new(of.var(x), of.var(y))),
        Requirement::Maximum(terms, _) if terms.is_empty() => model.post(Clause::new([] as [Atom; 0])),
        Requirement::Maximum(terms, result) => model.post(Maximum::new(of.vars(&terms), of.var(result))),
        Requirement::Element { index, array, value } => {
            let item = |&term: &Term| term.value().map_or_else(|| LinearExpr::from(of.var(term)), Into::into);
            model.post(Element::new(of.var(index), array.iter().map(item), of.var(value)));
        }
        Requirement::Global(global) => (global.post)(model, of),
    }
    // The compiler has its own warnings, and these would name a line of this program.
    model.take_warnings();
    model.check().map_err(|error| Note::new(at, error.message()))
}

fn post_under(model: &mut Model, of: &Handles, condition: Condition, statement: impl Reifiable) {
    match condition {
        Condition::Always => model.post(statement),
        Condition::If(truth) => model.post(of.atom(truth).implies(statement)),
        Condition::Iff(truth) => model.post(of.atom(truth).iff(statement)),
    }
}

fn comparison(of: &Handles, linear: &Linear, at: usize) -> Result<arcwise::constraints::Linear> {
    // A constant past 64 bits is stated as a product and a remainder.
    let unit = i128::from(IntVar::MAX);
    let multiple =
        i64::try_from(linear.constant / unit).map_err(|_| Note::new(at, "this sum can exceed 125 bits"))?;
    let bound = LinearExpr::from(multiple) * IntVar::MAX + (linear.constant % unit) as i64;
    let term = |&(weight, term): &(i64, Term)| {
        term.value().map_or_else(|| of.var(term) * weight, |value| LinearExpr::from(value) * weight)
    };
    let sum: LinearExpr = linear.terms.iter().map(term).sum();
    Ok(match linear.relation {
        Relation::Equal if linear.domain_consistent => sum.eq(bound).domain_consistent(),
        Relation::Equal => sum.eq(bound),
        Relation::NotEqual => sum.ne(bound),
        Relation::AtMost => sum.le(bound),
    })
}
