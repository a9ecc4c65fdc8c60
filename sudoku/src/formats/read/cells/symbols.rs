//! Infers a puzzle's alphabet, and gives each symbol its value.

use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::Fault;
use crate::formats::read::tokens::{Token, is_blank, quoted};
use crate::grid::{Alphabet, Geometry, Puzzle};

/// How the symbols of one puzzle are read.
pub(super) struct Reading {
    pub(super) alphabet: Alphabet,
    pub(super) warning: Option<String>,
    size: usize,
    /// Whether `x` marks a blank, though the alphabet may have it.
    blank_x: bool,
    /// Whether `+` marks a blank. Beside other blanks it is a slip, or a mark on the next digit.
    blank_plus: bool,
}

impl Reading {
    /// `cells` holds a token per cell, of a grid of `size` rows.
    pub(super) fn new(cells: &[Token<'_>], size: usize, given: Option<&Alphabet>) -> Self {
        let mut seen = [0; 128];
        let mut marked_blanks = 0;
        for cell in cells {
            match cell.text.as_bytes() {
                &[byte] if byte.is_ascii_alphanumeric() => seen[usize::from(byte)] += 1,
                _ => marked_blanks += usize::from(cell.text.chars().all(is_blank)),
            }
        }
        let census = Census { seen, marked_blanks, size };
        let (alphabet, warning) = match given {
            Some(alphabet) => (alphabet.clone(), None),
            None if size > 9 && cells.iter().any(|cell| is_long_number(cell.text)) => {
                (Alphabet::NUMBERS, None)
            }
            None => census.infer(),
        };
        let pluses = cells.iter().filter(|cell| cell.text == "+").count();
        let blank_plus = pluses == marked_blanks && census.count(*b"0") <= size * usize::from(size > 9);
        Self { alphabet, warning, size, blank_x: given.is_none() && census.x_is_blank(), blank_plus }
    }

    /// `symbols` has a place per cell and digit, so its alphabet is the one that fits most places.
    pub(super) fn for_candidates(symbols: &[Token<'_>], size: usize, given: Option<&Alphabet>) -> Self {
        let matches = |alphabet: &Alphabet| {
            let digits = alphabet.symbols().and_then(|all| all.get(..size)).unwrap_or_default();
            let places = symbols.iter().zip(digits.iter().cycle());
            let in_place =
                |(symbol, digit): &(&Token<'_>, &u8)| symbol.text.as_bytes().eq_ignore_ascii_case(&[**digit]);
            places.filter(in_place).filter(|(symbol, _)| symbol.text != "0").count()
        };
        let usual = [Alphabet::LETTERS, Alphabet::FROM_ZERO, Alphabet::for_size(size)];
        let best = || usual.into_iter().max_by_key(matches).unwrap_or(Alphabet::FROM_ONE);
        Self {
            alphabet: given.cloned().unwrap_or_else(best),
            warning: None,
            size,
            blank_x: false,
            blank_plus: false,
        }
    }

    /// A grid in this alphabet, with the boxes that the options give.
    pub(super) fn empty_grid(&self, start: usize, options: &ReadOptions) -> Result<Puzzle, Fault> {
        let geometry = options
            .box_shape
            .map_or_else(|| Geometry::new(self.size), |shape| Ok(Geometry::with_boxes(shape)));
        let puzzle = geometry.and_then(|geometry| Puzzle::new(geometry).with_alphabet(self.alphabet.clone()));
        puzzle.map_err(|error| Fault::new(start, error.to_string()))
    }

    /// The digit that a token stands for, or 0 for a blank.
    pub(super) fn value(&self, cell: Token<'_>) -> Result<u8, Fault> {
        let digit = match (self.alphabet.symbols(), cell.text.as_bytes()) {
            (_, b"x" | b"X") if self.blank_x => None,
            (Some(symbols), &[byte]) => {
                let symbols = &symbols[..self.size.min(symbols.len())];
                let exact = symbols.iter().position(|&symbol| symbol == byte);
                exact
                    .or_else(|| symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(&byte)))
                    .map(|i| i + 1)
            }
            (Some(_), _) => None,
            (None, _) => cell.text.parse().ok().filter(|number| (1..=self.size).contains(number)),
        };
        match digit {
            Some(digit) => Ok(digit as u8),
            None if cell.width() <= 2
                && cell.text.chars().all(is_blank)
                && (self.blank_plus || cell.text != "+") =>
            {
                Ok(0)
            }
            None => Err(Fault::new(cell.offset, self.complaint(cell.text))),
        }
    }

    fn complaint(&self, text: &str) -> String {
        let size = self.size;
        let digits = self.alphabet.symbols().map_or_else(|| format!("1-{size}"), |all| ranges(all, size));
        let hint = if size > 9 { "; --alphabet sets other symbols" } else { "" };
        format!("unexpected {}: a cell of a {size}x{size} grid is {digits} or a blank{hint}", quoted(text))
    }
}

fn is_long_number(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first `size` symbols in short: `1-9A-G`.
fn ranges(symbols: &[u8], size: usize) -> String {
    let run = |run: &[u8]| match *run {
        [first, _, .., last] => format!("{}-{}", char::from(first), char::from(last)),
        _ => run.iter().copied().map(char::from).collect(),
    };
    symbols[..size.min(symbols.len())].chunk_by(|a, b| a + 1 == *b).map(run).collect()
}

/// How often each symbol occurs in a puzzle.
struct Census {
    seen: [usize; 128],
    /// The blanks that are neither `0` nor `x`.
    marked_blanks: usize,
    size: usize,
}

impl Census {
    fn count(&self, symbols: impl IntoIterator<Item = u8>) -> usize {
        symbols.into_iter().map(|symbol| self.seen[usize::from(symbol)]).sum()
    }

    fn either_case(&self, symbol: u8) -> usize {
        self.count((0..128).filter(|other: &u8| other.eq_ignore_ascii_case(&symbol)))
    }

    /// No digit occurs more often than there are rows.
    fn x_is_blank(&self) -> bool {
        self.marked_blanks == 0 && self.count(*b"xX") > self.size
    }

    fn infer(&self) -> (Alphabet, Option<String>) {
        let upper = self.count((b'A'..=b'Z').filter(|&letter| letter != b'X'));
        let lower = self.count((b'a'..=b'z').filter(|&letter| letter != b'x'));
        let (digits, letters) = (self.count(b'1'..=b'9'), upper + lower);
        // A stray digit among letters is damage, and so is a stray letter among digits.
        let lettered =
            self.size <= 26 && if self.size <= 9 { letters > digits } else { letters > 20 * digits };
        let (alphabet, warning) =
            if lettered { (Alphabet::LETTERS, None) } else { self.numbered(digits + letters) };
        let lowered = || ranges(alphabet.symbols()?, self.size).to_lowercase().parse().ok();
        ((lower > upper).then(lowered).flatten().unwrap_or(alphabet), warning)
    }

    /// Whether the digits start at 0 or at 1.
    fn numbered(&self, clues: usize) -> (Alphabet, Option<String>) {
        let size = self.size;
        let (Some(from_one), Some(from_zero)) = (Alphabet::FROM_ONE.symbols(), Alphabet::FROM_ZERO.symbols())
        else {
            unreachable!("both have symbols");
        };
        let Some(&top) = from_one.get(size - 1).filter(|_| size > 9) else {
            return (Alphabet::for_size(size), None);
        };
        let zeros = self.count(*b"0");
        let has_top = self.either_case(top) > 0 && !(top == b'X' && self.x_is_blank());
        let (one, zero) = (ranges(from_one, size), ranges(from_zero, size));
        if zeros == 0 && !has_top && clues > 0 {
            let top = char::from(top);
            let warning = format!(
                "neither 0 nor {top} occurs, so the digits could be {one} or {zero}: read as {one}; --alphabet settles it"
            );
            (Alphabet::FROM_ONE, Some(warning))
        } else if zeros == 0 || zeros > size || has_top && self.marked_blanks == 0 {
            (Alphabet::FROM_ONE, None)
        } else {
            (Alphabet::FROM_ZERO, None)
        }
    }
}
