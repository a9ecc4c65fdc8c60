//! What a table's row or a JSON object holds beside its puzzle.

use super::names::{holds_rules, is_solution};
use super::options::ReadOptions;
use super::record::{Fault, Parsed};
use super::strings::{self, jigsaw};
use super::tokens::{Token, quoted};
use crate::grid::{Puzzle, Solution};

/// Reads `clues`, as a jigsaw if one of the named `fields` maps its regions.
pub(super) fn from_fields<'a>(
    clues: Token<'_>,
    fields: impl Iterator<Item = (&'a str, &'a str)>,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    let is_map = |name: &str, text: &str| {
        text.len() == clues.text.len()
            && text != clues.text
            && !is_solution(name)
            && jigsaw::is_map(clues, text)
    };
    let (mut labels, mut warning) = (None, None);
    let mut stated = None;
    for (name, text) in fields {
        if labels.is_none() && is_map(name, text) {
            labels = Some(Token { text, offset: clues.offset });
        } else if text.len() == clues.text.len() && text != clues.text && is_solution(name) {
            stated = Some((name, text));
        } else if warning.is_none() {
            warning = unread_rules(name, text);
        }
    }
    let parsed = match labels {
        Some(labels) => jigsaw::from_parts(clues, labels, options)?,
        None => strings::read(clues, options)?,
    };
    let wrong = stated.filter(|&(_, text)| is_wrong(text, &parsed.puzzle, options));
    Ok(parsed.warning_of(
        warning.or(wrong.map(|(name, _)| format!("{} is no solution of this puzzle", quoted(name)))),
    ))
}

/// Whether a text is a grid, but no solution of `puzzle`.
fn is_wrong(text: &str, puzzle: &Puzzle, options: &ReadOptions) -> bool {
    let read = |options| strings::read(Token::whole(text), options);
    let grid = if puzzle.geometry().is_classic() {
        read(options)
    } else {
        read(&options.clone().alphabet(puzzle.alphabet().clone()))
    };
    grid.is_ok_and(|grid| Solution::verify(puzzle, grid.puzzle.values()).is_none())
}

/// A warning, if this field seems to add rules to the puzzle.
pub(super) fn unread_rules(name: &str, text: &str) -> Option<String> {
    let has_rules = holds_rules(name) && !["", "null", "false", "[]", "{}", "none"].contains(&text);
    has_rules
        .then(|| format!("{} is not in a form that can be read, so its rules are not enforced", quoted(name)))
}
