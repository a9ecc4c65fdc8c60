//! A puzzle on one line, perhaps with an id before it and notes after it.

use crate::formats::read::cells::{self, MAX_TOKENS, is_ascending, looks_like_cells, looks_like_puzzle};
use crate::formats::read::record::{Field, Record, Records};
use crate::formats::read::source::Source;
use crate::formats::read::strings::jigsaw::may_be_labels;
use crate::formats::read::tokens::{Token, is_bar, is_blank, is_cell, is_quote, is_separator, is_space};
use crate::grid::Geometry;

/// The fast path: takes buffered lines for as long as they open with 81 cells, and are no jigsaws.
pub(super) fn read_classic_lines(source: &mut Source, out: &mut Records, goal: usize) {
    while out.len() < goal
        && let Some((text, [next, ..])) = source.pending().split_first_chunk()
        && cells::is_classic(text)
    {
        let length = match next {
            b'\n' | b'\r' => 81,
            b' ' | b'\t' | b',' | b';' | b':' | b'#' => match memchr::memchr2(b'\n', b'\r', source.pending())
            {
                Some(length) if !may_be_labels(&source.pending()[81..length]) => length,
                _ => return,
            },
            _ => return,
        };
        // Unlike `push`, this makes room first, and so need not copy the record.
        let record = || {
            Ok(Record {
                puzzle: cells::classic(text),
                location: source.location(),
                warning: None,
                extras: None,
            })
        };
        out.extend(std::iter::once_with(record));
        source.consume_line(length);
    }
}

/// What stands before a puzzle on its line, and after it.
pub(super) fn fields(line: &str, puzzle: Token<'_>) -> [Field; 2] {
    let bare =
        |text: &str| text.trim_matches(|symbol| is_space(symbol) || ",;:#|\"".contains(symbol)).to_owned();
    [
        Field::new("id", bare(&line[..puzzle.offset])),
        Field::new("note", bare(&line[puzzle.offset + puzzle.text.len()..])),
    ]
}

/// Cells with separators between them, more than any row has, and then perhaps notes.
pub(super) fn find_spaced(line: Token<'_>) -> Option<Token<'_>> {
    let first = line.words(is_separator).next()?;
    let count = |fits: &dyn Fn(&Token<'_>) -> bool| {
        line.words(is_separator).take(MAX_TOKENS).take_while(fits).count()
    };
    let size = first.width();
    let rows =
        count(&|word| word.width() == size && looks_like_cells(word.text, 6) && !is_ascending(word.text));
    let cells = count(&|word| word.width() == 1 || word.width() == 2 && word.text.chars().all(is_cell));
    let words = if (7..=Geometry::MAX_SIZE).contains(&size) && rows == size {
        rows
    } else {
        Some(cells).filter(|&cells| cells > Geometry::MAX_SIZE && cells.isqrt().pow(2) == cells)?
    };
    let last = line.words(is_separator).nth(words - 1)?;
    Some(line.span(first, last))
}

/// The field that holds the puzzle, whole or damaged.
pub(super) fn find_field(line: Token<'_>) -> Option<Token<'_>> {
    let ends_field =
        |symbol| is_space(symbol) || is_quote(symbol) || is_bar(symbol) || ",;:#=".contains(symbol);
    let mut cut_short = None;
    let mut short = None;
    for field in line.words(ends_field) {
        let is_puzzle = looks_like_puzzle(field.text);
        if is_puzzle && field.width() > Geometry::MAX_SIZE {
            // Before a puzzle, a short field is an id. Before a solution, it is the puzzle.
            return if field.text.contains(is_blank) {
                Some(field)
            } else {
                short.or(cut_short).or(Some(field))
            };
        } else if is_puzzle {
            short.get_or_insert(field);
        } else if field.text.contains("..") && field.text.chars().all(is_cell) {
            cut_short.get_or_insert(field);
        }
    }
    short
}
