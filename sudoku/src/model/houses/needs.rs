//! The rules of Sudoku as needs: each cell needs a digit, and each house needs a place for each digit.
//!
//! A need is a word with a bit for each candidate that can still meet it. The cells' needs come
//! first, so a cell's index is that of its need. Each house then has one per digit.

use std::hint::select_unpredictable;

use crate::grid::Geometry;

/// Two bits beyond any candidate. A need that has them never looks down to its last candidate.
pub(super) const MUTED: u64 = 3 << 62;

/// A digit in a cell, both counted from 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

/// A cell's place in one of its houses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    /// The house's need for the first digit.
    first_need: u32,
    pub place: u32,
}

impl Seat {
    fn new(cell_count: usize, size: usize, house: usize, place: usize) -> Self {
        Self { first_need: (cell_count + house * size) as u32, place: place as u32 }
    }

    #[inline]
    pub fn need(self, digit: usize) -> usize {
        self.first_need as usize + digit
    }
}

/// A cell with its seats in a row, a column and a box, which are worth having inline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seated {
    pub cell: usize,
    pub seats: [Seat; 3],
}

#[derive(Debug)]
pub(super) struct Needs {
    size: usize,
    cell_count: usize,
    /// Indexed like the needs: every cell, and then the cells of each house.
    seated: Box<[Seated]>,
    /// Per need of a house, its digit.
    digits: Box<[u8]>,
    /// Per cell, its seats in further houses. Empty if no cell has any.
    further: Box<[Vec<Seat>]>,
}

impl Needs {
    pub fn new(geometry: &Geometry) -> Self {
        let (size, cell_count, houses) = (geometry.size(), geometry.cells().len(), geometry.houses());
        let seat = |house, place| Seat::new(cell_count, size, house, place);
        let mut seats = vec![Vec::new(); cell_count];
        for (index, house) in houses.iter().enumerate() {
            house.cells().iter().enumerate().for_each(|(at, cell)| seats[cell.index()].push(seat(index, at)));
        }
        // A cell in no house is never looked at, as such a grid is left to pairs.
        seats.iter_mut().filter(|seats| seats.is_empty()).for_each(|seats| seats.push(seat(0, 0)));
        // A cell with no box sits in its column twice.
        let seated = |cell: usize| Seated {
            cell,
            seats: std::array::from_fn(|at| seats[cell][at.min(seats[cell].len() - 1)]),
        };
        let cells = geometry.cells().iter().chain(houses.iter().flat_map(|house| house.cells()));
        let digits = std::iter::repeat_n(0, cell_count).chain(houses.iter().flat_map(|_| 0..size as u8));
        let has_further = seats.iter().any(|seats| seats.len() > 3);
        let further =
            seats.iter().filter(|_| has_further).map(|seats| seats.iter().skip(3).copied().collect());
        Self {
            size,
            cell_count,
            seated: cells.map(|cell| seated(cell.index())).collect(),
            digits: digits.collect(),
            further: further.collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.seated.len()
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The needs of an empty grid.
    pub fn blank(&self, mute_houses: bool) -> Vec<u64> {
        let muted = |need| if mute_houses && need >= self.cell_count { MUTED } else { 0 };
        (0..self.len()).map(|need| ((1 << self.size) - 1) | muted(need)).collect()
    }

    pub fn seat(&self, house: usize, place: usize) -> Seat {
        Seat::new(self.cell_count, self.size, house, place)
    }

    /// The digit of a house's need.
    #[inline]
    pub fn digit(&self, need: usize) -> usize {
        self.digits[need].into()
    }

    pub fn has_further(&self) -> bool {
        !self.further.is_empty()
    }

    #[inline]
    pub fn seated(&self, cell: usize) -> &Seated {
        &self.seated[cell]
    }

    #[inline]
    pub fn further(&self, cell: usize) -> &[Seat] {
        self.further.get(cell).map_or(&[], Vec::as_slice)
    }

    /// The cells of a seat's house, by place.
    #[inline]
    pub fn house(&self, seat: Seat) -> &[Seated] {
        &self.seated[seat.need(0)..]
    }

    /// The cell and the digit that a bit of a need stands for.
    #[inline]
    pub fn decode(&self, need: usize, bit: usize) -> (&Seated, usize) {
        let (digit, is_cell) = (self.digit(need), need < self.cell_count);
        let at = select_unpredictable(is_cell, need, need - digit + bit);
        (&self.seated[at], select_unpredictable(is_cell, bit, digit))
    }

    /// Every candidate that meets a need in an empty grid.
    pub fn candidates(&self, need: usize) -> impl Iterator<Item = Candidate> {
        let decoded = (0..self.size).map(move |bit| self.decode(need, bit));
        decoded.map(|(seated, digit)| Candidate { cell: seated.cell, digit })
    }

    /// Folds over all the seats of a cell. One may come twice.
    #[inline(always)]
    pub fn fold_seats<T>(&self, cell: usize, start: T, mut add: impl FnMut(T, Seat) -> T) -> T {
        let mut total = start;
        for seat in self.seated(cell).seats {
            total = add(total, seat);
        }
        for &seat in self.further(cell) {
            total = add(total, seat);
        }
        total
    }
}
