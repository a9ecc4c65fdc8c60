//! A step's sentences. The technique gives the reasoning, and the conclusion is added here.

use super::{Premise, Proof, Words};
use crate::grid::{Cell, Digit, DigitSet};
use crate::prose::list;

impl Proof {
    /// The reasoning, without the last full stop.
    pub(crate) fn told(&self, words: &Words) -> String {
        self.reasoning().map_or_else(|| premises(self, words), str::to_owned)
    }
}

/// The reasoning of a technique that has no words of its own.
fn premises(proof: &Proof, words: &Words) -> String {
    let sentence = |premise: &Premise| match *premise {
        Premise::Cell { cell, digits } => format!("{cell} can only be {}", words.any_digit(digits)),
        Premise::House { house, digits, places } => {
            let (digits, places) = (words.digits(digits), words.places(house, places));
            format!("The only places for {digits} in {} are {places}", words.house(house))
        }
    };
    proof.premises().iter().map(sentence).collect::<Vec<_>>().join(". ")
}

/// The eliminations are in reading order.
pub(crate) fn conclusion(
    placement: Option<(Cell, Digit)>,
    eliminations: &[(Cell, Digit)],
    words: &Words,
) -> String {
    if let Some((cell, digit)) = placement {
        return format!("{cell} is {}", words.digit(digit));
    }
    let mut losers: Vec<(DigitSet, Vec<Cell>)> = Vec::new();
    for same_cell in eliminations.chunk_by(|a, b| a.0 == b.0) {
        let (cell, lost) = (same_cell[0].0, same_cell.iter().map(|&(_, digit)| digit).collect());
        match losers.iter_mut().find(|(digits, _)| *digits == lost) {
            Some((_, cells)) => cells.push(cell),
            None => losers.push((lost, vec![cell])),
        }
    }
    let clause = |(digits, cells)| format!("{} cannot be {}", words.cells(cells), words.any_digit(digits));
    let clauses: Vec<_> = losers.into_iter().map(clause).collect();
    if clauses.len() > 1 && clauses.iter().any(|clause| clause.contains(" and ") || clause.contains(" or ")) {
        clauses.join("; ")
    } else {
        list(clauses, "and")
    }
}

/// `finned-x-wing` as `Finned X-wing`.
pub(crate) fn title(rule: &str) -> String {
    let mut title = String::new();
    for word in rule.split('-') {
        let (is_initials, is_joined) = match word {
            "x" | "xy" | "xyz" | "w" | "als" => (true, true),
            "aic" | "bug" | "xz" | "xv" => (true, false),
            _ => (false, word == "two"),
        };
        let capitals = if is_initials { usize::MAX } else { usize::from(title.is_empty() || word == "coq") };
        title.extend(word.chars().take(capitals).flat_map(char::to_uppercase));
        title.extend(word.chars().skip(capitals));
        title.push(if is_joined { '-' } else { ' ' });
    }
    title.pop();
    title
}
