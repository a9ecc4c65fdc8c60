//! What the tests of the global constraints share.

use arcwise::testing::{Consistency, Harness};
use arcwise::{IntSet, Model};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

/// Seeded numbers, for the data of a constraint.
pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick(&mut self, values: &IntSet) -> i64 {
        values.iter().nth(self.below(values.len() as usize)).unwrap()
    }
}

/// A harness that asks for `consistency` and sharp explanations.
pub fn sharp<D: Into<IntSet>>(domains: impl IntoIterator<Item = D>, consistency: Consistency) -> Harness {
    Harness::new(domains).claims(consistency).claims_sharp_explanations()
}

pub fn solution_count(model: &Model) -> u64 {
    model.solver().unwrap().count().exact().unwrap()
}

/// The number of solutions, and of the guesses that it took to find them.
pub fn count_and_guesses(model: &Model) -> (u64, u64) {
    let mut solver = model.solver().unwrap();
    (solver.count().exact().unwrap(), solver.statistics().guesses)
}

pub fn error(model: &Model) -> String {
    model.check().unwrap_err().message().into()
}

pub fn occurs(x: &[i64], value: i64) -> i64 {
    x.iter().filter(|&&other| other == value).count() as i64
}
