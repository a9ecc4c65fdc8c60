//! How a variant is written down.

use std::fmt::{self, Display, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::grid::{BoxShape, Cell, Geometry, Puzzle};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'=');

/// Takes the saved form of a [`Variant`](super::Variant): terms such as `.Cage~10~R1C1~R1C2`, in the notation
/// of the Interactive Sudoku Solver. A [`Term`](super::Term) reads one back.
///
/// ```
/// # use arcwise_sudoku::variants::{Form, Parts, Variant};
/// # use arcwise_sudoku::{Cell, Format, Geometry, Puzzle, ReadOptions, Reader, Solution};
/// /// Two digits have this product.
/// #[derive(Debug, PartialEq)]
/// struct Product(i64, [Cell; 2]);
///
/// impl Variant for Product {
/// #   fn name(&self) -> &'static str { "product" }
/// #   fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
/// #       self.1.iter().map(|&cell| i64::from(solution.digit(cell).get())).product::<i64>() == self.0
/// #   }
/// #   fn post(&self, parts: &mut Parts) { parts.pair(self.1, "A product is given", |a, b| a * b == self.0) }
///     // …
///     fn save(&self, form: &mut Form) {
///         form.term("Product", &[&self.0], &self.1);
///     }
/// }
///
/// let grid = Geometry::new(4)?;
/// let puzzle = Puzzle::new(grid.clone()).with_variant(Product(6, [grid.cells()[0], grid.cells()[1]]))?;
/// let text = Format::Line.text(&puzzle)?;
/// assert_eq!(text, ".Shape~4x4.Product~6~R1C1~R1C2\n");
///
/// let options = ReadOptions::default()
///     .term("Product", |term, puzzle| puzzle.with_variant(Product(term.value()?, [term.cell()?, term.cell()?])));
/// assert_eq!(Reader::with_options(text.as_bytes(), options).next().unwrap()?.puzzle, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Form<'a> {
    puzzle: &'a Puzzle,
    /// The terms, once it is known that they say it all.
    pub(crate) text: Option<String>,
    /// The same in the JSON of f-puzzles.
    pub(crate) members: Option<Vec<Member>>,
    /// The sets of the grid that the terms stand for.
    pub(crate) covered_by_terms: Vec<Vec<Cell>>,
    /// Puzzles of which one is solved too, to be written after the terms.
    pub(crate) branches: Option<Vec<Puzzle>>,
}

/// A part of the JSON of f-puzzles.
pub(crate) enum Member {
    Switch(&'static str),
    Entry(&'static str, Value),
}

/// Rows and columns are digits of base 36, or decimal numbers beyond that.
fn cell_name(cell: Cell) -> String {
    format!("R{}C{}", line_name(cell.row()), line_name(cell.column()))
}

pub(super) fn line_name(line: usize) -> String {
    char::from_digit(line as u32 + 1, 36).map_or_else(|| (line + 1).to_string(), String::from)
}

impl<'a> Form<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, text: None, members: None, covered_by_terms: Vec::new(), branches: None }
    }

    /// The puzzle, for its grid and its other variants.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub(super) fn geometry(&self) -> &'a Geometry {
        self.puzzle.geometry()
    }

    /// Writes a term: its kind, which is letters with a capital first, then any values, and then any cells.
    pub fn term(&mut self, kind: &str, values: &[&dyn Display], cells: &[Cell]) {
        let text = self.text.get_or_insert_default();
        *text += ".";
        *text += kind;
        for value in values {
            let _ = write!(text, "~{}", utf8_percent_encode(&value.to_string(), ESCAPED));
        }
        self.more("", cells);
    }

    /// As [`term`](Self::term), for a line, which says nothing unless it has two cells.
    pub(super) fn line(&mut self, kind: &str, values: &[&dyn Display], cells: &[Cell]) {
        if cells.len() > 1 { self.term(kind, values, cells) } else { self.no_more_terms() }
    }

    /// Goes on with the last term, after a `separator` that is written as it is.
    pub(super) fn more(&mut self, separator: &str, cells: &[Cell]) {
        let text = self.text.get_or_insert_default();
        *text += separator;
        cells.iter().for_each(|&cell| text.extend(["~", &cell_name(cell)]));
    }

    /// Writes that a cell holds one of these numbers.
    pub(crate) fn marks(&mut self, cell: Cell, numbers: impl Iterator<Item = i64>) {
        self.term("", &[], &[cell]);
        numbers.for_each(|number| self.more(&format!("_{number}"), &[]));
    }

    /// Says that the terms so far are all that it takes, besides the houses of the grid.
    pub(super) fn no_more_terms(&mut self) {
        self.more("", &[]);
    }

    /// Writes that one of these puzzles is solved too.
    pub(super) fn either(&mut self, branches: &[Puzzle]) {
        self.no_more_terms();
        self.branches = Some(branches.to_vec());
    }

    /// Says that f-puzzles needs nothing besides the houses of the grid.
    pub(super) fn no_entry(&mut self) {
        self.members.get_or_insert_default();
    }

    pub(super) fn switch(&mut self, key: &'static str) {
        self.members.get_or_insert_default().push(Member::Switch(key));
    }

    pub(super) fn entry(&mut self, key: &'static str, entry: Value) {
        self.members.get_or_insert_default().push(Member::Entry(key, entry));
    }

    pub(super) fn line_entry(&mut self, key: &'static str, cells: &[Cell]) {
        self.entry(key, json!({ "lines": [Self::names(cells)] }));
    }

    pub(super) fn cell_entry(&mut self, key: &'static str, cell: Cell) {
        self.entry(key, json!({ "cell": Self::names(&[cell])[0] }));
    }

    pub(super) fn area_entry(&mut self, key: &'static str, cells: &[Cell], value: Option<impl ToString>) {
        let mut entry = json!({ "cells": Self::names(cells) });
        value.into_iter().for_each(|value| entry["value"] = value.to_string().into());
        self.entry(key, entry);
    }

    /// Cells as f-puzzles lists them.
    pub(crate) fn names(cells: &[Cell]) -> Value {
        cells.iter().map(|cell| cell.to_string().to_uppercase()).collect()
    }
}

impl fmt::Debug for Form<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Form").field("text", &self.text).finish_non_exhaustive()
    }
}

/// The cells of a box, if terms can say no more than that to give the grid its boxes.
pub(crate) fn box_size(geometry: &Geometry) -> Option<usize> {
    let (rows, columns, size) = (geometry.rows(), geometry.columns(), geometry.box_shape()?.size());
    (size >= rows.max(columns) && BoxShape::tiling(rows, columns, size) == geometry.box_shape())
        .then_some(size)
}
