//! Coordinates around a grid: `A B C …` above or below it, and `1`, `2`, `3` beside its rows.
//!
//! A heading may as well be a grid's first row, and a label a row's first cell. So labels are
//! taken off only where a heading's next row has one cell too many, or a border sets them apart.

use std::borrow::Cow;

use super::line::{self, Line};
use crate::formats::read::options::{COMMON_SIZES, ReadOptions};
use crate::formats::read::tokens::{Token, is_bar, is_blank, is_separator, is_space};
use crate::grid::Geometry;

/// Room for the widest heading, over pencil marks or numbers.
const LONGEST_HEADING: usize = 16 * Geometry::MAX_SIZE;

#[derive(Default)]
pub(super) struct Labels {
    /// The line before, borders aside, if it may be a heading.
    heading: Option<Heading>,
    /// The labelled grid that is being read, or has just ended.
    grid: Option<Grid>,
}

#[derive(Clone, Copy)]
struct Heading {
    line: u64,
    columns: usize,
}

struct Grid {
    size: usize,
    rows_left: usize,
    /// Whether each row ends with its label too.
    is_mirrored: bool,
}

impl Labels {
    /// The line with spaces for its labels. If it shows an earlier line to be a heading, that
    /// line's number too.
    pub(super) fn strip<'a>(
        &mut self,
        text: &'a str,
        line: u64,
        options: &ReadOptions,
    ) -> (Cow<'a, str>, Option<u64>) {
        if !text.contains(char::is_alphanumeric) {
            self.grid.take_if(|grid| grid.rows_left == 0 && text.trim().is_empty());
            return (text.into(), None);
        }
        let above =
            std::mem::replace(&mut self.heading, columns(text).map(|columns| Heading { line, columns }));
        let ended = self.grid.take_if(|grid| grid.rows_left == 0);
        if ended.is_some_and(|grid| self.heading.is_some_and(|below| below.columns == grid.size)) {
            return ("".into(), None);
        }
        let Some(label) = row_label(text) else {
            self.grid = None;
            return (text.into(), None);
        };
        let mut heading = None;
        if self.grid.is_none() {
            self.grid = Grid::opened_by(text, label, above, options);
            let heads = |above: &Heading| self.grid.as_ref().is_some_and(|grid| grid.size == above.columns);
            heading = above.filter(heads).map(|above| above.line);
        }
        let Some(grid) = &mut self.grid else { return (text.into(), None) };
        grid.rows_left -= 1;
        self.heading = None;
        (without(text, label, grid.is_mirrored).into(), heading)
    }
}

impl Grid {
    /// The grid whose first row this is, if `label` is no cell.
    fn opened_by(
        text: &str,
        label: Token<'_>,
        above: Option<Heading>,
        options: &ReadOptions,
    ) -> Option<Self> {
        let rest = &text[label.offset + label.text.len()..];
        let is_apart =
            label.text.len() > 1 && label.text.starts_with(['r', 'R']) || opens_box(label, text, rest);
        if above.is_none() && !is_apart {
            return None;
        }
        let ends_with_label = rest.trim_end_matches(is_space).strip_suffix(label.text);
        let ends_with_label = ends_with_label.filter(|before| before.ends_with(is_separator));
        let is_set_off = ends_with_label.is_some_and(|before| before.trim_end().ends_with(is_bar));
        [false, true].into_iter().find_map(|is_mirrored| {
            let row = without(text, label, is_mirrored);
            let Line::Row(cells) = line::classify(&row, None, options) else { return None };
            let size = cells.len();
            let is_headed = above.is_some_and(|above| above.columns == size);
            let is_labelled = is_headed || is_apart && is_mirrored == is_set_off;
            (is_labelled && is_first(label.text, size) && options.allows(size)).then_some(Self {
                size,
                rows_left: size,
                is_mirrored,
            })
        })
    }
}

/// Whether a bar follows the label, and then several cells: no row has a first box of one cell.
fn opens_box(label: Token<'_>, text: &str, rest: &str) -> bool {
    let Some(row) = rest.trim_start_matches(is_space).strip_prefix(is_bar) else { return false };
    let Some((first_box, _)) = row.split_once(is_bar) else { return false };
    let first_box = first_box.trim_matches(is_space);
    !text[..label.offset].contains(is_bar)
        && (first_box.contains(is_space) || first_box.len() > 2 && first_box.contains(is_blank))
}

/// Rows count up from the top, or down as on a chessboard.
fn is_first(label: &str, size: usize) -> bool {
    ["0", "1", "01", "a", "r1"].iter().any(|first| first.eq_ignore_ascii_case(label))
        || label.parse() == Ok(size)
}

/// The line's first word, if it is a letter, a small number, or one such as `r3`.
fn row_label(text: &str) -> Option<Token<'_>> {
    let rest = text
        .trim_start_matches(|symbol| symbol != '\t' && is_space(symbol) || is_bar(symbol) || symbol == '"');
    let length = rest.bytes().take(4).take_while(u8::is_ascii_alphanumeric).count();
    let (word, rest) = rest.split_at(length);
    let number = word.strip_prefix(['r', 'R']).unwrap_or(word);
    let is_label = word.len() == 1 || number.len() <= 2 && number.parse::<u8>().is_ok();
    (is_label && rest.starts_with(is_separator)).then(|| Token::whole(text).part(word))
}

/// Spaces take the label's place, so that messages still name the right column.
fn without(text: &str, label: Token<'_>, is_mirrored: bool) -> String {
    let rest = &text[label.offset + label.text.len()..];
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let rest = rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest);
    let margin = " ".repeat(text[..text.len() - rest.len()].chars().count());
    let row = rest.trim_end_matches(is_space).strip_suffix(label.text).filter(|_| is_mirrored);
    margin + row.map_or(rest, |row| row.strip_suffix([',', ';', '\t']).unwrap_or(row))
}

/// How many columns the line names, if that is all it does.
fn columns(text: &str) -> Option<usize> {
    let first = text.trim_start_matches(is_separator).chars().next()?;
    if text.len() > LONGEST_HEADING || !"01AaCc".contains(first) {
        return None;
    }
    let names: String = text.split(is_separator).collect::<String>().to_ascii_uppercase();
    let numbers = |prefix: &str, first: usize| {
        let mut rest = &names[..];
        let count = (first..).map_while(|number| {
            rest = rest.strip_prefix(prefix)?.strip_prefix(&number.to_string())?;
            Some(())
        });
        Some(count.count()).filter(|_| rest.is_empty())
    };
    // Many leave out the letter that looks like a digit.
    let alphabets = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ABCDEFGHJKLMNOPQRSTUVWXYZ"];
    let letters = alphabets.iter().any(|alphabet| alphabet.starts_with(&names)).then_some(names.len());
    let count = letters.or_else(|| numbers("", 1)).or_else(|| numbers("", 0)).or_else(|| numbers("C", 1))?;
    // With an empty field, the line may be a whole row of a grid that is one wider.
    let may_have_blank = text.contains([',', ';', '\t']) || text.contains(is_bar);
    let is_row = may_have_blank && COMMON_SIZES.contains(&(count + 1)) || text.ends_with([',', ';', '\t']);
    (count >= Geometry::MIN_SIZE && !is_row).then_some(count)
}
