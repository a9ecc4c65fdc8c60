use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Digit, Geometry, GridError};

/// How digits are written: a symbol for each, or decimal numbers with spaces between.
///
/// It parses from `numbers`, or from the symbols in order, where `A-F` stands for a range.
/// A grid with fewer digits than there are symbols uses the first ones.
///
/// ```
/// use arcwise_sudoku::{Alphabet, Digit};
///
/// let hex: Alphabet = "0-9A-F".parse()?;
/// assert_eq!(hex.symbol(Digit::new(16).unwrap()).to_string(), "F");
/// # Ok::<(), arcwise_sudoku::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alphabet(Symbols);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Symbols {
    FromOne,
    FromZero,
    Letters,
    Numbers,
    Listed(Arc<[u8]>),
}

const ALPHANUMERIC: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Alphabet {
    /// `1-9A-Z`, for grids up to 35×35.
    pub const FROM_ONE: Self = Self(Symbols::FromOne);
    /// `0-9A-Z`, where `0` is a digit and not a blank.
    pub const FROM_ZERO: Self = Self(Symbols::FromZero);
    /// `A-Z`, for grids up to 26×26.
    pub const LETTERS: Self = Self(Symbols::Letters);
    /// The numbers from 1, separated by spaces.
    pub const NUMBERS: Self = Self(Symbols::Numbers);

    /// [`FROM_ONE`](Self::FROM_ONE) where it has enough symbols, else [`FROM_ZERO`](Self::FROM_ZERO).
    #[inline]
    pub fn for_size(size: usize) -> Self {
        if size < ALPHANUMERIC.len() { Self::FROM_ONE } else { Self::FROM_ZERO }
    }

    /// How `digit` is written. One for which there is no symbol is written as a number.
    pub fn symbol(&self, digit: Digit) -> impl fmt::Display + use<> {
        match self.symbols().and_then(|symbols| symbols.get(digit.index())) {
            Some(&symbol) => char::from(symbol).to_string(),
            None => digit.to_string(),
        }
    }

    /// The ASCII symbols in order, or `None` for numbers.
    #[inline]
    pub(crate) fn symbols(&self) -> Option<&[u8]> {
        match &self.0 {
            Symbols::FromOne => Some(&ALPHANUMERIC[1..]),
            Symbols::FromZero => Some(ALPHANUMERIC),
            Symbols::Letters => Some(&ALPHANUMERIC[10..]),
            Symbols::Numbers => None,
            Symbols::Listed(symbols) => Some(symbols),
        }
    }

    /// Appends `values` on one line, with `.` for a blank.
    #[inline]
    pub(crate) fn write_line(&self, values: &[u8], out: &mut Vec<u8>) {
        if let (Symbols::FromOne, Ok(classic)) = (&self.0, <&[u8; 81]>::try_from(values)) {
            // A fixed length and no table: this compiles to a few vector instructions.
            let mut line = [0; 81];
            for (symbol, &value) in line.iter_mut().zip(classic) {
                *symbol = if value == 0 {
                    b'.'
                } else {
                    value.wrapping_add(if value > 9 { b'A' - 10 } else { b'0' })
                };
            }
            out.extend_from_slice(&line);
        } else if let Some(symbols) = self.symbols() {
            let symbol = |value: u8| value.checked_sub(1).map_or(b'.', |i| symbols[usize::from(i)]);
            out.extend(values.iter().map(|&value| symbol(value)));
        } else {
            let number = |&value: &u8| {
                if value == 0 { ".".into() } else { value.to_string() }
            };
            out.extend(values.iter().map(number).collect::<Vec<_>>().join(" ").bytes());
        }
    }

    pub(super) fn display_line(&self, values: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        self.write_line(values, &mut line);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

/// The text that it parses from, with no ranges.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.symbols().map_or("numbers".into(), String::from_utf8_lossy))
    }
}

impl FromStr for Alphabet {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        if text == "numbers" {
            return Ok(Self::NUMBERS);
        }
        let refuse = |reason: String| Err(GridError::Alphabet(reason));
        let mut symbols: Vec<u8> = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, tail @ ..] = rest {
            let (last, tail) = match tail {
                [b'-', last, tail @ ..] if last > first => (last, tail),
                _ => (first, tail),
            };
            for symbol in *first..=*last {
                if !symbol.is_ascii_alphanumeric() {
                    return refuse("expected `numbers`, or letters and digits such as 1-9A-G".into());
                }
                if symbols.contains(&symbol) {
                    return refuse(format!("{} occurs twice in the alphabet", char::from(symbol)));
                }
                symbols.push(symbol);
            }
            rest = tail;
        }
        let (min, max) = (Geometry::MIN_SIZE, Geometry::MAX_SIZE);
        if !(min..=max).contains(&symbols.len()) {
            return refuse(format!("an alphabet has {min} to {max} symbols, not {}", symbols.len()));
        }
        let usual = [Self::FROM_ONE, Self::FROM_ZERO, Self::LETTERS];
        let same =
            usual.into_iter().find(|usual| usual.symbols().is_some_and(|all| all.starts_with(&symbols)));
        Ok(same.unwrap_or_else(|| Self(Symbols::Listed(symbols.into()))))
    }
}
