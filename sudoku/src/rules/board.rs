use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use super::{Crossing, Deduction, Places};
use crate::grid::{Cell, Digit, DigitSet, Geometry, Puzzle};

#[derive(Clone, Copy, Debug)]
struct Marks {
    candidates: DigitSet,
    /// The candidates again if the cell is placed, or else nothing.
    placed: DigitSet,
}

/// The candidates of every cell, as a [`Technique`](super::Technique) sees them.
///
/// A placed cell has its digit as its one candidate. A house is an index into
/// [`Geometry::houses`]. The methods may panic on a cell or a house of another grid.
#[derive(Clone, Debug)]
pub struct Board {
    geometry: Geometry,
    marks: Box<[Marks]>,
    /// Bit `h % 64` is set if house `h` may have changed.
    changed: u64,
    crossings: Arc<OnceLock<Vec<Box<[Crossing]>>>>,
}

impl Board {
    /// The puzzle with its clues placed, and so removed from the candidates of their peers.
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = puzzle.geometry();
        let mut board = Self::blank(geometry);
        puzzle.clues().for_each(|(cell, digit)| board.place(cell, digit));
        geometry
            .cells()
            .iter()
            .for_each(|&cell| board.eliminate(cell, geometry.digits() - puzzle.candidates(cell)));
        board
    }

    pub(crate) fn blank(geometry: &Geometry) -> Self {
        let open = Marks { candidates: geometry.digits(), placed: DigitSet::EMPTY };
        Self {
            geometry: geometry.clone(),
            marks: vec![open; geometry.cells().len()].into(),
            changed: u64::MAX,
            crossings: Arc::default(),
        }
    }

    /// The cells and houses.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The cells of a house.
    #[inline]
    pub fn cells(&self, house: usize) -> &[Cell] {
        self.geometry.houses()[house].cells()
    }

    /// The digits that a cell can still take.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.marks[cell.index()].candidates
    }

    /// The digit that is placed in a cell, as a set: empty if the cell is open.
    #[inline]
    pub fn placed(&self, cell: Cell) -> DigitSet {
        self.marks[cell.index()].placed
    }

    /// Whether a cell has yet to be placed.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.placed(cell).is_empty()
    }

    /// Whether every cell is placed.
    pub fn is_full(&self) -> bool {
        self.marks.iter().all(|marks| !marks.placed.is_empty())
    }

    /// The digits that any of `cells` can take.
    #[inline]
    pub fn union(&self, cells: &[Cell]) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, &cell| digits | self.candidates(cell))
    }

    /// The cells of a house that have `digit` as a candidate.
    #[inline]
    pub fn places(&self, house: usize, digit: Digit) -> Places {
        let bit = |&cell: &Cell| u64::from(self.candidates(cell).contains(digit));
        Places::from_bits(self.cells(house).iter().rfold(0, |bits, cell| bits << 1 | bit(cell)))
    }

    /// The same places, as cells.
    pub fn cells_with(&self, house: usize, digit: Digit) -> impl Iterator<Item = Cell> + Clone {
        self.cells(house).iter().copied().filter(move |&cell| self.candidates(cell).contains(digit))
    }

    /// Placed cells outside `house` that keep `digit` from its open cells.
    pub(crate) fn blockers(&self, house: usize, digit: Digit) -> Vec<Cell> {
        let mut blockers = Vec::new();
        for &cell in self.cells(house).iter().filter(|&&cell| self.is_open(cell)) {
            if !blockers.iter().any(|&blocker| self.geometry.sees(cell, blocker)) {
                blockers.extend(
                    self.geometry.peers(cell).iter().find(|&&peer| self.placed(peer).contains(digit)),
                );
            }
        }
        blockers.sort_unstable();
        blockers
    }

    /// The cells that have exactly `size` candidates, in reading order.
    pub fn cells_of_size(&self, size: usize) -> impl Iterator<Item = Cell> + Clone {
        self.geometry.cells().iter().copied().filter(move |&cell| self.candidates(cell).len() == size)
    }

    /// The digits that some open cell can take.
    pub fn open_digits(&self) -> DigitSet {
        self.marks.iter().fold(DigitSet::EMPTY, |digits, marks| digits | (marks.candidates - marks.placed))
    }

    /// The cells that have `digit` and see all of `cells`, as targets for
    /// [`Findings::eliminate`](super::Findings::eliminate).
    pub fn seeing(&self, cells: &[Cell], digit: Digit) -> impl Iterator<Item = (Cell, DigitSet)> {
        let peers = cells.first().map_or(&[][..], |&first| self.geometry.peers(first));
        let sees_all = move |&&peer: &&Cell| {
            self.candidates(peer).contains(digit)
                && cells[1..].iter().all(|&cell| self.geometry.sees(peer, cell))
        };
        peers.iter().filter(sees_all).map(move |&peer| (peer, digit.into()))
    }

    /// The houses that share two cells or more with this one.
    #[inline]
    pub fn crossings(&self, house: usize) -> &[Crossing] {
        &self.crossings.get_or_init(|| Crossing::all(&self.geometry))[house]
    }

    /// The houses in which a cell may have changed since the technique last looked: outside a
    /// search, all of them. A pattern that rests on one house need be sought only in these.
    #[inline]
    pub fn changed_houses(&self) -> impl Iterator<Item = usize> + use<> {
        let (changed, count) = (self.changed, self.geometry.houses().len());
        let (mut first, mut rest) = (0, changed);
        std::iter::from_fn(move || {
            if rest == 0 {
                (first, rest) = (first + 64, changed);
            }
            let house = first + rest.trailing_zeros() as usize;
            rest &= rest.wrapping_sub(1);
            (changed != 0 && house < count).then_some(house)
        })
    }

    /// Places a digit, and removes it from the cell's peers.
    pub fn place(&mut self, cell: Cell, digit: Digit) {
        self.marks[cell.index()] = Marks { candidates: digit.into(), placed: digit.into() };
        for peer in self.geometry.peers(cell) {
            self.marks[peer.index()].candidates.remove(digit);
        }
    }

    /// Removes candidates from a cell.
    pub fn eliminate(&mut self, cell: Cell, digits: DigitSet) {
        self.marks[cell.index()].candidates -= digits;
    }

    /// Makes a deduction's placement and eliminations.
    pub fn apply(&mut self, deduction: &Deduction) {
        if let Some((cell, digit)) = deduction.placement() {
            self.place(cell, digit);
        }
        deduction.eliminations().iter().for_each(|&(cell, digit)| self.eliminate(cell, digit.into()));
    }

    /// Copies cells from a search, in which a last candidate counts as placed. Bit `i` of `which`
    /// and `sources[i]` stand for the cell at `first + i`, as do the bits of the result: the
    /// cells that differed, and those that are placed.
    #[inline(never)]
    pub(crate) fn mirror<S>(
        &mut self,
        first: usize,
        sources: &[S],
        which: u64,
        read: impl Fn(&S) -> u64,
    ) -> (u64, u64) {
        let marks = &mut self.marks[first..][..sources.len()];
        let (mut rest, mut differing, mut placed) = (which, 0, 0);
        while rest != 0 {
            let (at, bit) = (rest.trailing_zeros() as usize, rest & rest.wrapping_neg());
            rest ^= bit;
            let digits = read(&sources[at]);
            let (candidates, is_last) = (DigitSet::from_bits(digits), digits & digits.wrapping_sub(1) == 0);
            differing |= select_unpredictable(candidates == marks[at].candidates, 0, bit);
            placed |= select_unpredictable(is_last, bit, 0);
            marks[at] =
                Marks { candidates, placed: select_unpredictable(is_last, candidates, DigitSet::EMPTY) };
        }
        (differing, placed)
    }

    /// Sets the houses that changed, with bit `h % 64` for house `h`.
    #[inline]
    pub(crate) fn set_changed(&mut self, houses: u64) {
        self.changed = houses;
    }
}
