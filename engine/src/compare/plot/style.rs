//! How each contender is drawn. Shape and dash tell them apart without colour.

/// Okabe and Ito's palette for colour-blind readers, with grey for its yellow, too pale for a line.
const COLOURS: [&str; 8] =
    ["#000000", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"];

const DASHES: [&str; 5] = ["none", "7 3", "2 2.5", "9 3 2 3", "4 4"];

/// Paths that start from a mark's centre: a circle, a square, a triangle, a diamond, and so on.
const SHAPES: [&str; 7] = [
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
    "m-2.7-2.7h5.4v5.4h-5.4z",
    "m0-3.6l3.4 6h-6.8z",
    "m0-3.8l3.4 3.8l-3.4 3.8l-3.4-3.8z",
    "m-3-3l6 6m0-6l-6 6",
    "m0 3.6l3.4-6h-6.8z",
    "m-4 0h8m-4-4v8",
];

pub(super) struct Style {
    pub colour: &'static str,
    pub fill: &'static str,
    pub dash: &'static str,
    pub shape: &'static str,
}

impl Style {
    /// The lists' lengths share no factor, so a style recurs only after hundreds of contenders.
    pub fn nth(index: usize) -> Self {
        let colour = COLOURS[index % COLOURS.len()];
        Self {
            colour,
            fill: if index.is_multiple_of(2) { colour } else { "#fff" },
            dash: DASHES[index % DASHES.len()],
            shape: SHAPES[index % SHAPES.len()],
        }
    }
}
