use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{BoxShape, Cell, DigitSet, GridError, House, HouseKind};

/// The cells of a square grid and the houses that they form. Cheap to clone.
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

/// The usual layouts are static, so that threads do not fight over a reference count.
#[derive(Clone)]
enum Handle {
    Usual(&'static Layout),
    Other(Arc<Layout>),
}

struct Layout {
    size: usize,
    box_shape: Option<BoxShape>,
    cells: Box<[Cell]>,
    houses: Vec<House>,
    houses_of: Vec<SmallVec<[usize; 4]>>,
    peers: OnceLock<Vec<Box<[Cell]>>>,
}

impl Layout {
    fn lines(size: usize) -> Self {
        let cells = (0..size * size).map(|i| Cell::new(i / size, i % size, size)).collect();
        let mut layout = Self {
            size,
            box_shape: None,
            cells,
            houses: Vec::new(),
            houses_of: vec![SmallVec::new(); size * size],
            peers: OnceLock::new(),
        };
        layout.partition(HouseKind::Row, Cell::row);
        layout.partition(HouseKind::Column, Cell::column);
        layout
    }

    fn boxed(shape: BoxShape) -> Self {
        let mut layout = Self::lines(shape.size());
        if shape.rows > 1 && shape.columns > 1 {
            layout.box_shape = Some(shape);
            layout.partition(HouseKind::Box, |cell| shape.box_of(cell));
        }
        layout
    }

    fn partition(&mut self, kind: HouseKind, house_of: impl Fn(Cell) -> usize) {
        let mut houses = vec![Vec::with_capacity(self.size); self.size];
        for &cell in &self.cells {
            houses[house_of(cell)].push(cell);
        }
        for cells in houses {
            self.add(kind, cells);
        }
    }

    fn add(&mut self, kind: HouseKind, cells: Vec<Cell>) {
        for cell in &cells {
            self.houses_of[cell.index()].push(self.houses.len());
        }
        let last = self.houses.iter().rfind(|house| house.kind == kind);
        let number = last.map_or(1, |house| house.number + 1);
        self.houses.push(House { kind, number, cells: cells.into() });
    }

    fn find_peers(&self, cell: Cell) -> Box<[Cell]> {
        let houses = self.houses_of[cell.index()].iter();
        let mut peers: Vec<Cell> = houses.flat_map(|&house| self.houses[house].cells()).copied().collect();
        peers.retain(|&peer| peer != cell);
        peers.sort_unstable();
        peers.dedup();
        peers.into()
    }
}

static USUAL: [OnceLock<Layout>; Geometry::MAX_SIZE + 1] = [const { OnceLock::new() }; _];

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
            Self(Handle::Other(Arc::new(Layout::boxed(shape))))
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
        let old = self.layout();
        let mut layout = Layout {
            cells: old.cells.clone(),
            houses: old.houses.clone(),
            houses_of: old.houses_of.clone(),
            peers: OnceLock::new(),
            ..*old
        };
        for house in houses {
            let mut cells: Vec<Cell> = house.into_iter().collect();
            assert!(
                cells.iter().all(|cell| old.cells.get(cell.index()) == Some(cell)),
                "a cell of another grid"
            );
            cells.sort_unstable();
            cells.dedup();
            if cells.len() != old.size {
                return Err(GridError::CellCount { found: cells.len(), expected: old.size });
            }
            layout.add(kind, cells);
        }
        Ok(Self(Handle::Other(Arc::new(layout))))
    }

    #[inline]
    fn usual(shape: BoxShape) -> Self {
        Self(Handle::Usual(USUAL[shape.size()].get_or_init(|| Layout::boxed(shape))))
    }

    #[inline]
    fn layout(&self) -> &Layout {
        match &self.0 {
            Handle::Usual(layout) => layout,
            Handle::Other(layout) => layout,
        }
    }

    /// Whether this is the 9×9 grid with 3×3 boxes and no other house.
    #[inline]
    pub fn is_classic(&self) -> bool {
        let layout = self.layout();
        layout.size == 9 && layout.box_shape.is_some() && layout.houses.len() == 27
    }

    /// The number of rows, of columns and of digits.
    #[inline]
    pub fn size(&self) -> usize {
        self.layout().size
    }

    /// The shape of the boxes, if there are any.
    #[inline]
    pub fn box_shape(&self) -> Option<BoxShape> {
        self.layout().box_shape
    }

    /// The digits from 1 to the size.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::up_to(self.size())
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.layout().cells
    }

    /// The cell in this row and column, both from 0, if it is inside the grid.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        let size = self.size();
        (row < size && column < size).then(|| Cell::new(row, column, size))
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
        &self.layout().houses
    }

    /// The houses that hold `cell`, as rising indices into [`houses`](Self::houses).
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[usize] {
        &self.layout().houses_of[cell.index()]
    }

    /// The other cells that share a house with `cell`, in reading order.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        let layout = self.layout();
        let find = || layout.cells.iter().map(|&cell| layout.find_peers(cell)).collect();
        &layout.peers.get_or_init(find)[cell.index()]
    }

    /// Whether `a` and `b` are different cells that share a house.
    #[inline]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        a != b && self.houses_of(a).iter().any(|house| self.houses_of(b).contains(house))
    }
}

impl PartialEq for Geometry {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.layout(), other.layout()) || self.houses() == other.houses()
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
