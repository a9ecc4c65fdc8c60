//! A propagator and a brancher of your own, on this puzzle: put 1 to N in a row so that every
//! two neighbours add up to a square.
//!
//! `cargo run --release --example square_sums -- 15`

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{
    Atom, Brancher, Conflict, Domains, Event, IntVar, Model, Node, Propagator, Search, Setup, Solver, Status,
};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["15"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// Two numbers from 1 to 63 add up to a square.
#[derive(Clone)]
pub struct SquareSum(pub IntVar, pub IntVar);

/// The values of `var` that make a square with `value`, as the bits of a word.
fn partners(domains: &Domains, var: IntVar, value: i64) -> u64 {
    let partners = (2..=11).map(|root| root * root - value).filter(|partner| (1..64).contains(partner));
    partners.fold(0, |word, partner| word | 1 << partner) & domains.word(var, 0)
}

impl Propagator for SquareSum {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.0, Event::Domain);
        setup.watch(self.1, Event::Domain);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        for (var, other) in [(self.0, self.1), (self.1, self.0)] {
            let supported = domains.values(other).fold(0, |word, value| word | partners(domains, var, value));
            domains.intersect_word(var, 0, supported)?;
        }
        Ok(Status::Fixpoint)
    }
}

/// Fills the row from the left, first trying the number that leaves the fewest ways to go on.
#[derive(Clone)]
struct FewestWaysOn(Vec<IntVar>);

impl Brancher for FewestWaysOn {
    fn choose(&mut self, node: &mut Node) -> Option<Atom> {
        let place = self.0.iter().position(|&var| node.is_open(var))?;
        let ways_on =
            |&value: &i64| self.0.get(place + 1).map(|&next| partners(node, next, value).count_ones());
        Some(self.0[place].is(node.values(self.0[place]).min_by_key(ways_on)?))
    }
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let count = number(&args.join(" "), "the last number", 2..=63)?;

    let mut model = Model::new();
    let row = model.int_vars(count as usize, 1..=count);
    model.post(AllDifferent::new(&row).strength(Strength::Domain));
    for pair in row.windows(2) {
        model.post(SquareSum(pair[0], pair[1]));
    }

    let solution = Solver::new(&model, &Search::new().branch(FewestWaysOn(row.clone())))?.solve()?;
    Ok(solution.map_or("no solution".into(), |solution| table([solution.values(&row)])))
}
