//! Small random models with every kind of statement that a tactic reads.

use arcwise::constraints::*;
use arcwise::{Atom, IntVar, LinearExpr, Model, Random, Search, Solver, Tactic};

use super::{ALL, check_minimum};

const VARS: usize = 5;

type Rule = Box<dyn Fn(&[i64]) -> bool>;
type Function = Box<dyn Fn(&[i64]) -> i64>;

/// A model beside the same thing as plain functions of its first variables.
struct Case {
    random: Random,
    model: Model,
    domains: Vec<Vec<i64>>,
    /// Each variable, defined ones too.
    terms: Vec<(IntVar, std::rc::Rc<Function>)>,
    rules: Vec<Rule>,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (domains, terms, rules) = Default::default();
        let mut case = Self { random: Random::new(seed), model: Model::new(), domains, terms, rules };
        for place in 0..VARS {
            let values = match case.draw(0, 9) {
                0 => vec![0, 1],
                1 => vec![-2, 0, 1, 3, 700],
                2 if place == 0 => (-3..13).collect(),
                _ => (0..case.draw(4, 6)).collect(),
            };
            let var = case.model.int_var(&values);
            case.define(var, move |x| x[place]);
            case.domains.push(values);
        }
        (0..case.draw(1, 6)).for_each(|_| case.add_function());
        (0..case.draw(1, 5)).for_each(|_| case.add_rule());
        case
    }

    fn draw(&mut self, from: i64, to: i64) -> i64 {
        from + self.random.below((to - from) as u64) as i64
    }

    fn define(&mut self, var: IntVar, function: impl Fn(&[i64]) -> i64 + 'static) {
        self.terms.push((var, std::rc::Rc::new(Box::new(function))));
    }

    /// Some variables or views, and their values.
    fn some(&mut self, count: usize) -> (Vec<IntVar>, impl Fn(&[i64]) -> Vec<i64> + use<>) {
        let mut view = || {
            let place = self.draw(0, self.terms.len() as i64) as usize;
            (self.terms[place].clone(), self.draw(0, 6) == 0)
        };
        let views: Vec<_> = (0..count).map(|_| view()).collect();
        let vars = views.iter().map(|&((var, _), flipped)| if flipped { 3 - var } else { var }).collect();
        (vars, move |x: &[i64]| {
            views.iter().map(|((_, of), flipped)| if *flipped { 3 - of(x) } else { of(x) }).collect()
        })
    }

    fn sum(&mut self, count: usize) -> (LinearExpr, impl Fn(&[i64]) -> i64 + use<>) {
        let ((vars, values), size) = (self.some(count), [3, 10, 1000][self.draw(0, 3) as usize]);
        let weights: Vec<_> = (0..count).map(|_| self.draw(-size, size + 1)).collect();
        let sum = LinearExpr::weighted(weights.clone(), vars);
        (sum, move |x: &[i64]| values(x).iter().zip(&weights).map(|(value, weight)| value * weight).sum())
    }

    fn atom(&mut self) -> (Atom, impl Fn(&[i64]) -> bool + use<>) {
        let ((vars, values), value, kind) = (self.some(1), self.draw(0, 4), self.draw(0, 4) as usize);
        let atom = [IntVar::is, IntVar::is_not, IntVar::at_least, IntVar::at_most][kind](vars[0], value);
        (atom, move |x: &[i64]| [i64::eq, i64::ne, i64::ge, i64::le][kind](&values(x)[0], &value))
    }

    fn add_function(&mut self) {
        let ((v, of), result) = (self.some(4), self.model.int_var(-(1 << 30)..=1 << 30));
        let (index, place) = (self.terms[1].0, |x: &[i64]| x[1].clamp(0, 2) as usize);
        let function: Function = match self.draw(0, 9) {
            kind @ 0..=2 => {
                self.rules.push(Box::new(|x| (0..3).contains(&x[1])));
                let prices = [(); 3].map(|()| self.draw(-9, 30));
                self.model.post(if kind == 0 {
                    Element::new(index, &v[..3], result)
                } else {
                    Element::new(index, prices, result)
                });
                Box::new(move |x| if kind == 0 { of(x)[place(x)] } else { prices[place(x)] })
            }
            3 => {
                self.model.post(Maximum::new(&v[..2], result));
                Box::new(move |x| of(x)[0].max(of(x)[1]))
            }
            4 => {
                self.model.post(Absolute::new(v[0] - v[1], result));
                Box::new(move |x| (of(x)[0] - of(x)[1]).abs())
            }
            5 => {
                self.model.post(Product::new(self.terms[2].0 - 1, self.terms[3].0, result));
                Box::new(|x| (x[2] - 1) * x[3])
            }
            6 => {
                self.model.post(Occurrences::new(&v, 1, result));
                Box::new(move |x| of(x).iter().filter(|&&value| value == 1).count() as i64)
            }
            7 => {
                let ((atom, holds), flag) = (self.atom(), self.model.bool_var());
                self.model.post(Parity::even([atom, flag.into()]));
                self.model.post(result.eq(flag));
                Box::new(move |x| holds(x).into())
            }
            _ => {
                let (sum, value) = self.sum(2);
                let flag = self.model.reify(sum.le(2));
                self.model.post(result.eq(flag));
                Box::new(move |x| (value(x) <= 2).into())
            }
        };
        self.define(result, function);
    }

    fn add_rule(&mut self) {
        let (first, (v, of)) = (Vec::from_iter(self.terms[1..VARS].iter().map(|term| term.0)), self.some(3));
        let is_distinct = |x: &[i64]| (0..x.len()).all(|place| !x[..place].contains(&x[place]));
        let rule: Rule = match self.draw(0, 11) {
            0..=2 => {
                let ((sum, value), most) = (self.sum(4), self.draw(-3, 12));
                self.model.post(sum.le(most));
                Box::new(move |x| value(x) <= most)
            }
            kind @ (3 | 4) => {
                let ((sum, value), (atom, holds)) = (self.sum(2), self.atom());
                self.model.post(When::new([atom], if kind == 3 { sum.le(0) } else { sum.eq(0) }));
                Box::new(move |x| !holds(x) || value(x) == 0 || kind == 3 && value(x) < 0)
            }
            5 => {
                let ((a, a_holds), (b, b_holds)) = (self.atom(), self.atom());
                self.model.post(Clause::new([a, b]));
                Box::new(move |x| a_holds(x) || b_holds(x))
            }
            6 => {
                self.model.post(AllDifferent::new(&first));
                Box::new(move |x| is_distinct(&x[1..]))
            }
            7 => {
                let rows = Vec::from_iter((0..25).map(|_| [(); 3].map(|()| self.draw(0, 4))));
                self.model.post(Table::new(&v, &rows));
                Box::new(move |x| rows.iter().any(|row| *row == of(x)[..]))
            }
            8 => {
                self.model.post(Circuit::new(&first).optional());
                let walk = |x: &[i64], from: i64| {
                    (0..4)
                        .scan(from, |at, _| Some(std::mem::replace(at, x[1 + *at as usize])))
                        .collect::<Vec<_>>()
                };
                Box::new(move |x| {
                    let visited = || (0..4).filter(|&node| x[1 + node as usize] != node);
                    let is_permutation =
                        is_distinct(&x[1..]) && x[1..].iter().all(|next| (0..4).contains(next));
                    is_permutation && visited().all(|a| visited().all(|b| walk(x, a).contains(&b)))
                })
            }
            9 => {
                self.model
                    .post(Disjunctive::new(self.terms[..VARS].iter().map(|term| term.0), [2, 1, 1, 0, 1]));
                Box::new(move |x| is_distinct(&[x[0], x[0] + 1, x[1], x[2], x[4]]))
            }
            _ => {
                let loads = self.model.int_vars(3, 0..=6);
                self.model.post(BinPacking::new(&first, [2, 3, 4, 3], loads));
                let load = |x: &[i64], bin| {
                    x[1..]
                        .iter()
                        .zip([2, 3, 4, 3])
                        .filter(|item| *item.0 == bin)
                        .map(|item| item.1)
                        .sum::<i64>()
                };
                Box::new(move |x| {
                    x[1..].iter().all(|bin| (0..3).contains(bin)) && (0..3).all(|bin| load(x, bin) <= 6)
                })
            }
        };
        self.rules.push(rule);
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        let extend = |rows: Vec<Vec<i64>>, values: &Vec<i64>| {
            rows.iter()
                .flat_map(|row| values.iter().map(move |&value| [row, &[value][..]].concat()))
                .collect()
        };
        let mut rows = self.domains.iter().fold(vec![Vec::new()], extend);
        rows.retain(|x| self.rules.iter().all(|rule| rule(x)));
        rows
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..400 * std::env::var("ARCWISE_CASES").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn each_tactic_ends_at_the_optimum_and_never_claims_too_much() {
    let mut finds = [0; ALL.len()];
    for seed in seeds() {
        let mut case = Case::new(seed);
        let (cost, value) = case.sum(1 + seed as usize % 6);
        case.model.minimize(cost);
        let least = case.solutions().iter().map(|x| value(x)).min();
        for (tactic, finds) in ALL.into_iter().zip(&mut finds) {
            let search = Search::new().tactics([tactic]).presolve(seed % 4 > 0);
            let updates = check_minimum(&case.model, search, least, (seed, tactic));
            *finds += usize::from(updates.iter().any(|update| update.is_solution && update.tactic == tactic));
        }
        check_minimum(&case.model, Search::new().tactics(ALL).threads(3), least, seed);
    }
    assert!(finds.iter().all(|&finds| finds > 80), "{finds:?}");
}

#[test]
fn later_objectives_and_assumptions_are_heeded() {
    for seed in seeds() {
        let mut case = Case::new(seed);
        let ((first, first_value), (second, second_value), (atom, holds)) =
            (case.sum(1), case.sum(4), case.atom());
        case.model.maximize(first);
        case.model.then_minimize(second);
        let best =
            case.solutions().iter().filter(|x| holds(x)).map(|x| (-first_value(x), second_value(x))).min();
        let tactic = ALL[seed as usize % ALL.len()];
        let search = Search::new().tactics([tactic]).threads(1 + seed as usize % 2);
        let mut solver = Solver::new(&case.model, &search).unwrap();
        solver.assume([atom]).unwrap();
        let found = solver.solve().unwrap().map(|best| best.objectives());
        assert_eq!(found, best.map(|(first, second)| vec![-first, second]), "{seed} {tactic}");
    }
}

#[test]
fn one_solution_is_found_just_where_there_is_one() {
    for (seed, tactic) in seeds().flat_map(|seed| [(seed, Tactic::Relaxation), (seed, Tactic::LocalSearch)]) {
        let case = Case::new(seed);
        let found = Solver::new(&case.model, &Search::new().tactics([tactic])).unwrap().solve().unwrap();
        let (found, solutions) =
            (found.map(|found| found.values(case.terms[..VARS].iter().map(|term| term.0))), case.solutions());
        assert!(found.map_or(solutions.is_empty(), |found| solutions.contains(&found)), "{seed} {tactic}");
    }
}
