//! What stands in the engine for each variable of the problem.
//!
//! A Boolean that means `x = 3` or `x ≤ 3` is that [`Atom`] itself. It needs no propagator, and a
//! learning search reasons on `x` directly. It gets a variable only if something counts with it.

use arcwise::{Atom, IntVar, Model, Solution};

use crate::presolve::Store;
use crate::problem::{Condition, Linear, Relation, Rule, Term};

pub(super) struct Variables {
    pub model: Model,
    pub store: Store,
    /// By index, for the roots.
    vars: Vec<Option<IntVar>>,
    /// For a root with two values, the atom that says it has the larger.
    meanings: Vec<Option<Atom>>,
}

/// How to read a term from a solution.
#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Var(IntVar),
    /// The value if the atom holds. Otherwise it is one less.
    Atom(Atom, i64),
}

impl Handle {
    pub fn value(self, solution: &Solution) -> i64 {
        match self {
            Self::Var(var) => solution.value(var),
            Self::Atom(atom, larger) => larger - i64::from(!solution[atom]),
        }
    }
}

impl Variables {
    /// Declares the roots of `store`, and takes from `rules` those that give a Boolean its meaning.
    pub fn new(store: Store, rules: &mut Vec<(Rule, usize)>) -> Self {
        let mut has_meaning = vec![false; store.len()];
        let definitions = rules.extract_if(.., |(rule, _)| {
            defined_by(&store, rule)
                .is_some_and(|truth| !std::mem::replace(&mut has_meaning[truth.index()], true))
        });
        let definitions: Vec<_> = definitions.collect();
        let (mut model, mut vars) = (Model::new(), vec![None; store.len()]);
        vars[Term::ZERO.index()] = Some(model.constant(0));
        for (index, domain) in store.roots().filter(|&(index, _)| !has_meaning[index]) {
            vars[index] = Some(model.int_var(domain.clone()));
        }
        let mut variables = Self { model, meanings: vec![None; store.len()], store, vars };
        for (rule, _) in definitions {
            if let Rule::Linear(linear, Condition::Iff(truth)) = rule {
                let (truth, atom) = (variables.store.resolve(truth), variables.unary(&linear));
                variables.meanings[truth.index()] = atom.map(|atom| if truth.negated { !atom } else { atom });
            }
        }
        variables
    }

    pub fn integer(&mut self, term: Term) -> IntVar {
        let term = self.store.resolve(term);
        let root = self.vars[term.index()].unwrap_or_else(|| self.give_variable(term.index()));
        (if term.negated { -root } else { root }) + term.offset
    }

    pub fn integers(&mut self, terms: &[Term]) -> Vec<IntVar> {
        terms.iter().map(|&term| self.integer(term)).collect()
    }

    fn give_variable(&mut self, index: usize) -> IntVar {
        let root = Term::variable(index);
        let truth = self.model.bool_var();
        let meaning = self.meaning(root).expect("a root has a variable or a meaning");
        self.model.post(truth.iff(meaning));
        *self.vars[index].insert(truth.as_int() + self.store.bounds(root).0 as i64)
    }

    /// The atom that says a resolved term has the larger of its two values, if it is known as one.
    fn meaning(&self, term: Term) -> Option<Atom> {
        self.meanings[term.index()].map(|atom| if term.negated { !atom } else { atom })
    }

    /// The atom that says a Boolean is true.
    pub fn atom(&mut self, boolean: Term) -> Atom {
        self.meaning(self.store.resolve(boolean)).unwrap_or_else(|| self.integer(boolean).at_least(1))
    }

    pub fn atoms(&mut self, booleans: &[Term]) -> Vec<Atom> {
        booleans.iter().map(|&boolean| self.atom(boolean)).collect()
    }

    /// `linear` as an atom, if it compares one variable with a constant.
    pub fn unary(&mut self, linear: &Linear) -> Option<Atom> {
        let (term, constant) = unary_parts(linear)?;
        let var = self.integer(term);
        Some(match linear.relation {
            Relation::Equal => var.is(constant),
            Relation::NotEqual => var.is_not(constant),
            Relation::AtMost => var.at_most(constant),
        })
    }

    pub fn handle(&mut self, term: Term) -> Handle {
        match self.meaning(self.store.resolve(term)) {
            Some(atom) => Handle::Atom(atom, self.store.bounds(term).1 as i64),
            None => Handle::Var(self.integer(term)),
        }
    }
}

fn unary_parts(linear: &Linear) -> Option<(Term, i64)> {
    let &[(weight @ (1 | -1), var)] = &linear.terms[..] else { return None };
    Some((if weight < 0 { -var } else { var }, linear.constant.try_into().ok()?))
}

/// The resolved Boolean that `rule` equates with an atom. The atom's variable has to span more than
/// two values, so that it has no meaning of its own.
fn defined_by(store: &Store, rule: &Rule) -> Option<Term> {
    let Rule::Linear(linear, Condition::Iff(truth)) = rule else { return None };
    let (min, max) = store.bounds(unary_parts(linear)?.0);
    Some(store.resolve(*truth)).filter(|truth| max - min > 1 && truth.value().is_none())
}
