//! How a variant is read back.

use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::VariantError;
use crate::grid::{BoxShape, Cell, Geometry, Puzzle};
use crate::prose::quoted;

/// Adds to a puzzle what a term says.
pub(crate) type ReadTerm = fn(&mut Term<'_>, Puzzle) -> Result<Puzzle, VariantError>;

/// What the terms of a text have in common.
#[derive(Debug)]
pub(crate) struct Setting {
    pub geometry: Geometry,
    /// The cells of a box, if the text says. It may still go on to leave the boxes out.
    pub box_size: Option<usize>,
}

/// The arguments of a term such as `.Cage~10~R1C1~R1C2`, to be taken in order. Any that are left over
/// are an error. [`Form`](super::Form) has an example.
#[derive(Debug)]
pub struct Term<'a> {
    pub(crate) arguments: &'a [&'a str],
    pub(crate) setting: &'a Setting,
    /// The rows and columns by which each cell is moved.
    pub(crate) shift: (isize, isize),
}

impl<'a> Term<'a> {
    /// Takes a number, a name or the like.
    ///
    /// # Errors
    ///
    /// If there is none, or it does not parse.
    pub fn value<T: FromStr>(&mut self) -> Result<T, VariantError> {
        Self::parse(&percent_decode_str(self.word()?).decode_utf8_lossy())
    }

    /// Takes a cell.
    ///
    /// # Errors
    ///
    /// If there is none, or the grid lacks it.
    pub fn cell(&mut self) -> Result<Cell, VariantError> {
        let name = self.word()?;
        self.named(name)
    }

    /// Takes all that is left, as cells.
    ///
    /// # Errors
    ///
    /// If there is none, or one is no cell of the grid.
    pub fn cells(&mut self) -> Result<Vec<Cell>, VariantError> {
        let first = self.cell();
        [first]
            .into_iter()
            .chain(std::mem::take(&mut self.arguments).iter().map(|name| self.named(name)))
            .collect()
    }

    pub(crate) fn parse<T: FromStr>(text: &str) -> Result<T, VariantError> {
        text.parse().map_err(|_| VariantError::new(format!("{} is no value that fits here", quoted(text))))
    }

    /// Takes an argument as it stands.
    pub(crate) fn word(&mut self) -> Result<&'a str, VariantError> {
        self.arguments.split_off_first().copied().ok_or_else(|| VariantError::new("an argument is missing"))
    }

    /// Takes a list of values with `_` between them.
    pub(super) fn values<T: FromStr>(&mut self) -> Result<Vec<T>, VariantError> {
        self.word()?.split('_').map(Self::parse).collect()
    }

    /// Takes all that is left, as lists of cells with `separator` between them.
    pub(super) fn lists(&mut self, separator: &str) -> Result<Vec<Vec<Cell>>, VariantError> {
        let lists = std::mem::take(&mut self.arguments).split(|&word| word == separator);
        lists.map(|names| names.iter().map(|name| self.named(name)).collect()).collect()
    }

    /// Takes all that is left, as terms of their own. An empty argument ends one, and `_name` names those after it.
    pub(super) fn named_runs(&mut self) -> Vec<(String, Self)> {
        let (mut name, mut runs, mut rest) = (String::new(), Vec::new(), std::mem::take(&mut self.arguments));
        while !rest.is_empty() {
            let end =
                rest.iter().position(|word| word.is_empty() || word.starts_with('_')).unwrap_or(rest.len());
            runs.extend((end > 0).then(|| (name.clone(), Self { arguments: &rest[..end], ..*self })));
            if let Some(next) = rest.get(end).and_then(|word| word.strip_prefix('_')) {
                name = percent_decode_str(next).decode_utf8_lossy().into();
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        runs
    }

    /// Takes all that is left, as cells, and gives each two that share an edge, the earlier first.
    pub(super) fn neighbours(&mut self) -> Result<Vec<[Cell; 2]>, VariantError> {
        let cells = self.cells()?;
        let from = |at: usize| {
            cells[at + 1..]
                .iter()
                .filter(|other| cells[at].touches(**other))
                .map(|&other| [cells[at], other])
                .collect::<Vec<_>>()
        };
        let pairs: Vec<_> = (0..cells.len()).flat_map(from).collect();
        match cells.iter().find(|cell| !pairs.iter().any(|pair| pair.contains(cell))) {
            Some(cell) => Err(VariantError::new(format!("{cell} shares an edge with none of the others"))),
            None => Ok(pairs),
        }
    }

    pub(crate) fn named(&self, name: &str) -> Result<Cell, VariantError> {
        let cell = || {
            let rest = name.strip_prefix(['R', 'r'])?;
            // In base 36, a row can be `c`.
            let middle = 1 + rest.get(1..)?.find(['C', 'c'])?;
            let (row, column) = (Self::line(&rest[..middle])?, Self::line(&rest[middle + 1..])?);
            self.setting
                .geometry
                .cell(row.checked_add_signed(self.shift.0)?, column.checked_add_signed(self.shift.1)?)
        };
        cell().ok_or_else(|| VariantError::new(format!("{} is no cell of the grid", quoted(name))))
    }

    /// A row or a column, from 0.
    pub(super) fn line(name: &str) -> Option<usize> {
        usize::from_str_radix(name, if name.len() == 1 { 36 } else { 10 }).ok()?.checked_sub(1)
    }

    /// The boxes of the text's size, or else of `usual` cells, whether or not the grid has them.
    pub(super) fn boxes(&self, usual: usize) -> Option<BoxShape> {
        let Setting { geometry, box_size } = self.setting;
        BoxShape::tiling(geometry.rows(), geometry.columns(), box_size.unwrap_or(usual))
    }
}
