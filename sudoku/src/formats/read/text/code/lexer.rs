//! Cuts a line of any language into brackets, cells and other words, and drops its comments.

use crate::formats::read::tokens::{Token, is_space};

/// What languages write for nothing, in lower case. `-1` is a convention.
const NOTHING: [&str; 22] = [
    "none",
    "null",
    "nil",
    "nullptr",
    "undefined",
    "nothing",
    "missing",
    "na",
    "na_integer_",
    "nan",
    "false",
    "#f",
    "empty",
    "blank",
    "<>",
    "~",
    "-1",
    "_",
    "__",
    ".",
    "?",
    "*",
];
/// Words among a list's items that are none of them.
const SYNTAX: [&str; 7] = ["Some", "Just", "list", "vector", "quote", "new", "/"];

#[derive(Clone, Copy)]
pub(super) enum Lexeme<'a> {
    Open(char),
    Close,
    Comma,
    /// A number, a letter, or `.` for a blank.
    Cell(&'a str),
    /// A longer string, without its quotes.
    Text(&'a str),
    Word(&'a str),
}

/// Each lexeme with its offset.
pub(super) fn lexemes(line: &str) -> impl Iterator<Item = (usize, Lexeme<'_>)> {
    let (whole, mut rest) = (Token::whole(line), line);
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|symbol| is_space(symbol) || "|&\\".contains(symbol));
            if rest.is_empty() || is_comment(rest) {
                return None;
            }
            let offset = whole.part(rest).offset;
            let (lexeme, length) = first(rest);
            rest = &rest[length..];
            match lexeme {
                Some(Lexeme::Text(text)) => return Some((offset + 1, Lexeme::Text(text))),
                Some(lexeme) => return Some((offset, lexeme)),
                None => {}
            }
        }
    })
}

/// Whether the rest of a line is a comment, or MATLAB's sign that the line goes on.
fn is_comment(rest: &str) -> bool {
    let after = |marks: &[char]| rest.strip_prefix(marks);
    let is_code = |rest: &str| {
        rest.starts_with(['(', '[', '{'])
            || ["2A", "2a", "f ", "f)", "w(", "w["].iter().any(|code| rest.starts_with(code))
    };
    // Outside Lisp, a semicolon ends a row or a statement.
    let is_prose = |rest: &str| {
        let is_word = |word: &str| word.chars().all(char::is_alphabetic) && cell(word).is_none();
        let is_remark =
            || rest.split_whitespace().next().is_none_or(is_word) && !rest.contains([')', ']', '}', '[']);
        rest.starts_with(';') || rest.len() < 200 && is_remark()
    };
    ["//", "-- ", "! ", "$ "].iter().any(|mark| rest.starts_with(mark))
        || after(&['#', '%']).is_some_and(|rest| !is_code(rest))
        || after(&[';']).is_some_and(is_prose)
        || rest.strip_prefix("...").is_some_and(|rest| rest.trim().is_empty())
}

/// The lexeme that opens `rest`, unless it is to be passed over, and its length.
fn first(rest: &str) -> (Option<Lexeme<'_>>, usize) {
    if let Some((_, end)) =
        [("/*", "*/"), ("(* ", "*)")].into_iter().find(|(start, _)| rest.starts_with(start))
    {
        return (None, rest.find(end).map_or(rest.len(), |at| at + 2));
    }
    match rest.as_bytes() {
        [bracket @ (b'(' | b'[' | b'{'), ..] => (Some(Lexeme::Open(char::from(*bracket))), 1),
        [b')' | b']' | b'}', ..] => (Some(Lexeme::Close), 1),
        [b',', ..] => (Some(Lexeme::Comma), 1),
        [b';', ..] | [b'\'' | b'`', b'(' | b'[' | b'#', ..] => (None, 1),
        [quote @ (b'"' | b'\'' | b'`'), ..] => match rest[1..].split_once(char::from(*quote)) {
            Some((text, _)) => {
                let short = Some(text.trim()).filter(|short| short.len() <= 2 && text.len() <= 2);
                let cell = short.and_then(|short| if short.is_empty() { Some(".") } else { cell(short) });
                (Some(cell.map_or(Lexeme::Text(text), Lexeme::Cell)), text.len() + 2)
            }
            None => (Some(Lexeme::Word(&rest[..1])), 1),
        },
        _ => {
            let ends = |symbol| is_space(symbol) || "()[]{},;|&\\\"'`".contains(symbol);
            let (word, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
            // A name before a bracket makes the list, as do `c(`, `vec![` and `int[]{`.
            let is_syntax = after.starts_with(['(', '[', '{'])
                && !word.starts_with(|first: char| first.is_ascii_digit())
                || SYNTAX.contains(&word);
            let lexeme = cell(word.trim_end_matches('/')).map_or(Lexeme::Word(word), Lexeme::Cell);
            ((!is_syntax).then_some(lexeme), word.len())
        }
    }
}

/// The cell that a word stands for.
pub(super) fn cell(word: &str) -> Option<&str> {
    let (number, suffix) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let types = ["", ".", ".0", ".0f", "f", "L", "u", "U", "u8", "u32", "i8", "i32", "usize"];
    let name = word.rsplit(['.', ':']).next().filter(|name| name.len() > 1).unwrap_or(word);
    if (1..=2).contains(&number.len()) && types.contains(&suffix.trim_start_matches('_')) {
        Some(number)
    } else if NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(name)) || word == "-" {
        Some(".")
    } else {
        Some(word).filter(|word| matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic()))
    }
}
