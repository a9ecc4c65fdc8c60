//! Pieces of text that remember where they came from.

pub(super) use crate::prose::quoted;

/// A cell, or a run of cells, at a byte offset into its record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl<'a> Token<'a> {
    pub(super) fn whole(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The token for `part`, which is a slice of this one's text.
    pub(super) fn part(self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// From the start of one part to the end of another.
    pub(super) fn span(self, first: Self, last: Self) -> Self {
        self.part(&self.text[first.offset - self.offset..last.offset - self.offset + last.text.len()])
    }

    /// From the start of a part to the end.
    pub(super) fn rest_from(self, first: Self) -> Self {
        self.part(&self.text[first.offset - self.offset..])
    }

    pub(super) fn trim(self, outer: impl Fn(char) -> bool) -> Self {
        self.part(self.text.trim_matches(outer))
    }

    /// The pieces between separators, empty ones included.
    pub(super) fn fields(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.text.split(separator).map(move |part| self.part(part))
    }

    /// The pieces between runs of separators.
    pub(super) fn words(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        self.fields(separator).filter(|word| !word.text.is_empty())
    }

    pub(super) fn characters(self) -> impl Iterator<Item = Self> {
        self.text.split_inclusive(|_| true).map(move |part| self.part(part))
    }

    pub(super) fn width(self) -> usize {
        self.text.chars().count()
    }
}

/// A mark for an empty cell, unless the alphabet uses it as a digit.
pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '-' | '*' | '+' | 'x' | 'X' | '?' | '·' | '•' | '□' | '–')
}

/// A digit or a blank of a grid up to 9×9.
pub(super) fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// White space, and the invisible characters that editors and web pages leave behind.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{1A}' | '\0')
}

/// A vertical border.
pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// What may stand around a link or an id in prose, or in a table.
pub(super) fn ends_word(symbol: char) -> bool {
    is_space(symbol) || is_quote(symbol) || matches!(symbol, ',' | ';' | '<' | '>' | '(' | ')')
}

/// Anything that stands between cells.
pub(super) fn is_separator(symbol: char) -> bool {
    is_space(symbol)
        || is_bar(symbol)
        || is_quote(symbol)
        || matches!(symbol, ',' | ';' | ':' | '/' | '[' | ']' | '{' | '}' | '(' | ')')
}

/// A number with its noun: `1 cell`, `80 cells`.
pub(super) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
