//! How much inference pays when counting the ways to place n queens.
//!
//! `cargo run --release --example compare_queens [FOLDER]` prints a table, and writes a report,
//! its plots and every run to the folder.

mod reporting;

use std::error::Error;
use std::time::Duration;

use arcwise::compare::{Comparison, Goal};
use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{Branch, Inference, Limits, Model, Search, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let levels = [Inference::Backtrack, Inference::ForwardChecking, Inference::Mac, Inference::Probing];
    let mut comparison = Comparison::new(levels)
        .goal(Goal::Count)
        .limits(Limits::new().timeout(Duration::from_secs(10)))
        .title("Counting the placements of n queens")
        .note("Rows and columns in their order, with 10 s for each run.")
        .noun("size");

    for size in 4..=12 {
        let mut model = Model::new();
        let queens = model.int_vars(size, 1..=size as i64);
        for slope in [0, 1, -1] {
            let lines = (0..).zip(&queens).map(|(row, &queen)| queen + slope * row);
            // At this strength every level reasons on the same pairs of queens.
            model.post(AllDifferent::new(lines).strength(Strength::Value));
        }
        let search = Search::new().branch(Branch::on(queens));
        comparison.run(size, |&level| Solver::new(&model, &search.clone().inference(level)))?;
    }
    reporting::publish(&comparison)
}
