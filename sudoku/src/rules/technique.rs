use std::any::Any;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Board, Difficulty, Findings};

/// A way to find deductions. Add one to [`Rules`](super::Rules), and the solver runs it.
///
/// ```
/// use std::ops::ControlFlow;
/// use arcwise_sudoku::rules::{Board, Findings, Technique};
/// use arcwise_sudoku::Puzzle;
///
/// /// A digit with two places in a house leaves every cell that sees both.
/// struct SeesBoth;
///
/// impl Technique for SeesBoth {
///     fn name(&self) -> &'static str {
///         "sees-both"
///     }
///
///     fn find(&self, board: &Board, found: &mut Findings) -> ControlFlow<()> {
///         let geometry = board.geometry();
///         for house in board.changed_houses() {
///             for digit in geometry.digits() {
///                 let places = board.places(house, digit);
///                 let Some([a, b]) = places.pair().map(|pair| pair.map(|at| board.cells(house)[at])) else {
///                     continue;
///                 };
///                 let both = geometry.peers(a).iter().filter(|&&cell| geometry.sees(cell, b));
///                 found.eliminate(both.map(|&cell| (cell, digit.into())), |proof| {
///                     proof.house_holds(house, digit.into(), places);
///                 })?;
///             }
///         }
///         ControlFlow::Continue(())
///     }
/// }
///
/// let puzzle: Puzzle = "....12..........".parse()?;
/// assert!(!Board::new(&puzzle).deductions(&SeesBoth).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Technique: Any + Send + Sync {
    /// Its name in lists of rules and in statistics, such as `naked-pair`.
    fn name(&self) -> &'static str;

    /// The name of a group that selects it along with others, such as `subsets`.
    fn group(&self) -> Option<&'static str> {
        None
    }

    /// How hard its easiest deductions are. Harder ones are marked by [`Findings::rated`].
    /// By default it is tried after the fixed patterns and before the chains, and is not rated.
    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(64)
    }

    /// Whether it holds only where the puzzle has one solution. Such a technique could lose
    /// solutions, so the solver leaves it out.
    fn assumes_uniqueness(&self) -> bool {
        false
    }

    /// Whether it is so slow that it is tried only where no easier technique applies, and the puzzle has
    /// one solution. The solver leaves it out.
    fn is_last_resort(&self) -> bool {
        false
    }

    /// Reports every deduction on `board`, and returns as soon as `found` breaks.
    ///
    /// The board stands still meanwhile. In a search it may have no solution, and a placed
    /// digit may still be a candidate of the cell's peers.
    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()>;
}

impl<T: Technique + ?Sized> Technique for Arc<T> {
    fn name(&self) -> &'static str {
        (**self).name()
    }

    fn group(&self) -> Option<&'static str> {
        (**self).group()
    }

    fn difficulty(&self) -> Difficulty {
        (**self).difficulty()
    }

    fn assumes_uniqueness(&self) -> bool {
        (**self).assumes_uniqueness()
    }

    fn is_last_resort(&self) -> bool {
        (**self).is_last_resort()
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        (**self).find(board, found)
    }
}
