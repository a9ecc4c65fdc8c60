//! The shortest ruler with N marks on which no two pairs of marks are the same distance apart.
//!
//! `cargo run --release --example golomb -- 8`

use arcwise::constraints::{AllDifferent, Strength};
use arcwise::{Branch, Model, Search, Solver};
use arcwise_examples::{Outcome, number};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["8"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let count = number(&args.join(" "), "the number of marks", 3..=11)?;

    let mut model = Model::new();
    let marks = model.int_vars(count as usize, 0..=count * count);
    model.post(marks[0].is(0));
    let mut distances = Vec::new();
    for (place, &mark) in marks.iter().enumerate() {
        for (gaps, &later) in (1..).zip(&marks[place + 1..]) {
            let distance = model.define(later - mark);
            // The gaps between them differ too, so they add up to at least 1 + 2 + 3 + …
            model.post(distance.at_least(gaps * (gaps + 1) / 2));
            distances.push(distance);
        }
    }
    // Of a ruler and its mirror image, take the one that starts with the shorter gap.
    model.post(distances[0].lt(distances[distances.len() - 1]));
    model.post(AllDifferent::new(distances).strength(Strength::Bounds));
    model.minimize(marks[marks.len() - 1]);

    let mut lines = Vec::new();
    for solution in Solver::new(&model, &Search::new().branch(Branch::on(&marks)))?.solutions() {
        let ruler = solution?.values(&marks);
        lines.push(format!("length {}: {ruler:?}", ruler[ruler.len() - 1]));
    }
    Ok(lines.join("\n") + " is optimal")
}
