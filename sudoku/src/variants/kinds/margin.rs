//! Clues that stand beside a row or a column.

use serde_json::json;

use super::shared::*;
use crate::variants::form::line_name;

/// Where a clue stands outside the grid. It reads its row or column, counted from 0, from that side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Margin {
    /// Before a row.
    Left(usize),
    /// After a row.
    Right(usize),
    /// Above a column.
    Top(usize),
    /// Below a column.
    Bottom(usize),
}

impl Margin {
    /// The place beside the grid, whose own rows and columns count from 1 here.
    pub(crate) fn at(geometry: &Geometry, row: usize, column: usize) -> Option<Self> {
        match ((1..=geometry.rows()).contains(&row), (1..=geometry.columns()).contains(&column)) {
            (true, false) => Some(if column == 0 { Self::Left(row - 1) } else { Self::Right(row - 1) }),
            (false, true) => Some(if row == 0 { Self::Top(column - 1) } else { Self::Bottom(column - 1) }),
            _ => None,
        }
    }

    /// Whether it reads a row, which one, and whether backwards.
    pub(crate) fn split(self) -> (bool, usize, bool) {
        let (Self::Left(line) | Self::Right(line) | Self::Top(line) | Self::Bottom(line)) = self;
        (
            matches!(self, Self::Left(_) | Self::Right(_)),
            line,
            matches!(self, Self::Right(_) | Self::Bottom(_)),
        )
    }

    /// The line's cells, from the clue on.
    pub(super) fn cells(self, geometry: &Geometry) -> Vec<Cell> {
        let (is_row, line, is_backwards) = self.split();
        let cell = |at| if is_row { geometry.cell(line, at) } else { geometry.cell(at, line) };
        let mut cells: Vec<_> = (0..).map_while(cell).collect();
        if is_backwards {
            cells.reverse();
        }
        cells
    }

    pub(super) fn fit(self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        require(
            geometry,
            !geometry.has_gaps() && geometry.has_lines(),
            "a clue outside needs a rectangle with rows and columns",
        )?;
        require(geometry, !self.cells(geometry).is_empty(), "the clue's line is outside the grid")
    }

    /// Where to draw the clue: beside the grid, or beyond those that are there already.
    pub(super) fn spot(self, sketch: &mut Sketch) -> [f32; 2] {
        let ((is_row, line, is_backwards), [width, height]) = (self.split(), sketch.extent());
        let out = 0.5 + 0.8 * sketch.turn(format!("{self:?}")) as f32;
        let (along, across) = (line as f32 + 0.5, |side| if is_backwards { side + out } else { -out });
        if is_row { [across(width), along] } else { [along, across(height)] }
    }

    /// Writes `.Kind~R3~first~last`, with the clue on its side.
    pub(super) fn term(self, form: &mut Form<'_>, kind: &str, clue: u32) {
        let (is_row, line, is_backwards) = self.split();
        let line = format!("{}{}", if is_row { 'R' } else { 'C' }, line_name(line));
        form.term(
            kind,
            &if is_backwards {
                [&line as _, &"" as _, &clue as _]
            } else {
                [&line as _, &clue as _, &"" as _]
            },
            &[],
        );
    }

    pub(super) fn entry(self, form: &mut Form<'_>, key: &'static str, clue: u32) {
        let (is_row, line, is_backwards) = self.split();
        let outer = if is_backwards { form.geometry().size() + 1 } else { 0 };
        let (row, column) = if is_row { (line + 1, outer) } else { (outer, line + 1) };
        form.entry(key, json!({ "cell": format!("R{row}C{column}"), "value": clue.to_string() }));
    }

    /// Takes a line's name, and gives both its ends.
    pub(super) fn ends(term: &mut Term<'_>) -> Result<[Self; 2], VariantError> {
        let name = term.word()?;
        match name.split_at_checked(1).and_then(|(kind, line)| Some((kind, Term::line(line)?))) {
            Some(("R" | "r", row)) => Ok([Self::Left(row), Self::Right(row)]),
            Some(("C" | "c", column)) => Ok([Self::Top(column), Self::Bottom(column)]),
            _ => Err(VariantError::new(format!("{} is no row or column", crate::prose::quoted(name)))),
        }
    }

    /// Reads what [`term`](Self::term) writes, with a clue on either side or both.
    pub(super) fn read<V: Variant + PartialEq>(
        term: &mut Term<'_>,
        puzzle: Puzzle,
        new: fn(Self, u32) -> V,
    ) -> Added {
        Self::ends(term)?.into_iter().try_fold(puzzle, |puzzle, end| match term.word() {
            Ok("") | Err(_) => Ok(puzzle),
            Ok(clue) => puzzle.with_variant(new(end, Term::parse(clue)?)),
        })
    }
}

/// Declares a variant that is a number in the margin.
macro_rules! in_margin {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            margin: Margin,
            clue: u32,
        }

        impl $name {
            /// The clue in this place.
            pub fn new(margin: Margin, clue: u32) -> Self {
                Self { margin, clue }
            }
        }
    };
}

pub(super) use in_margin;
