//! The marks with which HoDoKu, and people on forums, show a step in a grid of candidates.
//!
//! A sign or a letter before a list marks the cell, and `-` a candidate that the step is about to remove.

use crate::formats::read::tokens::{Token, is_bar, is_space};

/// The row with spaces for its marks, if it is nine lists in three boxes and has any.
pub(super) fn erased(text: &str) -> Option<String> {
    let inner = text.trim_matches(is_space).strip_prefix(is_bar)?.strip_suffix(is_bar)?;
    let is_digit = |symbol: char| matches!(symbol, '1'..='9');
    let is_list = |word: &str| {
        let marked = word.strip_prefix(|mark: char| mark.is_ascii_alphabetic() || "*#@^".contains(mark));
        let list = marked.unwrap_or(word).trim_end_matches(['*', '#', '@', '^']);
        list.ends_with(is_digit) && list.chars().all(|symbol| is_digit(symbol) || symbol == '-')
    };
    let is_box = |part: &str| part.split_whitespace().count() == 3 && part.split_whitespace().all(is_list);
    if inner.split(is_bar).count() != 3 || !inner.split(is_bar).all(is_box) {
        return None;
    }
    let mut plain = text.to_owned();
    for word in Token::whole(text).words(|symbol| is_space(symbol) || is_bar(symbol)) {
        let digits: String = word.text.matches(is_digit).collect();
        plain.replace_range(
            word.offset..word.offset + word.text.len(),
            &format!("{digits:<0$}", word.text.len()),
        );
    }
    (plain != text).then_some(plain)
}
