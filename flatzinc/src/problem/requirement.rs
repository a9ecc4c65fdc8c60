use std::rc::Rc;
use std::slice;

use arcwise::{IntSet, Model};
use smallvec::SmallVec;

use super::term::{Handles, Term, Terms};

/// A constraint. Indexes count from 0, as the engine's do.
#[derive(Clone)]
pub(crate) enum Requirement {
    Linear(Linear, Condition),
    Clause(Vec<Term>, Condition),
    Member(Term, IntSet, Condition),
    /// An odd number of the Booleans are true.
    Odd(Vec<Term>),
    /// The third term is the result of the operation on the first two.
    Arithmetic(Operation, [Term; 3]),
    /// The second term is the magnitude of the first.
    Absolute([Term; 2]),
    Maximum(Terms, Term),
    Element {
        index: Term,
        array: Terms,
        value: Term,
    },
    Global(Global),
}

/// When a requirement has to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Condition {
    Always,
    If(Term),
    Iff(Term),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}

/// A weighted sum, compared with a constant.
#[derive(Clone)]
pub(crate) struct Linear {
    pub terms: SmallVec<[(i64, Term); 2]>,
    pub relation: Relation,
    pub constant: i128,
    pub domain_consistent: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Product,
    Quotient,
    Remainder,
    Power,
    /// The result stops at the ends of the engine's range.
    CappedProduct,
    CappedPower,
}

/// A constraint that only the engine looks into.
#[derive(Clone)]
pub(crate) struct Global {
    /// Every term that `post` uses.
    pub arguments: Box<[Terms]>,
    pub post: Rc<Post>,
}

pub(crate) type Post = dyn Fn(&mut Model, &Handles);

impl Linear {
    pub fn new(terms: impl IntoIterator<Item = (i64, Term)>, relation: Relation, constant: i64) -> Self {
        Self {
            terms: terms.into_iter().collect(),
            relation,
            constant: constant.into(),
            domain_consistent: false,
        }
    }
}

impl Requirement {
    /// The requirement that a weighted sum is zero.
    pub fn balance(terms: impl IntoIterator<Item = (i64, Term)>) -> Self {
        Self::Linear(Linear::new(terms, Relation::Equal, 0), Condition::Always)
    }

    pub fn equal(left: Term, right: Term) -> Self {
        Self::balance([(1, left), (-1, right)])
    }

    pub fn has_term(&self, is_wanted: impl Fn(Term) -> bool) -> bool {
        let mut has_term = false;
        self.for_each_term(|term| has_term |= is_wanted(term));
        has_term
    }

    pub fn for_each_term(&self, mut visit: impl FnMut(Term)) {
        let mut visit_all = |lists: &[&[Term]]| lists.iter().copied().flatten().for_each(|&term| visit(term));
        match self {
            Self::Linear(linear, condition) => {
                linear.terms.iter().for_each(|&(_, term)| visit_all(&[&[term]]));
                visit_all(&[condition.terms()]);
            }
            Self::Clause(terms, condition) => visit_all(&[terms, condition.terms()]),
            Self::Member(term, _, condition) => visit_all(&[&[*term], condition.terms()]),
            Self::Odd(terms) => visit_all(&[terms]),
            Self::Arithmetic(_, terms) => visit_all(&[terms]),
            Self::Absolute(terms) => visit_all(&[terms]),
            Self::Maximum(terms, result) => visit_all(&[terms, &[*result]]),
            Self::Element { index, array, value } => visit_all(&[array, &[*index, *value]]),
            Self::Global(global) => global.arguments.iter().for_each(|terms| visit_all(&[terms])),
        }
    }
}

impl Condition {
    fn terms(&self) -> &[Term] {
        match self {
            Self::Always => &[],
            Self::If(term) | Self::Iff(term) => slice::from_ref(term),
        }
    }
}
