//! Rules beyond rows, columns and boxes, which combine freely. Each is a [`Variant`], as yours can be.
//!
//! ```
//! use arcwise_sudoku::variants::{Cage, Diagonal, Thermometer};
//! use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
//!
//! let grid = Geometry::new(4)?;
//! let puzzle = Puzzle::new(grid.clone())
//!     .with_variant(Thermometer::new(grid.parse_cells("r1c1 r1c2 r1c3 r1c4")?))?
//!     .with_variant(Cage::new(grid.parse_cells("r1c1 r2c1")?, 4))?
//!     .with_variant(Diagonal::Falling)?;
//! assert_eq!(Solver::new().count(&puzzle, None)?, Count::Exactly(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod form;
mod implied;
mod kinds;
mod list;
mod parts;
mod preset;
mod sketch;
mod term;
mod variant;

pub use form::Form;
pub(crate) use form::{Member, box_size};
pub use kinds::*;
pub(crate) use list::Variants;
pub use parts::Parts;
pub(crate) use parts::{Part, for_each_part};
pub use preset::Preset;
pub use sketch::Sketch;
pub(crate) use sketch::{Mark, Stroke, Tier};
pub use term::Term;
pub(crate) use term::{ReadTerm, Setting};
pub use variant::{Variant, VariantError};
