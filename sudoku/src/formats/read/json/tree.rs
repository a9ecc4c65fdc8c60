//! A JSON value whose parts keep their offsets, which `serde_json` does not tell.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::formats::read::tokens::{Token, is_separator};

/// It is cut up once, so that asking about nested parts does not scan them again at each level.
pub(super) struct Value<'a> {
    /// All of its text.
    pub(super) token: Token<'a>,
    /// A list's items, or an object's names and values in turn.
    parts: Box<[Value<'a>]>,
}

pub(super) enum Kind<'v, 'a> {
    /// A number or a word. `null` is empty.
    Scalar(Token<'a>),
    /// A string, without its quotes.
    Text(Token<'a>),
    List(&'v [Value<'a>]),
    Object,
}

impl<'a> Value<'a> {
    /// The caller has bounded the nesting of `text`.
    pub(super) fn parse(text: &'a str) -> serde_json::Result<Self> {
        let valid = serde_json::from_str::<&RawValue>(text)?.get();
        Ok(Self::at_start(Token::whole(text).part(valid)))
    }

    /// A text that is no valid JSON, as a value without parts.
    pub(super) fn broken(text: &'a str) -> Self {
        Self { token: Token::whole(text), parts: Box::default() }
    }

    /// The value that opens `rest`, which is known to be valid.
    fn at_start(rest: Token<'a>) -> Self {
        let (bytes, mut parts, mut length) = (rest.text.as_bytes(), Vec::new(), 1);
        match bytes[0] {
            b'[' | b'{' => {
                while !matches!(bytes[length], b']' | b'}') {
                    if matches!(bytes[length], b',' | b':' | ..=b' ') {
                        length += 1;
                    } else {
                        let part = Self::at_start(rest.part(&rest.text[length..]));
                        length += part.token.text.len();
                        parts.push(part);
                    }
                }
                length += 1;
            }
            b'"' => {
                while bytes[length] != b'"' {
                    length += if bytes[length] == b'\\' { 2 } else { 1 };
                }
                length += 1;
            }
            _ => {
                length = bytes.iter().take_while(|byte| !matches!(byte, b',' | b']' | b'}' | ..=b' ')).count()
            }
        }
        Self { token: rest.part(&rest.text[..length]), parts: parts.into() }
    }

    pub(super) fn kind(&self) -> Kind<'_, 'a> {
        let (token, text) = (self.token, self.token.text);
        match text.as_bytes() {
            [b'"', .., b'"'] => Kind::Text(token.part(&text[1..text.len() - 1])),
            [b'[', ..] => Kind::List(&self.parts),
            [b'{', ..] => Kind::Object,
            b"null" => Kind::Scalar(token.part(&text[..0])),
            _ => Kind::Scalar(token.part(text.strip_suffix(".0").unwrap_or(text))),
        }
    }

    /// An object's members in order, repeated names included.
    pub(super) fn members(&self) -> impl Iterator<Item = (Cow<'a, str>, &Self)> + Clone {
        self.parts.as_chunks().0.iter().map(|[name, value]| (name.unescaped(), value))
    }

    /// What a string says.
    pub(super) fn unescaped(&self) -> Cow<'a, str> {
        match self.kind() {
            Kind::Text(text) if !text.text.contains('\\') => text.text.into(),
            _ => serde_json::from_str::<String>(self.token.text).unwrap_or_default().into(),
        }
    }

    pub(super) fn cell(&self) -> Option<Token<'a>> {
        match self.kind() {
            Kind::Text(text) if text.text.len() > 9 => None,
            Kind::Scalar(cell) | Kind::Text(cell) => Some(cell.trim(char::is_whitespace)),
            Kind::List(_) | Kind::Object => None,
        }
    }

    /// The cells of a list of cells, or of a string.
    pub(super) fn row(&self) -> Option<Vec<Token<'a>>> {
        let is_long_text = |item: &Self| item.token.text.starts_with('"') && item.token.text.len() > 5;
        match self.kind() {
            Kind::Scalar(cell) => Some(vec![cell]),
            Kind::Text(text) => Some(text.words(is_separator).flat_map(Token::characters).collect()),
            // Nine strings of nine are a grid's rows.
            Kind::List(items) if items.len() <= 9 && items.iter().any(is_long_text) => None,
            Kind::List(items) => items.iter().map(Self::cell).collect(),
            Kind::Object => None,
        }
    }
}
