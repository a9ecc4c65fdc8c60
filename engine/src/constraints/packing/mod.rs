//! Items in bins, and rectangles on a floor.

mod bins;
mod rectangles;

pub use bins::BinPacking;
pub(crate) use bins::Bins;
pub(crate) use rectangles::Layout;
pub use rectangles::Rectangles;

super::kinds::kinds! { super::Bins, rectangles::Layout, }
