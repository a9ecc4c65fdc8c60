//! Pictures of puzzles: SVG, PDF booklets (with the feature `pdf`), and a page that steps through a path.
//!
//! ```
//! use arcwise_sudoku::Puzzle;
//! use arcwise_sudoku::draw::{self, Picture};
//! use arcwise_sudoku::logic::Explainer;
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! assert!(Picture::puzzle(&puzzle).title("Monday").svg().contains("Monday"));
//! assert!(draw::html(&Explainer::new().explain(&puzzle)?).contains("Hidden single"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "pdf")]
mod booklet;
mod caption;
mod digits;
mod grid;
mod html;
mod outline;
mod pattern;
mod picture;
mod scene;
mod variants;

#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Paper};
pub use html::html;
pub use picture::Picture;
#[cfg(feature = "pdf")]
pub use scene::pdf::PdfError;
