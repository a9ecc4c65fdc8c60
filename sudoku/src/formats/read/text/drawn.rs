//! Rows between bars, in which a blank is a space, so that only its place tells which cell a digit is in.
//!
//! One row may fit several layouts. The likeliest is taken, until the other rows rule it out.

use crate::formats::read::options::COMMON_SIZES;
use crate::formats::read::tokens::{Token, is_bar, is_blank, is_space};
use crate::grid::Geometry;

/// Room for the widest grid, with bars and margins around each cell.
const LONGEST: usize = 16 * Geometry::MAX_SIZE;

/// How the cells lie between two bars.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// Each has a digit or a list of candidates.
    Words,
    /// There is one.
    Single,
    Even {
        margin: usize,
        width: usize,
        gap: usize,
    },
}

const fn even(margin: usize, width: usize, gap: usize) -> Spacing {
    Spacing::Even { margin, width, gap }
}

/// The likeliest first.
const SPACINGS: [Spacing; 10] = [
    Spacing::Words,
    even(1, 1, 1),
    even(1, 2, 1),
    Spacing::Single,
    even(1, 1, 2),
    even(1, 1, 3),
    even(0, 1, 1),
    even(0, 2, 1),
    even(1, 1, 0),
    even(0, 1, 0),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    /// A bar at each end.
    Closed,
    /// No outer bars. The first box has its margin, or lacks it.
    Open { lacks_margin: bool },
}

const FRAMES: [Frame; 3] =
    [Frame::Closed, Frame::Open { lacks_margin: true }, Frame::Open { lacks_margin: false }];

type Cells<'a> = Vec<Token<'a>>;

/// The cells of one row, if it is drawn so. A digit that is too large is left for the grid to report.
pub(super) fn cells(line: Token<'_>) -> Option<Cells<'_>> {
    let marks_blank = |symbol| is_blank(symbol) && !matches!(symbol, '0' | 'X');
    if !line.text.contains(is_bar) || line.text.contains(marks_blank) || line.text.len() > LONGEST {
        return None;
    }
    let damaged = || {
        let boxes = boxes(line, Frame::Closed).filter(|_| !line.text.contains(is_blank))?;
        let is_square = |cells: &Cells<'_>| cells.len() == boxes.len().pow(2);
        cut(line, &boxes, even(1, 1, 1)).filter(is_square).or_else(|| cut(line, &boxes, Spacing::Single))
    };
    alike(&[line]).and_then(|mut rows| rows.pop()).or_else(damaged)
}

/// The cells of each row, in the likeliest layout that fits them all.
pub(super) fn alike<'a>(lines: &[Token<'a>]) -> Option<Vec<Cells<'a>>> {
    let mut best: Option<(_, Vec<Cells<'a>>)> = None;
    for frame in FRAMES {
        let Some(all) = lines.iter().map(|&line| boxes(line, frame)).collect::<Option<Vec<_>>>() else {
            continue;
        };
        for spacing in SPACINGS {
            let is_tight = matches!(spacing, Spacing::Even { gap: 0, .. });
            let row = |(&line, boxes): (&Token<'a>, &Vec<Cells<'a>>)| {
                cut(line, boxes, spacing).filter(|cells| fit(cells, is_tight || frame != Frame::Closed))
            };
            let Some(rows) = lines.iter().zip(&all).map(row).collect::<Option<Vec<_>>>() else { continue };
            let size = rows[0].len();
            if spacing == Spacing::Words && rows.iter().all(|row| row.len() == size) {
                return Some(rows);
            }
            let rank = (frame != Frame::Closed, is_tight, !COMMON_SIZES.contains(&size));
            if rows.iter().all(|row| row.len() == size)
                && best.as_ref().is_none_or(|(least, _)| rank < *least)
            {
                best = Some((rank, rows));
            }
        }
    }
    best.map(|(_, rows)| rows)
}

/// Whether each is a cell of a grid this wide. A layout that prose could fit too `is_strict`.
fn fit(cells: &[Token<'_>], is_strict: bool) -> bool {
    let size = cells.len();
    let fits = |text: &str| match text.parse::<usize>() {
        _ if size <= 9 => text.chars().all(|symbol| match symbol.to_digit(10) {
            Some(digit) => (1..=size).contains(&(digit as usize)),
            None => !is_strict && symbol != 'X' || symbol.is_ascii_uppercase() && symbol <= 'I',
        }),
        Ok(number) => number <= size,
        Err(_) => {
            text.len() <= 1 && !(is_strict && text.contains(|symbol: char| !symbol.is_ascii_uppercase()))
        }
    };
    (Geometry::MIN_SIZE..=Geometry::MAX_SIZE).contains(&size) && cells.iter().all(|cell| fits(cell.text))
}

/// The characters between the bars, with empty tokens for spaces, be they written or cut off.
fn boxes(line: Token<'_>, frame: Frame) -> Option<Vec<Cells<'_>>> {
    let parts: Vec<_> = line.fields(is_bar).collect();
    let [first, inner @ .., last] = &parts[..] else { return None };
    let characters =
        |part: &_| Token::characters(*part).map(|symbol| symbol.trim(is_space)).collect::<Cells<'_>>();
    let mut boxes: Vec<_> = inner.iter().filter(|part| !part.text.is_empty()).map(characters).collect();
    let is_empty = |symbols: &[Token<'_>]| symbols.iter().all(|symbol| symbol.text.is_empty());
    let (mut left, mut right) = (characters(first), characters(last));
    let Frame::Open { lacks_margin } = frame else {
        return Some(boxes).filter(|boxes| boxes.len() > 1 && is_empty(&left) && is_empty(&right));
    };
    if lacks_margin {
        left.insert(0, first.part(&first.text[..0]));
    }
    let width = boxes.first().map_or(left.len(), Vec::len);
    let indent = left.len().checked_sub(width)?;
    if !is_empty(&left[..indent]) || !is_empty(right.get(width..).unwrap_or_default()) {
        return None;
    }
    right.resize(width, last.part(&last.text[last.text.len()..]));
    boxes.insert(0, left.split_off(indent));
    boxes.push(right);
    Some(boxes)
}

fn cut<'a>(line: Token<'a>, boxes: &[Cells<'a>], spacing: Spacing) -> Option<Cells<'a>> {
    let words = |symbols: &[Token<'a>]| -> Cells<'a> {
        let runs = symbols.split(|symbol| symbol.text.is_empty()).filter(|run| !run.is_empty());
        runs.map(|run| line.span(run[0], run[run.len() - 1])).collect()
    };
    let one = |symbols: &[Token<'a>]| match words(symbols)[..] {
        [] => symbols.first().copied(),
        [word] if word.width() <= 2 => Some(word),
        _ => None,
    };
    let is_uniform = |boxes: &[Cells<'a>]| boxes.iter().all(|own| own.len() == boxes[0].len());
    match spacing {
        Spacing::Words => {
            let boxes: Vec<_> = boxes.iter().map(|symbols| words(symbols)).collect();
            (is_uniform(&boxes) && boxes[0].len() > 1).then(|| boxes.concat())
        }
        Spacing::Single if boxes.len() < Geometry::MIN_SIZE => None,
        Spacing::Single => boxes.iter().map(|symbols| one(symbols)).collect(),
        Spacing::Even { margin, width, gap } => {
            let (room, pitch) = ((boxes[0].len() + gap).checked_sub(2 * margin)?, width + gap);
            let is_cell =
                |place: usize| (margin..margin + room).contains(&place) && (place - margin) % pitch < width;
            let is_aligned = |symbols: &Cells<'a>| {
                symbols.iter().enumerate().all(|(place, symbol)| is_cell(place) || symbol.text.is_empty())
            };
            // Close-set digits with a space between them are rather lists of candidates.
            let are_lists = gap == 0
                && boxes.iter().all(|symbols| {
                    symbols.first().is_some_and(|first| first.text.is_empty()) && words(symbols).len() > 1
                });
            if !is_uniform(boxes)
                || !room.is_multiple_of(pitch)
                || room < 2 * pitch
                || gap == 0 && room > 6
                || are_lists
                || !boxes.iter().all(is_aligned)
            {
                return None;
            }
            let starts = (margin..margin + room).step_by(pitch);
            boxes
                .iter()
                .flat_map(|symbols| starts.clone().map(|start| one(&symbols[start..start + width])))
                .collect()
        }
    }
}
