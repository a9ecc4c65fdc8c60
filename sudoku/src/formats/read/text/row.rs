//! One row of a grid: adjacent, spaced, grouped, or a spreadsheet's fields.

use super::borders::{self, Period};
use super::drawn;
use crate::formats::read::cells::{MAX_TOKENS, is_ascending};
use crate::formats::read::tokens::{Token, is_bar, is_blank, is_cell, is_quote, is_space};
use crate::grid::Geometry;

/// Cuts a line, whose `words` are given, into cells.
pub(super) fn split<'a>(line: Token<'a>, words: &[Token<'a>]) -> Vec<Token<'a>> {
    let marks_blanks = words.iter().any(|word| word.text.chars().all(is_blank));
    let is_cell =
        |field: &Token<'_>| is_narrow(field) || is_ascending(field.text) && field.text.parse::<u32>().is_ok();
    let sheet = || {
        fields(line)
            .filter(|cells| cells.iter().all(is_narrow) || cells.len() == 9 && cells.iter().all(is_cell))
    };
    if let Some(cells) = (!marks_blanks).then(sheet).flatten().or_else(|| drawn::cells(line)) {
        return cells;
    }
    if are_groups(words) {
        words.iter().flat_map(|word| word.characters()).take(MAX_TOKENS).collect()
    } else {
        words.to_vec()
    }
}

/// Whether the words are runs of cells, as in `53. .7. ...`, and not a cell each.
fn are_groups(words: &[Token<'_>]) -> bool {
    let count = words.len();
    let is_list = |word: &Token<'_>| {
        is_ascending(word.text)
            && word.text.chars().all(|symbol| symbol.to_digit(10).is_none_or(|digit| digit as usize <= count))
    };
    let is_one_alphabet =
        || words.iter().skip(1).all(|word| word.text == words[0].text) || words.iter().all(is_list);
    let are_boxes = words.iter().all(|word| word.width() == words[0].width() && word.width() >= count);
    let has_dotted_run = count < 9 && words.iter().any(|word| word.width() > 2 && word.text.contains('.'));
    count < 4 || has_dotted_run || are_boxes && !is_one_alphabet()
}

/// A spreadsheet's row, in which a blank is an empty field.
fn fields(line: Token<'_>) -> Option<Vec<Token<'_>>> {
    let delimiter =
        [',', ';', '\t'].into_iter().find(|&delimiter| line.text.matches(delimiter).count() >= 3)?;
    let cell = |field| {
        let field = Token::trim(field, |symbol| is_space(symbol) || is_quote(symbol));
        // A column with gaps is often exported as floating-point numbers.
        let whole = field.text.strip_suffix("E+00").or(field.text.strip_suffix("e+00")).unwrap_or(field.text);
        let is_zero = |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
        field.part(
            whole
                .split_once('.')
                .filter(|(number, fraction)| !number.is_empty() && is_zero(fraction))
                .map_or(whole, |(number, _)| number),
        )
    };
    Some(line.fields(|symbol| symbol == delimiter).take(MAX_TOKENS).map(cell).collect())
}

fn is_narrow(field: &Token<'_>) -> bool {
    field.width() <= 2 && !field.text.contains(['[', ']', '{', '}'])
}

/// A spreadsheet's row with a word in one of its cells. A padded title has no digits beside it.
pub(super) fn with_one_word(line: Token<'_>, open_size: Option<usize>) -> Option<Vec<Token<'_>>> {
    let cells = fields(line).filter(|cells| (6..=Geometry::MAX_SIZE).contains(&cells.len()))?;
    let digits = cells.iter().filter(|cell| cell.text.parse::<u8>().is_ok()).count();
    let mut words = cells.iter().filter(|cell| !is_narrow(cell));
    let has_one =
        words.next().is_some_and(|word| word.width() <= Geometry::MAX_SIZE) && words.next().is_none();
    (has_one && (digits > 1 || digits > 0 && open_size == Some(cells.len()))).then_some(cells)
}

/// What fills a line that may be a row of blanks or only decoration, such as `---------`.
pub(super) fn filler(cells: &[Token<'_>]) -> Option<&'static str> {
    ["", "-", "*", "_", "–", "+"].into_iter().find(|&filler| {
        cells.iter().all(|cell| {
            if filler.is_empty() {
                cell.text.is_empty()
            } else {
                cell.text.split(filler).all(str::is_empty) && !cell.text.is_empty()
            }
        })
    })
}

/// A row that outlives its line.
pub(super) struct Row {
    pub(super) line: u64,
    symbols: String,
    /// Each cell's end in `symbols`, and its column from 0.
    cells: Vec<(usize, usize)>,
    pub(super) filler: Option<&'static str>,
    /// Whether nothing stands between the cells.
    pub(super) is_run: bool,
    /// Its line, if that has bars, as the other rows may show that it is to be cut another way.
    pub(super) drawing: Option<String>,
    /// How its cells are grouped.
    pub(super) period: Period,
    /// The weight of the border above it.
    pub(super) rule_above: u8,
}

impl Row {
    pub(super) fn new(tokens: &[Token<'_>], text: &str, line: u64) -> Self {
        let mut symbols = String::with_capacity(tokens.len());
        let (mut offset, mut column) = (0, 0);
        let cell = |token: &Token<'_>| {
            column += text[offset..token.offset].chars().count();
            offset = token.offset;
            symbols.push_str(token.text);
            (symbols.len(), column)
        };
        let cells = tokens.iter().map(cell).collect();
        let is_run = tokens.is_sorted_by(|a, b| a.offset + a.text.len() == b.offset);
        let drawing = text.contains(is_bar).then(|| text.to_owned());
        let between = |pair: &[Token<'_>]| text.get(pair[0].offset + pair[0].text.len()..pair[1].offset);
        let period = Period::of(
            tokens.windows(2).map(|pair| borders::between_cells(between(pair).unwrap_or_default())),
        );
        Self { line, symbols, cells, filler: filler(tokens), is_run, drawing, period, rule_above: 0 }
    }

    pub(super) fn below(self, rule: u8) -> Self {
        Self { rule_above: rule, ..self }
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cells, each at `base` plus its column.
    pub(super) fn tokens(&self, base: usize) -> impl Iterator<Item = Token<'_>> {
        let starts = std::iter::once(0).chain(self.cells.iter().map(|&(end, _)| end));
        starts.zip(&self.cells).map(move |(start, &(end, column))| Token {
            text: &self.symbols[start..end],
            offset: base + column,
        })
    }

    /// Whether it could be a whole 4×4 or 6×6 puzzle as well as a row, one slip aside.
    pub(super) fn may_be_puzzle(&self) -> bool {
        let size = self.width().isqrt() as u32;
        let spelled_from = |first: u32| {
            let fits = |symbol: char| {
                symbol.to_digit(36).is_some_and(|value| (first..first + size).contains(&value))
            };
            let mut strays = self.symbols.chars().filter(|&symbol| !is_blank(symbol) && !fits(symbol));
            strays.next().is_none_or(|stray| !matches!(stray, '0'..='9' | 'A'..='Z' | 'a'..='g'))
                && strays.next().is_none()
        };
        [16, 36].contains(&self.width())
            && self.filler.is_none()
            && self.symbols.chars().count() == self.width()
            && (self.is_run || self.repeats_a_digit())
            && (spelled_from(1) || spelled_from(10))
    }

    pub(super) fn repeats_a_digit(&self) -> bool {
        self.symbols.char_indices().any(|(i, symbol)| !is_blank(symbol) && self.symbols[..i].contains(symbol))
    }

    /// Its value, if it is a number such as `12` or `12.`, which may count or number puzzles.
    pub(super) fn number(&self) -> Option<u64> {
        let digits = self.symbols.strip_suffix('.').unwrap_or(&self.symbols);
        let is_number =
            self.is_run && self.width() < 9 && !digits.starts_with('0') && digits.chars().all(is_cell);
        digits.parse().ok().filter(|_| is_number)
    }
}
