//! What a line of text is. Anything that could be part of a puzzle counts as one.

use super::{one_line, row};
use crate::formats::read::cells::{MAX_TOKENS, looks_like_puzzle};
use crate::formats::read::names::puzzle_rank;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::strings;
use crate::formats::read::tokens::{Token, is_bar, is_blank, is_cell, is_separator, is_space};
use crate::grid::{Alphabet, Geometry};

/// What spreadsheets write in a cell that they cannot compute.
const SHEET_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"];

pub(super) enum Line<'a> {
    /// An empty line or a border.
    Gap,
    Comment,
    Prose,
    /// `[Name]`.
    Section(&'a str),
    /// What this command or a spreadsheet prints where it has no grid.
    Placeholder(Token<'a>),
    /// A whole puzzle, or what is left of one.
    Puzzle(Token<'a>),
    /// The cells of a grid's row, or what is left of them.
    Row(Vec<Token<'a>>),
}

/// `open_size` is the width of the grid whose rows come just before the line.
pub(super) fn classify<'a>(text: &'a str, open_size: Option<usize>, options: &ReadOptions) -> Line<'a> {
    let whole = Token::whole(text);
    let line = whole.trim(is_space);
    if is_comment(line.text) {
        return Line::Comment;
    }
    if let Some(name) = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && name.chars().all(|symbol| symbol.is_alphabetic() || symbol == ' ')
    {
        return Line::Section(name);
    }
    if ["invalid", "no solution", "timeout"].contains(&line.text) || SHEET_ERRORS.contains(&line.text) {
        return Line::Placeholder(line);
    }
    if is_border(line.text) {
        return Line::Gap;
    }
    if let Some(puzzle) = strings::find(line) {
        return Line::Puzzle(puzzle);
    }
    let field = one_line::find_spaced(line).or_else(|| one_line::find_field(line));
    let body = without_note(whole);
    let words: Vec<Token<'_>> = body.words(is_separator).take(MAX_TOKENS).collect();
    if let Some(field) = field
        && (field.width() > Geometry::MAX_SIZE || words.len() > 1)
    {
        return Line::Puzzle(field);
    }
    if is_heading(line.text) || puzzle_rank(line.text).is_some() {
        return Line::Prose;
    }
    let cells = row::split(body, &words);
    // Empty fields are evidence of a row, as other blanks are.
    let dotted = |cell: &Token<'a>| if cell.text.is_empty() { Token::whole(".") } else { *cell };
    let fields =
        cells.iter().any(|cell| cell.text.is_empty()).then(|| cells.iter().map(dotted).collect::<Vec<_>>());
    if !is_row(fields.as_ref().unwrap_or(&words), open_size, options) {
        let spoilt = || row::with_one_word(body, open_size).map(Line::Row);
        return field
            .map(Line::Puzzle)
            .or_else(spoilt)
            .or_else(|| labelled(whole, &words))
            .or_else(|| remains(&words).map(Line::Puzzle))
            .unwrap_or(Line::Prose);
    }

    if cells.len() <= Geometry::MAX_SIZE + 1 && cells.iter().all(|cell| cell.width() <= Geometry::MAX_SIZE) {
        if cells.is_empty() { Line::Gap } else { Line::Row(cells) }
    } else if row::filler(&cells).is_some() {
        Line::Gap
    } else {
        Line::Puzzle(body.trim(is_space))
    }
}

/// `#` also numbers puzzles, and may stand where a puzzle's first cell should.
pub(super) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else {
        return line.starts_with("//");
    };
    let mut words = rest.split([' ', '\t', ',', ';', ':']);
    let first = words.next().unwrap_or_default();
    let is_number = (1..8).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_digit());
    let numbers_puzzle = is_number && words.any(looks_like_puzzle);
    let is_damaged = [80, 255].contains(&first.len()) && looks_like_puzzle(first);
    !numbers_puzzle && !is_damaged && !SHEET_ERRORS.contains(&&line[..=first.len()])
}

/// A rule that cannot be a row of blanks. One that can is left to the grid around it.
fn is_border(line: &str) -> bool {
    let has_other = line.contains(['-', '_', '.', '*', '–']);
    let draws = |symbol| {
        symbol == '+' && has_other
            || "=~—".contains(symbol)
            || ('─'..='╿').contains(&symbol) && !is_bar(symbol)
    };
    let has_corners = line.contains("--") && line.contains(['.', ':', '\'', '*', '/']);
    !line.contains(char::is_alphanumeric) && !line.contains("..") && (line.contains(draws) || has_corners)
}

/// A date, or a number such as `12)`.
fn is_heading(line: &str) -> bool {
    let shape: String =
        line.chars().take(20).map(|symbol| if symbol.is_ascii_digit() { '9' } else { symbol }).collect();
    let dates = ["9999-99-99", "99.99.9999", "99/99/9999", "99-99-9999", "9999/99/99"];
    let is_date = dates
        .iter()
        .any(|date| shape.strip_prefix(date).is_some_and(|time| time.is_empty() || time.contains(':')));
    is_date || matches!(shape.trim_start_matches('(').trim_start_matches('9'), ")" | ":" | ".)")
}

/// The line up to a comment, or to words beside a drawn grid.
fn without_note(line: Token<'_>) -> Token<'_> {
    let comment = [" #", "\t#", "//"].iter().filter_map(|mark| line.text.find(mark)).min();
    let text = &line.text[..comment.unwrap_or(line.text.len())];
    let drawn = text.trim_end_matches(|symbol| !is_bar(symbol));
    let is_note = |rest: &str| {
        rest.starts_with(' ') && rest.split(' ').any(|word| is_word(word) && !word.contains(".."))
    };
    let is_closed = drawn.trim_start().starts_with(is_bar) && drawn.matches(is_bar).count() > 3;
    line.part(if is_closed && is_note(&text[drawn.len()..]) { drawn } else { text })
}

fn is_word(text: &str) -> bool {
    let letters = text.chars().filter(|&symbol| symbol.is_alphabetic() && !is_blank(symbol)).count();
    letters >= 2 && (2 * letters >= text.chars().count() || text.contains('='))
}

fn is_row(words: &[Token<'_>], open_size: Option<usize>, options: &ReadOptions) -> bool {
    let known = options.alphabet.as_ref().and_then(Alphabet::symbols).unwrap_or_default();
    let known = options.box_shape.and_then(|shape| known.get(..shape.size())).unwrap_or(known);
    let fits = |symbol| is_cell(symbol) || u8::try_from(symbol).is_ok_and(|byte| known.contains(&byte));
    let symbols = || words.iter().flat_map(|word| word.text.strip_prefix('u').unwrap_or(word.text).chars());
    let (width, strays) = (symbols().count(), symbols().filter(|&symbol| !fits(symbol)).count());
    let is_damaged = (width >= 6 || open_size == Some(width)) && 4 * strays <= width;
    strays == 0
        || is_damaged && !words.iter().any(|word| is_word(word.text))
        || is_lettered_row(words, open_size)
}

/// Evenly grouped letters of one case, with blanks or within the alphabet of a grid that wide.
fn is_lettered_row(words: &[Token<'_>], open_size: Option<usize>) -> bool {
    let symbols = || words.iter().flat_map(|word| word.text.chars());
    let count = |test: &dyn Fn(char) -> bool| symbols().filter(|&symbol| test(symbol)).count();
    let width = symbols().count();
    let cased = |case: fn(&char) -> bool| count(&|symbol| case(&symbol) && !is_blank(symbol));
    let foreign = count(&|symbol| !symbol.is_ascii_alphanumeric() && !is_blank(symbol));
    let is_even = words.iter().all(|word| word.width() == words[0].width());
    let continues = open_size.is_some_and(|size| size > 9 && size.abs_diff(width) <= 1);
    let strays = foreign + cased(char::is_ascii_lowercase).min(cased(char::is_ascii_uppercase));
    if width < Geometry::MIN_SIZE || strays > usize::from(continues) || !is_even && !continues {
        return false;
    }
    let in_range = |symbol: char| {
        is_blank(symbol) || symbol.to_digit(36).is_some_and(|value| (value as usize) < width + 10)
    };
    let repeats = symbols()
        .enumerate()
        .take(Geometry::MAX_SIZE)
        .any(|(i, a)| !is_blank(a) && symbols().take(i).any(|b| a == b));
    let has_boxes = (2..width.min(7)).any(|rows| width.is_multiple_of(rows) && width > rows);
    let is_plausible = has_boxes && symbols().all(in_range) && (!repeats || open_size == Some(width));
    is_plausible || 4 * count(&|symbol| symbol == '.') >= width || continues && symbols().any(is_cell)
}

/// Nine cells or more among words, as in `Row 1: 53..7....`.
fn labelled<'a>(line: Token<'a>, words: &[Token<'a>]) -> Option<Line<'a>> {
    let is_cells = |word: &Token<'_>| word.text.chars().all(is_cell);
    let is_row = |word: &&Token<'_>| word.width() == 9 && is_cells(word) && word.text.contains(is_blank);
    if let Some(row) = words.iter().find(is_row) {
        return Some(Line::Row(row.characters().collect()));
    }
    let run = words.split(|word| word.width() > 1 || !is_cells(word)).find(|run| run.len() >= 9)?;
    Some(if run.len() > Geometry::MAX_SIZE {
        Line::Puzzle(line.span(run[0], run[run.len() - 1]))
    } else {
        Line::Row(run.to_vec())
    })
}

/// The start of a puzzle after a label, or a whole one with blanks that are not known as such.
fn remains<'a>(words: &[Token<'a>]) -> Option<Token<'a>> {
    words.iter().copied().find(|word| {
        let digits = word.text.matches(|symbol: char| symbol.is_ascii_digit()).count();
        let is_start =
            word.width() >= 6 && digits > 0 && word.text.contains("...") && word.text.chars().all(is_cell);
        is_start || word.width() > 64 && digits >= 16 && !word.text.contains(char::is_alphabetic)
    })
}
