//! The levels of inference, against brute force, textbook algorithms and published figures.

use arcwise::constraints::{AllDifferent, NotEqual, Strength};
use arcwise::{
    Branch, Conflict, Domains, Event, Inference, IntVar, Model, Propagator, Search, Setup, Solver,
    Statistics, Status, VariableChoice,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

const WEAK_TO_STRONG: [Inference; 4] =
    [Inference::Backtrack, Inference::ForwardChecking, Inference::Mac, Inference::Probing];
const VARIABLES: usize = 6;
const VALUES: i64 = 4;

/// A user's propagator: an arc-consistent relation with a bit for each pair of values.
#[derive(Clone)]
struct Relation(IntVar, IntVar, u16);

fn allows(pairs: u16, x: i64, y: i64) -> bool {
    pairs >> (x * VALUES + y) & 1 == 1
}

impl Propagator for Relation {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.watch(self.0, Event::Domain);
        setup.watch(self.1, Event::Domain);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        for value in 0..VALUES {
            if !domains.values(self.1).any(|y| allows(self.2, value, y)) {
                domains.remove(self.0, value)?;
            }
            if !domains.values(self.0).any(|x| allows(self.2, x, value)) {
                domains.remove(self.1, value)?;
            }
        }
        Ok(Status::Unfinished)
    }
}

/// A user's propagator that never prunes: the sum is even.
#[derive(Clone)]
struct EvenSum(Vec<IntVar>);

impl Propagator for EvenSum {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.0.iter().for_each(|&var| setup.watch(var, Event::Fixed));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        match self.0.iter().map(|&var| domains.value(var)).sum::<Option<i64>>() {
            None => Ok(Status::Fixpoint),
            Some(sum) if sum % 2 == 0 => Ok(Status::Entailed),
            Some(_) => Err(Conflict),
        }
    }
}

#[derive(Clone, Debug)]
enum Rule {
    Relation(usize, usize, u16),
    Differ(usize, usize, i64),
    AllDifferent(Vec<usize>, Strength),
    EvenSum(Vec<usize>),
}

impl Rule {
    fn holds(&self, values: &[i64]) -> bool {
        match self {
            &Self::Relation(x, y, pairs) => allows(pairs, values[x], values[y]),
            &Self::Differ(x, y, offset) => values[x] != values[y] + offset,
            Self::AllDifferent(scope, _) => {
                scope.iter().all(|&x| scope.iter().all(|&y| x == y || values[x] != values[y]))
            }
            Self::EvenSum(scope) => scope.iter().map(|&x| values[x]).sum::<i64>() % 2 == 0,
        }
    }

    fn post(&self, model: &mut Model, vars: &[IntVar]) {
        let pick = |scope: &[usize]| scope.iter().map(|&x| vars[x]).collect::<Vec<_>>();
        match self {
            &Self::Relation(x, y, pairs) => model.post(Relation(vars[x], vars[y], pairs)),
            &Self::Differ(x, y, offset) => model.post(NotEqual::new(vars[x], vars[y] + offset)),
            Self::AllDifferent(scope, strength) => {
                model.post(AllDifferent::new(pick(scope)).strength(*strength))
            }
            Self::EvenSum(scope) => model.post(EvenSum(pick(scope))),
        }
    }
}

#[derive(Clone, Debug)]
struct Problem {
    domains: Vec<Vec<i64>>,
    rules: Vec<Rule>,
}

fn scope(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Vec<usize>> {
    subsequence((0..VARIABLES).collect::<Vec<_>>(), sizes).prop_shuffle()
}

fn relation() -> impl Strategy<Value = Rule> {
    (scope(2..=2), any::<[u16; 2]>()).prop_map(|(scope, [a, b])| Rule::Relation(scope[0], scope[1], a | b))
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let strength = proptest::sample::select(vec![Strength::Value, Strength::Bounds, Strength::Domain]);
    prop_oneof![
        4 => relation(),
        1 => (0..VARIABLES, any::<u16>()).prop_map(|(x, pairs)| Rule::Relation(x, x, pairs | 1)),
        3 => (scope(2..=2), -1..=1i64).prop_map(|(scope, offset)| Rule::Differ(scope[0], scope[1], offset)),
        2 => (scope(2..=4), strength).prop_map(|(scope, strength)| Rule::AllDifferent(scope, strength)),
        1 => scope(1..=4).prop_map(Rule::EvenSum),
    ]
}

fn problems(
    rule: impl Strategy<Value = Rule>,
    rules: std::ops::Range<usize>,
) -> impl Strategy<Value = Problem> {
    let all: Vec<i64> = (0..VALUES).collect();
    let domain = prop_oneof![3 => Just(all.clone()), 1 => subsequence(all, 1..=3)];
    (vec(domain, VARIABLES), vec(rule, rules)).prop_map(|(domains, rules)| Problem { domains, rules })
}

impl Problem {
    /// Every solution, in lexicographic order.
    fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut all = vec![Vec::new()];
        for domain in &self.domains {
            all = all
                .iter()
                .flat_map(|head| domain.iter().map(move |&last| [head, &[last][..]].concat()))
                .collect();
        }
        all.retain(|values| self.rules.iter().all(|rule| rule.holds(values)));
        all
    }

    fn search(&self, level: Inference, order: VariableChoice, wanted: usize) -> (Vec<Vec<i64>>, Statistics) {
        let mut model = Model::new();
        let vars: Vec<_> = self.domains.iter().map(|domain| model.int_var(domain.clone())).collect();
        self.rules.iter().for_each(|rule| rule.post(&mut model, &vars));
        let search = Search::new().inference(level).branch(Branch::on(&vars).variable(order));
        let mut solver = Solver::new(&model, &search).unwrap();
        let found = solver.solutions().take(wanted).map(|solution| solution.unwrap().values(&vars)).collect();
        (found, solver.statistics())
    }

    /// The textbook's arc consistency, or singleton arc consistency, on relations. False on a wipe-out.
    fn close(&self, domains: &mut Vec<Vec<i64>>, singleton: bool) -> bool {
        loop {
            let before = domains.clone();
            for rule in &self.rules {
                let &Rule::Relation(x, y, pairs) = rule else { unreachable!() };
                domains[x].retain(|&a| before[y].iter().any(|&b| allows(pairs, a, b)));
                domains[y].retain(|&b| before[x].iter().any(|&a| allows(pairs, a, b)));
            }
            for x in (0..VARIABLES).filter(|_| singleton) {
                domains[x].retain(|&value| {
                    let mut trial = before.clone();
                    trial[x] = vec![value];
                    self.close(&mut trial, false)
                });
            }
            if domains.iter().any(Vec::is_empty) || *domains == before {
                return !domains.iter().any(Vec::is_empty);
            }
        }
    }

    /// The dead ends of a search in input order that closes every node.
    fn dead_ends(&self, mut domains: Vec<Vec<i64>>, singleton: bool) -> u64 {
        if !self.close(&mut domains, singleton) {
            return 1;
        }
        let Some(x) = domains.iter().position(|domain| domain.len() > 1) else { return 0 };
        let mut rest = domains.clone();
        domains[x] = vec![rest[x].remove(0)];
        self.dead_ends(domains, singleton) + self.dead_ends(rest, singleton)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_level_finds_what_brute_force_finds(problem in problems(any_rule(), 0..10)) {
        let expected = problem.brute_force();
        for level in WEAK_TO_STRONG {
            prop_assert_eq!(&problem.search(level, VariableChoice::InputOrder, usize::MAX).0, &expected, "{}", level);
            for order in [VariableChoice::SmallestDomain, VariableChoice::DomWdeg] {
                let (mut found, effort) = problem.search(level, order, usize::MAX);
                found.sort();
                prop_assert_eq!(&found, &expected, "{} with {:?}", level, order);
                // At every level the tree is binary, and each leaf is a failure or a solution.
                prop_assert_eq!(effort.failures + effort.solutions, effort.guesses + 1);
            }
        }
    }

    #[test]
    fn under_a_static_order_a_stronger_level_never_visits_more(problem in problems(any_rule(), 4..14)) {
        for wanted in [1, usize::MAX] {
            let efforts = WEAK_TO_STRONG.map(|level| problem.search(level, VariableChoice::InputOrder, wanted).1);
            for pair in efforts.windows(2) {
                prop_assert!(pair[1].nodes <= pair[0].nodes, "{:?}", efforts);
                prop_assert!(pair[1].failures <= pair[0].failures, "{:?}", efforts);
            }
        }
    }

    #[test]
    fn mac_and_probing_fail_exactly_where_the_textbook_does(problem in problems(relation(), 8..24)) {
        for (level, singleton) in [(Inference::Mac, false), (Inference::Probing, true)] {
            let effort = problem.search(level, VariableChoice::InputOrder, usize::MAX).1;
            prop_assert_eq!(effort.failures, problem.dead_ends(problem.domains.clone(), singleton), "{}", level);
        }
    }
}

fn count_queens(size: usize, level: Inference) -> Statistics {
    let mut model = Model::new();
    let queens = model.int_vars(size, 1..=size as i64);
    for slope in [0, 1, -1] {
        model.post(AllDifferent::new((0..).zip(&queens).map(|(row, &queen)| queen + slope * row)));
    }
    let mut solver = Solver::new(&model, &Search::new().inference(level).branch(Branch::on(queens))).unwrap();
    solver.count().exact().unwrap();
    solver.statistics()
}

#[test]
fn every_level_counts_the_queens_of_oeis_a000170() {
    for level in WEAK_TO_STRONG {
        let counts: Vec<_> = (1..=8).map(|size| count_queens(size, level).solutions).collect();
        assert_eq!(counts, [1, 0, 0, 2, 10, 4, 40, 92], "{level}");
    }
}

/// Knuth: on eight queens, plain backtracking tries 15,720 placements, and 2,056 are consistent.
#[test]
fn backtracking_matches_knuths_figures() {
    let effort = count_queens(8, Inference::Backtrack);
    // Trying a row's eight columns takes seven guesses, as the last has no alternative.
    assert_eq!(effort.guesses, 15_720 / 8 * 7);
    assert_eq!(effort.nodes, 2 * effort.guesses);
    assert_eq!(effort.failures, 15_720 - 2_056);
}

/// The wipe-outs of the textbook's forward checking, given the free columns of the rows to come.
fn wipe_outs(free: &[u32]) -> u64 {
    let Some((row, later)) = free.split_first() else { return 0 };
    let place = |queen: u32| {
        let left = (1..).zip(later).map(|(gap, row)| row & !(queen | queen << gap | queen >> gap));
        let left: Vec<_> = left.collect();
        if left.contains(&0) { 1 } else { wipe_outs(&left) }
    };
    (0..u32::BITS).map(|column| 1 << column).filter(|queen| row & queen != 0).map(place).sum()
}

#[test]
fn forward_checking_fails_exactly_where_the_textbook_does() {
    for size in 2..=9 {
        let expected = wipe_outs(&vec![(1 << size) - 1; size]);
        assert_eq!(count_queens(size, Inference::ForwardChecking).failures, expected, "{size} queens");
    }
}

#[test]
fn only_probing_sees_that_three_pigeons_need_three_holes() {
    let rules = [(0, 1), (0, 2), (1, 2)].map(|(x, y)| Rule::Differ(x, y, 0)).into();
    let pigeons = Problem { domains: vec![vec![0, 1]; 3], rules };
    let guesses = WEAK_TO_STRONG.map(|level| pigeons.search(level, VariableChoice::InputOrder, 1).1.guesses);
    assert_eq!(guesses, [5, 1, 1, 0]);
}
