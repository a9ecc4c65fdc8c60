//! Items in bins, and rectangles on a floor.

mod bins;

pub use bins::BinPacking;
pub(crate) use bins::Bins;

super::kinds::kinds! { super::Bins, }
