//! Seeded random models over small domains, with their solutions by brute force.

use arcwise::constraints::{AllDifferent, Clause};
use arcwise::{Atom, IntVar, LinearExpr, Model};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

pub const VARS: usize = 5;
const VALUES: i64 = 4;

/// An atom about the variable at a place: `=`, `≠`, `≥` or `≤` the value of some rank.
#[derive(Clone, Copy, Debug)]
pub struct Claim(pub usize, usize, i64);

#[derive(Clone, Debug)]
pub enum Rule {
    Distinct(Vec<usize>),
    /// `x + y ≤ z` plus this many steps.
    AtMost([usize; 3], i64),
    Differ(usize, usize),
    AnyOf(Vec<Claim>),
    Fact(Claim),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub rules: Vec<Rule>,
    /// The distance between values, which decides how the domains are stored.
    step: i64,
}

pub fn claims(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Claim>> {
    vec((0..VARS, 0..4_usize, 0..VALUES).prop_map(|(at, kind, rank)| Claim(at, kind, rank)), count)
}

pub fn problems(count: std::ops::Range<usize>) -> impl Strategy<Value = Problem> {
    let places = |count| subsequence(Vec::from_iter(0..VARS), count).prop_shuffle();
    let rule = prop_oneof![
        2 => places(3..5).prop_map(Rule::Distinct),
        3 => (places(3..4), -1..3_i64).prop_map(|(at, slack)| Rule::AtMost([at[0], at[1], at[2]], slack)),
        2 => places(2..3).prop_map(|at| Rule::Differ(at[0], at[1])),
        3 => claims(2..4).prop_map(Rule::AnyOf),
        1 => claims(1..2).prop_map(|claims| Rule::Fact(claims[0])),
    ];
    let step = prop::sample::select(vec![1, 1, 7, 1_000_003]);
    (vec(rule, count), step).prop_map(|(rules, step)| Problem { rules, step })
}

impl Problem {
    pub fn var(&self, model: &mut Model) -> IntVar {
        model.int_var(Vec::from_iter((0..VALUES).map(|rank| rank * self.step)))
    }

    /// Each rule is named by its place.
    pub fn model(&self) -> (Model, Vec<IntVar>) {
        let mut model = Model::new();
        let vars = Vec::from_iter((0..VARS).map(|_| self.var(&mut model)));
        (0..self.rules.len()).for_each(|place| self.post(place, true, &mut model, &vars));
        (model, vars)
    }

    pub fn post(&self, place: usize, named: bool, model: &mut Model, x: &[IntVar]) {
        fn post(name: Option<String>, model: &mut Model, constraint: impl arcwise::Constraint) {
            match name {
                Some(name) => model.post_named(name, constraint),
                None => model.post(constraint),
            }
        }
        let name = named.then(|| place.to_string());
        match &self.rules[place] {
            Rule::Distinct(places) => post(name, model, AllDifferent::new(places.iter().map(|&at| x[at]))),
            &Rule::AtMost([a, b, c], slack) => {
                post(name, model, LinearExpr::sum([x[a], x[b]]).le(x[c] + slack * self.step))
            }
            &Rule::Differ(a, b) => post(name, model, x[a].ne(x[b])),
            Rule::AnyOf(claims) => post(name, model, Clause::new(self.atoms(claims, x))),
            &Rule::Fact(claim) => post(name, model, self.atoms(&[claim], x)[0]),
        }
    }

    pub fn atoms(&self, claims: &[Claim], vars: &[IntVar]) -> Vec<Atom> {
        let kinds = [IntVar::is, IntVar::is_not, IntVar::at_least, IntVar::at_most];
        claims.iter().map(|&Claim(at, kind, rank)| kinds[kind](vars[at], rank * self.step)).collect()
    }

    fn is_true(&self, Claim(at, kind, rank): Claim, x: &[i64]) -> bool {
        [i64::eq, i64::ne, i64::ge, i64::le][kind](&x[at], &(rank * self.step))
    }

    fn holds(&self, place: usize, x: &[i64]) -> bool {
        match &self.rules[place] {
            Rule::Distinct(places) => places.iter().all(|&a| places.iter().all(|&b| a == b || x[a] != x[b])),
            &Rule::AtMost([a, b, c], slack) => x[a] + x[b] <= x[c] + slack * self.step,
            &Rule::Differ(a, b) => x[a] != x[b],
            Rule::AnyOf(claims) => claims.iter().any(|&claim| self.is_true(claim, x)),
            &Rule::Fact(claim) => self.is_true(claim, x),
        }
    }

    pub fn all_rules(&self) -> Vec<usize> {
        (0..self.rules.len()).collect()
    }

    /// The tuples that meet these rules and claims, in lexicographic order.
    pub fn solutions(&self, rules: &[usize], claims: &[Claim]) -> Vec<Vec<i64>> {
        let digit = |rank: i64, at: u32| rank / VALUES.pow(at) % VALUES * self.step;
        let tuple = |rank| Vec::from_iter((0..VARS as u32).rev().map(|at| digit(rank, at)));
        let accepts = |x: &Vec<i64>| {
            rules.iter().all(|&at| self.holds(at, x)) && claims.iter().all(|&claim| self.is_true(claim, x))
        };
        (0..VALUES.pow(VARS as u32)).map(tuple).filter(accepts).collect()
    }

    /// The fewest of these rules that a tuple which meets the fixed ones and the claims breaks.
    pub fn fewest_broken(&self, fixed: &[usize], rules: &[usize], claims: &[Claim]) -> Option<usize> {
        self.solutions(fixed, claims)
            .iter()
            .map(|x| rules.iter().filter(|&&at| !self.holds(at, x)).count())
            .min()
    }
}

/// Two of each number up to `order` in a row, with `k` others between the two `k`s. It gives the
/// place of the first of each pair. Mirror images both count.
pub fn langford(order: i64) -> (Model, Vec<IntVar>) {
    let mut model = Model::new();
    let firsts = Vec::from_iter((1..=order).map(|k| model.int_var(0..2 * order - k - 1)));
    let places = Vec::from_iter((1..).zip(&firsts).flat_map(|(k, &first)| [first, first + k + 1]));
    for (at, &place) in places.iter().enumerate() {
        places[..at - at % 2].iter().for_each(|&other| model.post(place.ne(other)));
    }
    (model, firsts)
}
