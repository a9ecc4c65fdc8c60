//! The words that all chains share.

use super::graph::{Choice, Graph};
use crate::rules::{Statement, Words};

/// `r1c2 is 5`, or `r1c2 is not 5`.
pub(super) fn claim(statement: Statement, words: &Words) -> String {
    format!(
        "{} is {}{}",
        statement.cell,
        if statement.holds { "" } else { "not " },
        words.digit(statement.digit)
    )
}

/// Why the last member of a group is true.
pub(super) fn last_of(graph: &Graph<'_>, group: usize, words: &Words) -> String {
    match graph.groups[group].choice {
        Choice::Cell(_) => "(last candidate)".to_owned(),
        Choice::Place(house, _) => format!("(last place in {})", words.house(house)),
    }
}

pub(super) fn statement(graph: &Graph<'_>, node: usize, holds: bool) -> Statement {
    let (cell, digit) = graph.nodes[node];
    Statement { cell, digit, holds }
}
