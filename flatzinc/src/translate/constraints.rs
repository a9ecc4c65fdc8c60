//! Posting rules as the engine's constraints.

use arcwise::constraints::{
    Absolute, AllDifferent, Cardinality, Circuit, Clause, Cumulative, Disjunctive, Element, InSet, Inverse,
    Lex, Maximum, Occurrences, Parity, Power, Product, Quotient, Regular, Reifiable, Remainder, Table,
};
use arcwise::{Constraint, IntVar, LinearExpr};

use super::Variables;
use super::capped::{CappedPower, CappedProduct};
use crate::error::{Note, Result};
use crate::problem::{Condition, Global, Linear, Operation, Relation, Rule, Term};

impl Variables {
    pub fn post(&mut self, rule: Rule, at: usize) -> Result<()> {
        match rule {
            Rule::Linear(linear, condition) => self.linear(&linear, condition, at)?,
            Rule::Clause(terms, condition) => {
                let clause = Clause::new(self.atoms(&terms));
                self.post_under(condition, clause);
            }
            Rule::Member(term, set, condition) => {
                let member = InSet::new(self.integer(term), set);
                self.post_under(condition, member);
            }
            Rule::Odd(terms) => self.post_with(|this| Parity::odd(this.atoms(&terms))),
            Rule::Arithmetic(operation, terms) => {
                let [x, y, z] = terms.map(|term| self.integer(term));
                match operation {
                    Operation::Product => self.model.post(Product::new(x, y, z)),
                    Operation::Quotient => self.model.post(Quotient::new(x, y, z)),
                    Operation::Remainder => self.model.post(Remainder::new(x, y, z)),
                    Operation::Power => self.model.post(Power::new(x, y, z)),
                    Operation::CappedProduct => self.model.post(CappedProduct([x, y, z])),
                    Operation::CappedPower => self.model.post(CappedPower([x, y, z])),
                }
            }
            Rule::Absolute([x, y]) => self.post_with(|this| Absolute::new(this.integer(x), this.integer(y))),
            Rule::Maximum(terms, result) => {
                self.post_with(|this| Maximum::new(this.integers(&terms), this.integer(result)));
            }
            Rule::Element { index, array, value } => self.element(index, &array, value),
            Rule::Global(global) => self.global(*global),
        }
        Ok(())
    }

    fn post_with<C: Constraint>(&mut self, make: impl FnOnce(&mut Self) -> C) {
        let constraint = make(self);
        self.model.post(constraint);
    }

    fn post_under(&mut self, condition: Condition, statement: impl Reifiable) {
        match condition {
            Condition::Always => self.model.post(statement),
            Condition::If(truth) => self.post_with(|this| this.atom(truth).implies(statement)),
            Condition::Iff(truth) => self.post_with(|this| this.atom(truth).iff(statement)),
        }
    }

    fn linear(&mut self, linear: &Linear, condition: Condition, at: usize) -> Result<()> {
        if let Some(atom) = self.unary(linear) {
            self.post_under(condition, atom);
            return Ok(());
        }
        let (mut weights, mut vars): (Vec<i64>, Vec<IntVar>) =
            linear.terms.iter().map(|&(weight, term)| (weight, self.integer(term))).unzip();
        // A constant past 64 bits is stated as a product and a remainder.
        let unit = i128::from(IntVar::MAX);
        let (multiple, constant) = (linear.constant / unit, (linear.constant % unit) as i64);
        if multiple != 0 {
            weights.push((-multiple).try_into().map_err(|_| Note::new(at, "this sum can exceed 125 bits"))?);
            vars.push(self.model.constant(IntVar::MAX));
        }
        let sum = LinearExpr::weighted(weights, vars);
        let comparison = match linear.relation {
            Relation::Equal if linear.domain_consistent => sum.eq(constant).domain_consistent(),
            Relation::Equal => sum.eq(constant),
            Relation::NotEqual => sum.ne(constant),
            Relation::AtMost => sum.le(constant),
        };
        self.post_under(condition, comparison);
        Ok(())
    }

    fn element(&mut self, index: Term, array: &[Term], value: Term) {
        let (index, value) = (self.integer(index), self.integer(value));
        let constants: Option<Vec<_>> = array.iter().map(|&term| self.store.resolve(term).value()).collect();
        self.post_with(|this| match constants {
            Some(constants) => Element::new(index, constants, value),
            None => Element::new(index, this.integers(array), value),
        });
    }

    fn global(&mut self, global: Global) {
        match global {
            Global::AllDifferent { terms, except, strength } => self.post_with(|this| {
                let constraint = AllDifferent::new(this.integers(&terms)).except(except);
                strength.into_iter().fold(constraint, AllDifferent::strength)
            }),
            Global::Table { terms, cells, allowed } => self.post_with(|this| {
                let (vars, rows) = (this.integers(&terms), cells.chunks(terms.len()));
                if allowed { Table::new(vars, rows) } else { Table::forbidden(vars, rows) }
            }),
            Global::Regular { terms, start, transitions, accepting } => {
                self.post_with(|this| Regular::new(this.integers(&terms), start, transitions, accepting));
            }
            Global::Cumulative { starts, durations, demands, capacity } => self.post_with(|this| {
                let [starts, durations, demands] =
                    [starts, durations, demands].map(|terms| this.integers(&terms));
                Cumulative::new(starts, durations, demands, this.integer(capacity))
            }),
            Global::Disjunctive { starts, durations, strict } => self.post_with(|this| {
                let constraint = Disjunctive::new(this.integers(&starts), this.integers(&durations));
                if strict { constraint.strict() } else { constraint }
            }),
            Global::Circuit { successors } => self.post_with(|this| Circuit::new(this.integers(&successors))),
            Global::Inverse { forward, backward, domain_consistent } => {
                if domain_consistent {
                    self.post_with(|this| AllDifferent::new(this.integers(&forward)));
                }
                self.post_with(|this| Inverse::new(this.integers(&forward), this.integers(&backward)));
            }
            Global::Lex { left, right, strict } => self.post_with(|this| {
                let (left, right) = (this.integers(&left), this.integers(&right));
                if strict { Lex::less(left, right) } else { Lex::less_or_equal(left, right) }
            }),
            Global::Occurrences { terms, value, count } => self.post_with(|this| {
                Occurrences::new(this.integers(&terms), this.integer(value), this.integer(count))
            }),
            Global::Cardinality { terms, values, counts } => self.post_with(|this| {
                Cardinality::new(this.integers(&terms), values.into_iter().zip(this.integers(&counts)))
            }),
        }
    }
}
