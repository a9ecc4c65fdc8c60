//! Pictures of puzzles: SVG, PNG and PDF booklets (with the features `png` and `pdf`), and a page that steps through a path.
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
mod book;
mod caption;
mod digits;
mod grid;
mod html;
mod outline;
mod pattern;
mod picture;
mod rules;
mod scene;
mod variants;
mod vocabulary;

#[cfg(feature = "pdf")]
pub use book::{Booklet, Length, Paper, ParseLengthError};
pub use html::html;
pub use picture::Picture;
#[cfg(any(feature = "pdf", feature = "png"))]
pub use scene::font::{Font, FontError};
#[cfg(feature = "pdf")]
pub use scene::pdf::PdfError;
#[cfg(feature = "png")]
pub use scene::png::PngError;
pub use vocabulary::{Vocabulary, VocabularyError};
