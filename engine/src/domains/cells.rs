//! Words that backtracking restores: propagators' state, and the bitsets of wide domains.

use std::fmt;
use std::marker::PhantomData;

/// A handle to a value that the engine restores on backtracking.
///
/// Made by [`Setup::trailed`](crate::Setup::trailed), and used through
/// [`Domains::get`](crate::Domains::get) and [`Domains::set`](crate::Domains::set). The default
/// is a placeholder for a propagator to hold until it is attached; using it panics.
#[derive(Clone, Copy)]
pub struct Trailed<T> {
    pub(crate) cell: u32,
    kind: PhantomData<T>,
}

impl<T> Trailed<T> {
    pub(crate) fn new(cell: u32) -> Self {
        Self { cell, kind: PhantomData }
    }
}

impl<T> Default for Trailed<T> {
    fn default() -> Self {
        Self::new(u32::MAX)
    }
}

impl<T> fmt::Debug for Trailed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trailed").field(&self.cell).finish()
    }
}

/// A type that a [`Trailed`] cell can hold: anything that fits 64 bits.
pub trait TrailedValue: Copy {
    /// Packs the value.
    fn to_bits(self) -> u64;
    /// Unpacks what [`to_bits`](Self::to_bits) made.
    fn from_bits(bits: u64) -> Self;
}

macro_rules! trailed_integers {
    ($($integer:ty),*) => {$(
        impl TrailedValue for $integer {
            #[inline]
            fn to_bits(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
trailed_integers!(u64, i64, u32, usize);

impl TrailedValue for bool {
    #[inline]
    fn to_bits(self) -> u64 {
        self.into()
    }

    #[inline]
    fn from_bits(bits: u64) -> Self {
        bits != 0
    }
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    bits: u64,
    saved_at: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    cells: Vec<Cell>,
    trail: Vec<(u32, Cell)>,
}

impl Cells {
    /// Adds `count` cells that hold `bits` at every level so far, and returns the first.
    pub fn allocate(&mut self, count: usize, bits: u64) -> u32 {
        let first = self.cells.len();
        self.cells.resize(first + count, Cell { bits, saved_at: 0 });
        first as u32
    }

    #[inline]
    pub fn get(&self, index: u32) -> u64 {
        self.cells[index as usize].bits
    }

    #[inline]
    pub fn set(&mut self, index: u32, bits: u64, level: u32) {
        let cell = &mut self.cells[index as usize];
        if cell.saved_at != level {
            self.trail.push((index, *cell));
        }
        *cell = Cell { bits, saved_at: level };
    }

    #[inline]
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub fn undo(&mut self, mark: usize) {
        for &(index, cell) in self.trail[mark..].iter().rev() {
            self.cells[index as usize] = cell;
        }
        self.trail.truncate(mark);
    }
}
