use std::collections::HashMap;

use crate::grid::{Cell, Geometry};

/// Where a [`Variant`](super::Variant) draws itself.
///
/// A point is `[x, y]` in cell widths from the grid's top left corner, and a colour is `0xRRGGBB`.
/// Houses need no drawing. Digits are drawn over everything here.
#[derive(Debug, Default)]
pub struct Sketch {
    pub(crate) marks: Vec<Mark>,
    /// The grid's width and height.
    extent: [f32; 2],
    /// How many things of each kind have been drawn.
    counts: HashMap<String, usize>,
    letters: HashMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line { tier: Tier, points: Vec<[f32; 2]>, width: f32, color: u32 },
    Keyed { points: Vec<[f32; 2]>, stroke: Stroke, color: u32 },
    Arrow { points: Vec<[f32; 2]>, color: u32 },
    Disc { tier: Tier, center: [f32; 2], radius: f32, color: u32 },
    Square { center: [f32; 2], width: f32, color: u32 },
    Badge { center: [f32; 2], radius: f32, color: u32 },
    Text { center: [f32; 2], height: f32, text: String, is_label: bool },
    Cage { cells: Vec<Cell>, label: String },
    Note { text: String, sample: Option<(Stroke, u32)> },
}

/// What lies over what under the grid's lines, from the bottom. In a tier, later marks cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Broad lines.
    Band,
    /// Thin lines and arrows.
    Thread,
    /// The circles and pills at which lines start.
    Ring,
    /// Shaded discs, which still show inside a ring.
    Bulb,
    /// Small signs, which nothing may hide.
    Sign,
}

impl Mark {
    pub(crate) fn tier(&self) -> Tier {
        match *self {
            Self::Line { tier, .. } | Self::Disc { tier, .. } => tier,
            Self::Keyed { .. } => Tier::Band,
            Self::Arrow { .. } => Tier::Thread,
            // These share no layer with the others, so any one tier keeps their order.
            Self::Square { .. }
            | Self::Badge { .. }
            | Self::Text { .. }
            | Self::Cage { .. }
            | Self::Note { .. } => Tier::Sign,
        }
    }

    /// Whether pencil marks must make room for it.
    pub(crate) fn is_label(&self) -> bool {
        matches!(self, Self::Cage { .. } | Self::Text { is_label: true, .. })
    }
}

/// What tells one kind of line from another in black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Plain,
    Hollow,
    Cored,
    Dashed,
    Dotted,
    Pierced,
    Ticked,
    Broken,
    Zigzag,
}

impl Sketch {
    pub(crate) fn on(geometry: &Geometry) -> Self {
        Self { extent: [geometry.columns() as f32, geometry.rows() as f32], ..Self::default() }
    }

    pub(super) fn extent(&self) -> [f32; 2] {
        self.extent
    }

    /// How often this was asked before for `kind`, so that things of one kind can be told apart.
    pub(super) fn turn(&mut self, kind: impl ToString) -> usize {
        let count = self.counts.entry(kind.to_string()).or_default();
        *count += 1;
        *count - 1
    }

    /// How many other values of `kind` were asked for before this one first was.
    pub(super) fn rank(&mut self, kind: &str, value: impl ToString) -> usize {
        let key = format!("{kind} {}", value.to_string());
        let rank = self.counts.get(&key).copied().unwrap_or_else(|| self.turn(kind));
        *self.counts.entry(key).or_insert(rank)
    }

    /// A name that nothing else in the picture has: `A` to `Z`, then `AA` and so on.
    pub(super) fn letter(&mut self) -> String {
        let key = self.letters.len();
        self.letter_of(key).0
    }

    /// As [`letter`](Self::letter), but the same for equal keys. It comes with its number.
    pub(super) fn letter_of(&mut self, key: impl ToString) -> (String, usize) {
        let next = self.letters.len();
        let number = *self.letters.entry(key.to_string()).or_insert(next);
        let places = std::iter::successors(Some(number), |rest| (rest / 26).checked_sub(1));
        (
            places
                .fold(String::new(), |name, rest| format!("{}{name}", char::from(b'A' + (rest % 26) as u8))),
            number,
        )
    }

    /// A small label along the foot of a cell, beside any that it has already.
    pub(super) fn tag(&mut self, cell: Cell, label: &str) {
        let ([x, y], turn) = (Self::center(&[cell]), self.turn(cell));
        self.label([x + 0.3 - 0.28 * (turn % 3) as f32, y + 0.34 - 0.2 * (turn / 3 % 4) as f32], 0.2, label);
    }

    /// The middle of some cells: of one, of the edge between two, or of the corner between four.
    pub fn center(cells: &[Cell]) -> [f32; 2] {
        let mean = |of: fn(Cell) -> usize| {
            cells.iter().map(|&cell| of(cell)).sum::<usize>() as f32 / cells.len().max(1) as f32 + 0.5
        };
        [mean(Cell::column), mean(Cell::row)]
    }

    /// The middle of each cell.
    pub fn path(cells: &[Cell]) -> Vec<[f32; 2]> {
        cells.iter().map(|&cell| Self::center(&[cell])).collect()
    }

    /// A line with round ends, under the grid's lines.
    ///
    /// One wider than 0.15 lies under thinner ones. From 0.5 it is a pill, and lies over them.
    pub fn line(&mut self, points: impl Into<Vec<[f32; 2]>>, width: f32, color: u32) {
        let tier = match width {
            ..=0.15 => Tier::Thread,
            ..0.5 => Tier::Band,
            _ => Tier::Ring,
        };
        self.line_in(tier, points, width, color);
    }

    pub(super) fn line_in(&mut self, tier: Tier, points: impl Into<Vec<[f32; 2]>>, width: f32, color: u32) {
        self.marks.push(Mark::Line { tier, points: points.into(), width, color });
    }

    /// A line through some cells, and its rule beside a sample of it.
    pub(super) fn keyed_line(&mut self, cells: &[Cell], stroke: Stroke, color: u32, rule: impl ToString) {
        self.marks.push(Mark::Keyed { points: Self::path(cells), stroke, color });
        self.marks.push(Mark::Note { text: rule.to_string(), sample: Some((stroke, color)) });
    }

    /// A thin line with a head at its last point.
    pub fn arrow(&mut self, points: impl Into<Vec<[f32; 2]>>, color: u32) {
        self.marks.push(Mark::Arrow { points: points.into(), color });
    }

    /// A filled circle, under the grid's lines.
    ///
    /// It covers the ends of lines. With a radius below 0.4 it lies over larger ones too, unless it is white.
    pub fn disc(&mut self, center: [f32; 2], radius: f32, color: u32) {
        let tier = if radius < 0.4 && color != 0xffffff { Tier::Bulb } else { Tier::Ring };
        self.disc_in(tier, center, radius, color);
    }

    pub(super) fn disc_in(&mut self, tier: Tier, center: [f32; 2], radius: f32, color: u32) {
        self.marks.push(Mark::Disc { tier, center, radius, color });
    }

    /// A filled square, under the grid's lines.
    pub fn square(&mut self, center: [f32; 2], width: f32, color: u32) {
        self.marks.push(Mark::Square { center, width, color });
    }

    /// A filled circle with a black rim, over the grid's lines.
    pub fn badge(&mut self, center: [f32; 2], radius: f32, color: u32) {
        self.marks.push(Mark::Badge { center, radius, color });
    }

    /// Black text, over the grid's lines.
    ///
    /// With a height below 0.3 it is a label, for which the pencil marks of every cell make room.
    pub fn text(&mut self, center: [f32; 2], height: f32, text: impl ToString) {
        self.marks.push(Mark::Text { center, height, text: text.to_string(), is_label: height < 0.3 });
    }

    /// Text inside the grid, for which pencil marks make room.
    pub(super) fn label(&mut self, center: [f32; 2], height: f32, text: impl ToString) {
        self.marks.push(Mark::Text { center, height, text: text.to_string(), is_label: true });
    }

    /// A dashed line round some cells, with a label in its first corner.
    pub fn cage(&mut self, cells: &[Cell], label: impl ToString) {
        self.marks.push(Mark::Cage { cells: cells.to_vec(), label: label.to_string() });
    }

    /// A sentence under the grid, which states the rule. Equal notes are written once.
    pub fn note(&mut self, text: impl ToString) {
        self.marks.push(Mark::Note { text: text.to_string(), sample: None });
    }
}
