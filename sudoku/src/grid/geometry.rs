use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::tables::Tables;
use super::{Alphabet, BoxShape, Cell, Digit, DigitSet, GridError, House, HouseKind};

/// The cells of a grid and the houses that they form. Cheap to clone.
///
/// For a grid that is not square, or has other digits, see [`Layout`](super::Layout).
///
/// ```
/// use arcwise_sudoku::Geometry;
///
/// let six = Geometry::new(6)?;
/// assert_eq!(six.houses().len(), 18);
/// assert_eq!(six.peers(six.cells()[0]).len(), 12);
/// # Ok::<(), arcwise_sudoku::GridError>(())
/// ```
#[derive(Clone)]
pub struct Geometry(Handle);

/// The usual tables are static, so that threads do not fight over a reference count.
#[derive(Clone)]
enum Handle {
    Usual(&'static Tables),
    Other(Arc<Tables>),
}

static USUAL: [OnceLock<Tables>; Geometry::MAX_SIZE + 1] = [const { OnceLock::new() }; _];

impl Geometry {
    /// The fewest rows that a grid can have.
    pub const MIN_SIZE: usize = 4;
    /// The most rows that a grid can have.
    pub const MAX_SIZE: usize = 36;

    /// The 9×9 grid with 3×3 boxes.
    #[inline]
    pub fn classic() -> Self {
        Self::usual(BoxShape { rows: 3, columns: 3 })
    }

    /// A grid of `size` rows with the boxes of [`BoxShape::for_size`]: none where it is prime.
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 36.
    pub fn new(size: usize) -> Result<Self, GridError> {
        BoxShape::for_size(size).map(Self::usual)
    }

    /// The grid that is tiled by boxes of this shape.
    pub fn with_boxes(shape: BoxShape) -> Self {
        if BoxShape::for_size(shape.size()) == Ok(shape) {
            Self::usual(shape)
        } else {
            Self::of(Tables::square(shape))
        }
    }

    /// A grid with rows and columns only, to which regions can be added.
    ///
    /// # Errors
    ///
    /// If the size is not from 4 to 36.
    pub fn latin_square(size: usize) -> Result<Self, GridError> {
        BoxShape::new(1, size).map(Self::with_boxes)
    }

    /// This grid with further houses, each of as many distinct cells as there are digits.
    ///
    /// # Errors
    ///
    /// If a house has another number of cells.
    ///
    /// # Panics
    ///
    /// If a cell belongs to a grid of another size.
    pub fn with_houses<H>(
        &self,
        kind: HouseKind,
        houses: impl IntoIterator<Item = H>,
    ) -> Result<Self, GridError>
    where
        H: IntoIterator<Item = Cell>,
    {
        self.with_sets(kind, houses, self.size())
    }

    /// As [`with_houses`](Self::with_houses), for sets of `least` cells or more. Short ones only forbid repeats.
    pub(crate) fn with_sets<H: IntoIterator<Item = Cell>>(
        &self,
        kind: HouseKind,
        sets: impl IntoIterator<Item = H>,
        least: usize,
    ) -> Result<Self, GridError> {
        let mut tables = self.tables().clone();
        for set in sets {
            let mut cells: Vec<Cell> = set.into_iter().collect();
            assert!(cells.iter().all(|&cell| self.has(cell)), "a cell of another grid");
            cells.sort_unstable();
            cells.dedup();
            if !(least..=tables.size).contains(&cells.len()) {
                return Err(GridError::CellCount { found: cells.len(), expected: tables.size });
            }
            tables.add(kind, cells);
        }
        Ok(Self::of(tables))
    }

    /// This grid with nothing but its rows and columns.
    pub(crate) fn lines_only(&self) -> Self {
        let old = self.tables();
        let bare =
            Tables::bare(old.rows, old.columns, old.size, |row, column| self.cell(row, column).is_some());
        let mut tables = Tables { lowest: old.lowest, squares: old.squares.clone(), ..bare };
        for line in self.sets().filter(|set| matches!(set.kind, HouseKind::Row | HouseKind::Column)) {
            tables.add(line.kind, line.cells.to_vec());
        }
        Self::of(tables)
    }

    pub(super) fn of(tables: Tables) -> Self {
        Self(Handle::Other(Arc::new(tables)))
    }

    #[inline]
    fn usual(shape: BoxShape) -> Self {
        Self(Handle::Usual(USUAL[shape.size()].get_or_init(|| Tables::square(shape))))
    }

    #[inline]
    fn tables(&self) -> &Tables {
        match &self.0 {
            Handle::Usual(tables) => tables,
            Handle::Other(tables) => tables,
        }
    }

    /// Whether this is the 9×9 grid with 3×3 boxes and no other house.
    #[inline]
    pub fn is_classic(&self) -> bool {
        match &self.0 {
            Handle::Usual(tables) => tables.size == 9,
            Handle::Other(tables) => tables.size == 9 && tables.box_shape.is_some() && self.is_plain(),
        }
    }

    /// Whether it is one square whose rows and columns are houses.
    #[inline]
    pub(crate) fn is_square(&self) -> bool {
        let tables = self.tables();
        tables.squares.len() == 1 && tables.cells.len() == tables.size * tables.size
    }

    /// Whether it is such a square, with digits from 1, and with nothing that only forbids repeats.
    #[inline]
    pub(crate) fn is_ordinary(&self) -> bool {
        self.is_square() && self.tables().lowest == 1 && self.tables().short.is_empty()
    }

    /// Whether it is ordinary, and has no houses but its rows, its columns and any boxes.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_ordinary()
            && self.houses().len() == self.size() * if self.box_shape().is_some() { 3 } else { 2 }
    }

    /// Whether some places within its rows and columns are no cells, as in a [samurai](Self::samurai).
    #[inline]
    pub(crate) fn has_gaps(&self) -> bool {
        self.cells().len() < self.rows() * self.columns()
    }

    /// Whether digits may not repeat in a row or a column.
    pub(crate) fn has_lines(&self) -> bool {
        self.sets().any(|set| set.kind == HouseKind::Row)
    }

    /// The number of digits. A square grid usually has as many rows and columns.
    #[inline]
    pub fn size(&self) -> usize {
        self.tables().size
    }

    /// The height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.tables().rows
    }

    /// The width.
    #[inline]
    pub fn columns(&self) -> usize {
        self.tables().columns
    }

    /// What the digits count as in sums and other arithmetic: from 1, or in some layouts from 0.
    #[inline]
    pub fn numbers(&self) -> RangeInclusive<i64> {
        let lowest = i64::from(self.tables().lowest);
        lowest..=lowest + self.size() as i64 - 1
    }

    /// What a digit counts as. Where the [numbers](Self::numbers) start at 0, it is one less than its value.
    #[inline]
    pub fn number(&self, digit: Digit) -> i64 {
        self.numbers().start() + digit.index() as i64
    }

    /// The digit that counts as `number`.
    pub fn digit(&self, number: i64) -> Option<Digit> {
        let numbers = self.numbers();
        numbers.contains(&number).then(|| Digit::new((number - numbers.start()) as u8 + 1))?
    }

    /// The symbols that show each digit as its number, as far as ten go.
    #[inline]
    pub(crate) fn alphabet(&self) -> Alphabet {
        if self.tables().lowest == 0 { Alphabet::FROM_ZERO } else { Alphabet::for_size(self.size()) }
    }

    /// The shape of the boxes, if there are any.
    #[inline]
    pub fn box_shape(&self) -> Option<BoxShape> {
        self.tables().box_shape
    }

    /// The digits from 1 to the size.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::up_to(self.size())
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.tables().cells
    }

    /// The cell in this row and column, both from 0, if it is inside the grid.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        if self.has_gaps() {
            let place = self.cells().binary_search_by_key(&(row, column), |cell| (cell.row(), cell.column()));
            return place.ok().map(|index| self.cells()[index]);
        }
        (row < self.rows() && column < self.columns())
            .then(|| Cell::new(row, column, row * self.columns() + column))
    }

    /// Whether `cell` is one of its own.
    #[inline]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.cells().get(cell.index()) == Some(&cell)
    }

    /// The cells that a text names as they display, with spaces between them: `r1c1 r2c1`.
    ///
    /// # Errors
    ///
    /// If a name is no cell of this grid.
    pub fn parse_cells(&self, names: &str) -> Result<Vec<Cell>, GridError> {
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let cell = |name: &str| {
            let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
            self.cell(index(row)?, index(column)?)
        };
        names.split_whitespace().map(|name| cell(name).ok_or_else(|| GridError::Cell(name.into()))).collect()
    }

    /// Every house: the rows, then the columns, the boxes, and any that were added.
    #[inline]
    pub fn houses(&self) -> &[House] {
        &self.tables().houses
    }

    /// The rows, columns and regions that have too few cells to be houses, and only forbid repeats.
    #[inline]
    pub(crate) fn short_sets(&self) -> &[House] {
        &self.tables().short
    }

    /// The houses, and then the [short sets](Self::short_sets).
    pub(crate) fn sets(&self) -> impl Iterator<Item = &House> + Clone {
        self.houses().iter().chain(self.short_sets())
    }

    /// Whether the houses say it all: every cell is in one, and there is no short set.
    pub(crate) fn is_all_houses(&self) -> bool {
        self.short_sets().is_empty() && self.tables().houses_of.iter().all(|houses| !houses.is_empty())
    }

    /// For each square whose rows and then columns are houses, the index of its first row.
    #[inline]
    pub(crate) fn squares(&self) -> &[usize] {
        &self.tables().squares
    }

    /// The houses that hold `cell`, as rising indices into [`houses`](Self::houses).
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[usize] {
        &self.tables().houses_of[cell.index()]
    }

    /// The other cells that share a house, or a shorter line or box, with `cell`, in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let tables = self.tables();
        let find = || tables.cells.iter().map(|&cell| tables.find_peers(cell)).collect();
        &tables.peers.get_or_init(find)[cell.index()]
    }

    /// Whether `a` and `b` are [peers](Self::peers).
    #[inline]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        if !self.short_sets().is_empty() {
            return self.peers(a).binary_search(&b).is_ok();
        }
        a != b && self.houses_of(a).iter().any(|house| self.houses_of(b).contains(house))
    }
}

impl PartialEq for Geometry {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.tables(), other.tables());
        std::ptr::eq(a, b)
            || (a.size, a.lowest, &a.cells, &a.houses, &a.short)
                == (b.size, b.lowest, &b.cells, &b.houses, &b.short)
    }
}

impl Eq for Geometry {}

impl Hash for Geometry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.houses().hash(state);
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Geometry")
            .field("size", &self.size())
            .field("box_shape", &self.box_shape())
            .field("houses", &self.houses().len())
            .finish()
    }
}
