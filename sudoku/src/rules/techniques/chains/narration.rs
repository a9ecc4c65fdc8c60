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

/// A supposition, and what follows from it in turn.
pub(super) struct Case {
    pub supposition: String,
    pub inferences: Vec<String>,
    /// Whether each inference is a clause, and not an argument of its own.
    pub is_plain: bool,
}

/// An argument of more inferences than this is a list.
const MOST_IN_A_SENTENCE: usize = 3;

/// The cases between an opening and a lesson, without the last full stop.
pub(super) fn tell(opening: Option<String>, cases: &[Case], lesson: Option<&str>) -> String {
    let inferences: usize = cases.iter().map(|case| case.inferences.len()).sum();
    let is_list = inferences > MOST_IN_A_SENTENCE || cases.iter().any(|case| !case.is_plain);
    let case = |Case { supposition, inferences, .. }: &Case| match &inferences[..] {
        [] => format!("One case is that {supposition}"),
        _ if is_list => {
            let item =
                |(number, text): (usize, &String)| format!("\n{number:3}. {}", text.replace('\n', "\n     "));
            format!("If {supposition}:{}", (1..).zip(inferences).map(item).collect::<Vec<_>>().join("."))
        }
        _ => format!("If {supposition}, then {}", inferences.join(", then ")),
    };
    let lesson = lesson.or(is_list.then_some("Each case comes to the same")).map(String::from);
    let parts: Vec<_> = opening.into_iter().chain(cases.iter().map(case)).chain(lesson).collect();
    parts.join(if is_list { ".\n" } else { ". " })
}
