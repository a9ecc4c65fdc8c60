//! The boxes that a grid's borders show. Where all cells have borders, the heaviest do.

use crate::formats::read::tokens::is_bar;
use crate::grid::BoxShape;

/// The weight of a thin line. Less is white space.
pub(super) const LINE: u8 = 100;

pub(super) fn between_cells(text: &str) -> u8 {
    let weight = |bar| if matches!(bar, '┃' | '║') { 2 } else { 1 };
    match text.chars().filter(|&symbol| is_bar(symbol)).take(3).map(weight).sum::<u8>() {
        0 => text.len().min(9) as u8,
        bars => LINE + bars - 1,
    }
}

pub(super) fn between_rows(text: &str) -> u8 {
    if text.contains(['=', '═', '━']) {
        LINE + 1
    } else if text.contains(['-', '_', '~', '—', '–', '─', '+', '*']) {
        LINE
    } else {
        1
    }
}

/// Where the heaviest divisions fall along a row, or down the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Period {
    None,
    /// White space, after every so many.
    Spaced(usize),
    /// Lines, after every so many.
    Ruled(usize),
    Irregular,
}

impl Period {
    /// `weights` has that of each division.
    pub(super) fn of(weights: impl ExactSizeIterator<Item = u8> + Clone) -> Self {
        let (size, most) = (weights.len() + 1, weights.clone().max().unwrap_or(0));
        let period = 1 + weights.clone().take_while(|&weight| weight < most).count();
        let is_regular = size.is_multiple_of(period)
            && (1..)
                .zip(weights)
                .all(|(place, weight): (usize, _)| (weight == most) == place.is_multiple_of(period));
        match (is_regular, most >= LINE) {
            (true, true) if period > 1 => Self::Ruled(period),
            (true, false) if period > 1 => Self::Spaced(period),
            (false, true) => Self::Irregular,
            _ => Self::None,
        }
    }
}

/// Lines that show no boxes, or boxes of the wrong size.
pub(super) struct Unclear;

/// Lines in one direction are enough, but white space must agree in both.
pub(super) fn boxes(size: usize, across: Period, down: Period) -> Result<Option<BoxShape>, Unclear> {
    use Period::{Irregular, Ruled, Spaced};
    let rows = match (across, down) {
        (Ruled(width) | Spaced(width), Ruled(height) | Spaced(height)) if width * height == size => height,
        (Irregular, _) | (_, Irregular) | (Ruled(_), Ruled(_)) => return Err(Unclear),
        (Ruled(width), _) => size / width,
        (_, Ruled(height)) => height,
        _ => return Ok(None),
    };
    Ok(BoxShape::new(rows, size / rows).ok().filter(|shape| shape.size() == size))
}
