//! Techniques that hold only where the puzzle has one solution.

mod bug;
mod escape;
mod loops;
mod unique_loop;

pub use bug::Bug;
pub use unique_loop::UniqueLoop;
