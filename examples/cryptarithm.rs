//! Replaces each letter of a sum of words by a different digit, so that the sum is right.
//!
//! `cargo run --release --example cryptarithm -- SEND+MORE=MONEY`

use std::collections::BTreeMap;

use arcwise::constraints::AllDifferent;
use arcwise::{LinearExpr, Model};
use arcwise_examples::Outcome;

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["SEND + MORE = MONEY"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let puzzle = args.join(" ").to_uppercase();
    let (left, right) = puzzle.split_once('=').ok_or("the puzzle needs an '='")?;
    let (left, right) = (words(left)?, words(right)?);

    let mut model = Model::new();
    let mut digits = BTreeMap::new();
    for letter in puzzle.chars().filter(|letter| letter.is_alphabetic()) {
        digits.entry(letter).or_insert_with(|| model.int_var(0..=9));
    }
    model.post(AllDifferent::new(digits.values().copied()));
    for word in left.iter().chain(&right).filter(|word| word.len() > 1) {
        model.post(digits[&word[0]].is_not(0));
    }
    let value =
        |word: &Vec<char>| word.iter().fold(LinearExpr::from(0), |value, letter| 10 * value + digits[letter]);
    model.post(LinearExpr::sum(left.iter().map(value)).eq(LinearExpr::sum(right.iter().map(value))));

    let Some(solution) = model.solver()?.solve()? else { return Ok("no solution".into()) };
    let show = |symbol: char| digits.get(&symbol).map_or(symbol.into(), |&digit| solution[digit].to_string());
    Ok(format!("{puzzle}\n{}", puzzle.chars().map(show).collect::<String>()))
}

fn words(sum: &str) -> Outcome<Vec<Vec<char>>> {
    let letters = |word: &str| match word.chars().collect::<Vec<_>>() {
        letters if (1..=17).contains(&letters.len()) && word.chars().all(char::is_alphabetic) => Ok(letters),
        _ => Err(format!("'{word}' is not a word of 1 to 17 letters").into()),
    };
    sum.split('+').map(str::trim).map(letters).collect()
}
