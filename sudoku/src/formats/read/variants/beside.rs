//! What a table's row or a JSON object holds beside its puzzle.

use super::jigsaw;
use crate::formats::read::ReadOptions;
use crate::formats::read::cells::from_text;
use crate::formats::read::names::{holds_rules, is_solution};
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::{Token, quoted};

/// Reads `clues`, as a jigsaw if one of the named `fields` maps its regions.
pub(in crate::formats::read) fn from_fields<'a>(
    clues: Token<'_>,
    fields: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    options: &ReadOptions,
) -> Result<Parsed, Fault> {
    let is_map = |&(name, text): &(&str, &str)| {
        text.len() == clues.text.len()
            && text != clues.text
            && !is_solution(name)
            && jigsaw::is_map(clues, text)
    };
    let mut parsed = match fields.clone().find(is_map) {
        Some((_, text)) => jigsaw::read(clues, Token { text, offset: clues.offset }, options)?,
        None => from_text(clues, options)?,
    };
    parsed.warning = unread_rules(fields.filter(|field| !is_map(field))).or(parsed.warning);
    Ok(parsed)
}

/// A warning, if one of the named `fields` seems to add rules to the puzzle.
pub(in crate::formats::read) fn unread_rules<'a>(
    mut fields: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<String> {
    let is_empty = |text: &str| ["", "null", "false", "[]", "{}", "none"].contains(&text);
    let (name, _) = fields.find(|&(name, text)| holds_rules(name) && !is_empty(text))?;
    Some(format!("{} is not in a form that can be read, so its rules are not enforced", quoted(name)))
}
