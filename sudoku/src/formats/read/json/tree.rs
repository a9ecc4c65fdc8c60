//! A JSON value whose parts keep their offsets, which `serde_json` does not tell.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::read::source::MAX_DEPTH;
use crate::formats::read::tokens::{Token, is_separator};

/// It is cut up once, so that asking about nested parts does not scan them again at each level.
pub(super) struct Value<'a> {
    /// All of its text.
    pub(super) token: Token<'a>,
    /// A list's items, or an object's names and values in turn.
    parts: Vec<Value<'a>>,
}

pub(super) enum Kind<'v, 'a> {
    /// A number or a word. `null` is empty.
    Scalar(Token<'a>),
    /// A string, without its quotes.
    Text(Token<'a>),
    List(&'v [Value<'a>]),
    Object,
}

pub(super) enum Flaw {
    Invalid(serde_json::Error),
    /// The offset of the bracket that passes the limit.
    TooDeep(usize),
}

/// Cuts a list or an object into the values within it, whose own parts are yet to be found.
struct Parts<'a>(Token<'a>);

impl<'a> Visitor<'a> for Parts<'a> {
    type Value = Vec<Value<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            parts.push(Value::uncut(self.0.part(item.get())));
        }
        Ok(parts)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::with_capacity(8);
        while let Some((name, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            parts.extend([name, value].map(|part| Value::uncut(self.0.part(part.get()))));
        }
        Ok(parts)
    }
}

impl<'a> Value<'a> {
    /// `text` starts with the value, and not with white space.
    pub(super) fn parse(text: &'a str) -> Result<Self, Flaw> {
        let mut value = Self::uncut(Token::whole(text));
        if !text.starts_with(['[', '{']) {
            serde_json::from_str::<&RawValue>(text).map_err(Flaw::Invalid)?;
        }
        value.cut(0)?;
        Ok(value)
    }

    /// A text as a value without parts, be it valid or not.
    pub(super) fn uncut(token: Token<'a>) -> Self {
        Self { token, parts: Vec::new() }
    }

    fn cut(&mut self, depth: usize) -> Result<(), Flaw> {
        if !matches!(self.token.text.as_bytes(), [b'[' | b'{', ..]) {
            return Ok(());
        } else if depth == MAX_DEPTH {
            return Err(Flaw::TooDeep(self.token.offset));
        }
        let mut json = serde_json::Deserializer::from_str(self.token.text);
        self.parts = json.deserialize_any(Parts(self.token)).map_err(Flaw::Invalid)?;
        self.parts.iter_mut().try_for_each(|part| part.cut(depth + 1))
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

    pub(super) fn member(&self, name: &str) -> Option<&Self> {
        self.members().find(|(own, _)| own == name).map(|(_, value)| value)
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
