//! Splitting the text into tokens, one at a time.

use std::fmt;

use crate::error::{Note, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Never `i64::MIN`, so that it can be negated. `infinity` is `i64::MAX`.
    Integer(i64),
    Float(f64),
    Text,
    /// One of `:;,=()[]{}`.
    Mark(u8),
    DoubleColon,
    DoubleDot,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Name(name) => write!(f, "`{name:.80}`"),
            Self::Integer(value) => write!(f, "`{value}`"),
            Self::Float(_) => f.write_str("a float"),
            Self::Text => f.write_str("a string"),
            Self::Mark(mark) => write!(f, "`{}`", char::from(mark)),
            Self::DoubleColon => f.write_str("`::`"),
            Self::DoubleDot => f.write_str("`..`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub(super) struct Lexer<'a> {
    source: &'a str,
    /// The token to be read next, and its place.
    pub token: Token<'a>,
    pub at: usize,
    /// Where the token ends.
    end: usize,
}

fn continues_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let end = source.len() - source.trim_start_matches('\u{feff}').len();
        let mut lexer = Self { source, token: Token::End, at: end, end };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Passes the next token if it is `token`.
    #[inline]
    pub fn accept(&mut self, token: Token<'_>) -> Result<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    #[inline]
    pub fn expect(&mut self, token: Token<'_>) -> Result<()> {
        if self.accept(token)? { Ok(()) } else { Err(self.unexpected(token)) }
    }

    pub fn name(&mut self) -> Result<&'a str> {
        let Token::Name(name) = self.token else { return Err(self.unexpected("a name")) };
        self.advance()?;
        Ok(name)
    }

    pub fn integer(&mut self) -> Result<i64> {
        let Token::Integer(value) = self.token else { return Err(self.unexpected("an integer")) };
        self.advance()?;
        Ok(value)
    }

    /// Whether a list that ends with `closer` has another item. `first` says that it has had none.
    #[inline]
    pub fn has_item(&mut self, closer: u8, first: bool) -> Result<bool> {
        if !first && !self.accept(Token::Mark(b','))? && self.token != Token::Mark(closer) {
            return Err(self.unexpected(format_args!("`,` or `{}`", char::from(closer))));
        }
        Ok(!self.accept(Token::Mark(closer))?)
    }

    /// Passes a parenthesis and all that it holds, however deeply nested.
    pub fn skip_parentheses(&mut self) -> Result<()> {
        self.expect(Token::Mark(b'('))?;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.token {
                Token::Mark(b'(') => depth += 1,
                Token::Mark(b')') => depth -= 1,
                Token::Mark(b';') | Token::End => return Err(self.unexpected("`)`")),
                _ => {}
            }
            self.advance()?;
        }
        Ok(())
    }

    #[cold]
    pub fn unexpected(&self, wanted: impl fmt::Display) -> Note {
        Note::new(self.at, format!("expected {wanted}, found {}", self.token))
    }

    pub fn advance(&mut self) -> Result<()> {
        self.skip_blanks()?;
        self.at = self.end;
        let Some(byte) = self.byte(0) else {
            self.token = Token::End;
            return Ok(());
        };
        self.token = match byte {
            b':' if self.byte(1) == Some(b':') => self.take(2, Token::DoubleColon),
            b'.' if self.byte(1) == Some(b'.') => self.take(2, Token::DoubleDot),
            b':' | b';' | b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' => {
                self.take(1, Token::Mark(byte))
            }
            b'0'..=b'9' | b'-' | b'+' => self.number()?,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => match self.take_while(continues_name) {
                "infinity" => Token::Integer(i64::MAX),
                name => Token::Name(name),
            },
            b'"' => self.text()?,
            _ => {
                let character = self.source[self.at..].chars().next().unwrap_or_default();
                return Err(Note::new(self.at, format!("unexpected character {character:?}")));
            }
        };
        Ok(())
    }

    #[inline]
    fn byte(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.end + ahead).copied()
    }

    #[inline]
    fn take(&mut self, length: usize, token: Token<'a>) -> Token<'a> {
        self.end += length;
        token
    }

    #[inline]
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.source[self.end..];
        let length = rest.bytes().position(|byte| !wanted(byte)).unwrap_or(rest.len());
        self.end += length;
        &rest[..length]
    }

    #[inline]
    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            match self.byte(0) {
                Some(b' ' | b'\n' | b'\t' | b'\r') => self.end += 1,
                Some(b'%') => drop(self.take_while(|byte| byte != b'\n' && byte != b'\r')),
                Some(b'/') if self.byte(1) == Some(b'*') => {
                    let length = self.source[self.end + 2..].find("*/");
                    self.end +=
                        4 + length.ok_or_else(|| Note::new(self.end, "this comment is not closed"))?;
                }
                _ => return Ok(()),
            }
        }
    }

    fn text(&mut self) -> Result<Token<'a>> {
        self.end += 1;
        loop {
            match self.byte(0) {
                Some(b'"') => return Ok(self.take(1, Token::Text)),
                Some(b'\\') => self.end += 2,
                Some(b'\n') | None => return Err(Note::new(self.at, "this string is not closed")),
                Some(_) => self.end += 1,
            }
        }
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let sign = if self.byte(0) == Some(b'-') { -1 } else { 1 };
        self.end += usize::from(matches!(self.byte(0), Some(b'-' | b'+')));
        let word = self.take_while(continues_name);
        let (digits, radix) = match word.as_bytes() {
            [b'0', b'x', ..] => (&word[2..], 16),
            [b'0', b'o', ..] => (&word[2..], 8),
            b"infinity" => return Ok(Token::Integer(sign * i64::MAX)),
            _ => (word, 10),
        };
        let has_fraction =
            self.byte(0) == Some(b'.') && self.byte(1).is_some_and(|byte| byte.is_ascii_digit());
        match i64::from_str_radix(digits, radix) {
            Ok(magnitude) if !has_fraction => Ok(Token::Integer(sign * magnitude)),
            _ if !has_fraction && !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) => {
                Err(Note::beyond_range(self.at, "this integer"))
            }
            _ => self.float(has_fraction),
        }
    }

    /// Reads the rest of a number that is not an integer.
    fn float(&mut self, has_fraction: bool) -> Result<Token<'a>> {
        if has_fraction {
            self.end += 1;
            self.take_while(continues_name);
        }
        if self.source[..self.end].ends_with(['e', 'E']) && matches!(self.byte(0), Some(b'-' | b'+')) {
            self.end += 1;
            self.take_while(continues_name);
        }
        let text = &self.source[self.at..self.end];
        text.parse()
            .map(Token::Float)
            .map_err(|_| Note::new(self.at, format!("`{text:.80}` is not a number")))
    }
}
