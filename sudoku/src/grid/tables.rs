//! What a [`Geometry`](super::Geometry) knows, worked out once.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::{BoxShape, Cell, House, HouseKind};

#[derive(Clone)]
pub(super) struct Tables {
    pub rows: usize,
    pub columns: usize,
    /// The number of digits, and what the first counts as.
    pub size: usize,
    pub lowest: u8,
    pub box_shape: Option<BoxShape>,
    pub cells: Box<[Cell]>,
    pub houses: Vec<House>,
    pub houses_of: Vec<SmallVec<[usize; 4]>>,
    /// Like houses, but short of cells, so that they only forbid repeats.
    pub short: Vec<House>,
    /// For each square whose rows and then columns are all houses, the first of them.
    pub squares: Vec<usize>,
    pub peers: OnceLock<Vec<Box<[Cell]>>>,
}

impl Tables {
    /// The places of a rectangle that are `inside`, with no rule yet.
    pub fn bare(rows: usize, columns: usize, size: usize, inside: impl Fn(usize, usize) -> bool) -> Self {
        let places =
            (0..rows * columns).map(|at| (at / columns, at % columns)).filter(|&(y, x)| inside(y, x));
        let cells: Box<[Cell]> = places.enumerate().map(|(index, (y, x))| Cell::new(y, x, index)).collect();
        Self {
            rows,
            columns,
            size,
            lowest: 1,
            box_shape: None,
            houses: Vec::new(),
            houses_of: vec![SmallVec::new(); cells.len()],
            short: Vec::new(),
            squares: Vec::new(),
            peers: OnceLock::new(),
            cells,
        }
    }

    /// The square that boxes of this shape tile. One with a single row or column makes no boxes.
    pub fn square(shape: BoxShape) -> Self {
        let size = shape.size();
        let mut tables = Self::bare(size, size, size, |_, _| true);
        tables.add_lines([0, 0], [size, size]);
        tables.add_boxes(shape);
        tables
    }

    /// Adds the rows and the columns of a rectangle, given by its first row and column and their numbers.
    pub fn add_lines(&mut self, [top, left]: [usize; 2], [rows, columns]: [usize; 2]) {
        if [rows, columns] == [self.size; 2] {
            self.squares.push(self.houses.len());
        }
        let inside = move |cell: Cell| {
            let (row, column) = (cell.row().checked_sub(top)?, cell.column().checked_sub(left)?);
            (row < rows && column < columns).then_some((row, column))
        };
        self.partition(HouseKind::Row, rows, |cell| Some(inside(cell)?.0));
        self.partition(HouseKind::Column, columns, |cell| Some(inside(cell)?.1));
    }

    pub fn add_boxes(&mut self, shape: BoxShape) {
        if shape.rows > 1 && shape.columns > 1 {
            let across = self.columns / shape.columns;
            self.box_shape = Some(shape);
            self.partition(HouseKind::Box, self.rows / shape.rows * across, |cell| {
                Some(cell.row() / shape.rows * across + cell.column() / shape.columns)
            });
        }
    }

    fn partition(&mut self, kind: HouseKind, count: usize, house_of: impl Fn(Cell) -> Option<usize>) {
        let mut houses = vec![Vec::new(); count];
        for &cell in &self.cells {
            house_of(cell).into_iter().for_each(|house| houses[house].push(cell));
        }
        houses.into_iter().filter(|cells| !cells.is_empty()).for_each(|cells| self.add(kind, cells));
    }

    /// Adds cells in reading order, no more than there are digits.
    pub fn add(&mut self, kind: HouseKind, cells: Vec<Cell>) {
        let last =
            |houses: &[House]| houses.iter().rfind(|house| house.kind == kind).map_or(0, House::number);
        let house =
            House { kind, number: last(&self.houses).max(last(&self.short)) + 1, cells: cells.into() };
        self.peers = OnceLock::new();
        if house.cells.len() < self.size {
            return self.short.push(house);
        }
        house.cells.iter().for_each(|cell| self.houses_of[cell.index()].push(self.houses.len()));
        self.houses.push(house);
    }

    pub fn find_peers(&self, cell: Cell) -> Box<[Cell]> {
        let houses = self.houses_of[cell.index()].iter().map(|&house| &self.houses[house]);
        let all = houses.chain(self.short.iter().filter(|house| house.contains(cell)));
        let mut peers: Vec<Cell> = all.flat_map(House::cells).copied().filter(|&peer| peer != cell).collect();
        peers.sort_unstable();
        peers.dedup();
        peers.into()
    }
}
