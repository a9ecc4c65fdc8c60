use super::grade::grade;
use super::path::Finder;
use super::repertoire::Repertoire;
use super::{Grade, Path, Step};
use crate::grid::{Puzzle, Solution};
use crate::rules::{Board, Rating, Rules, Words};
use crate::solver::{Answer, Budget, SolveError, Solver};

/// Why a puzzle has no hint, path or rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// Every cell is filled, and rightly.
    #[error("the grid is already finished")]
    Finished,
    /// The puzzle has no solution.
    #[error("no solution")]
    Impossible,
    /// The puzzle has several solutions, and so no rating.
    #[error("more than one solution")]
    Multiple,
    /// The work was given up.
    #[error(transparent)]
    Stopped(#[from] SolveError),
}

/// Gives hints, explains and rates. Keep one for many puzzles, and one per thread.
///
/// It solves each puzzle first, and argues from uniqueness only where that is proved and the
/// rules are those of rows, columns and boxes alone.
///
/// ```
/// use arcwise_sudoku::Puzzle;
/// use arcwise_sudoku::logic::{Explainer, Level};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut explainer = Explainer::new();
/// assert_eq!(explainer.rate(&puzzle)?.level(), Level::Easy);
/// assert_eq!(explainer.hint(&puzzle)?.unwrap().technique(), "hidden-single");
/// assert_eq!(explainer.explain(&puzzle)?.steps().len(), 51);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Explainer {
    rules: Rules,
    pub(super) solver: Solver,
    /// The latest puzzle that was solved.
    solved: Option<(Puzzle, Answer)>,
}

impl Explainer {
    /// An explainer with every built-in technique, and no time limit.
    pub fn new() -> Self {
        Self::with_solver(Solver::new())
    }

    /// One that counts solutions with `solver`, whose time limit and cancellation token then hold
    /// for the whole of each call.
    pub fn with_solver(solver: Solver) -> Self {
        Self { rules: Rules::all(), solver, solved: None }
    }

    /// Chooses the techniques. Their order only decides between those of equal difficulty.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// As [`Solver::solve`]. The answer for the latest puzzle is kept, so this and the other
    /// methods share one search.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        if let Some((_, answer)) = self.solved.as_ref().filter(|(solved, _)| solved == puzzle) {
            return Ok(answer.clone());
        }
        let answer = self.solver.solve(puzzle)?;
        self.solved = Some((puzzle.clone(), answer.clone()));
        Ok(answer)
    }

    /// The easiest next step, or `None` if no technique applies.
    ///
    /// # Errors
    ///
    /// If the puzzle is finished or has no solution, or the work is stopped.
    pub fn hint(&mut self, puzzle: &Puzzle) -> Result<Option<Step>, LogicError> {
        let budget = self.solver.budget();
        let is_unique = self.only_solution(puzzle)?.is_some();
        Ok(self.finder(puzzle, is_unique, &budget).easiest(&Board::new(puzzle))?)
    }

    /// Every step up to the first that places a digit, or as far as the techniques go.
    ///
    /// # Errors
    ///
    /// As for [`hint`](Self::hint).
    pub fn next_digit(&mut self, puzzle: &Puzzle) -> Result<Path, LogicError> {
        let budget = self.solver.budget();
        let is_unique = self.only_solution(puzzle)?.is_some();
        Ok(Path::find_until(puzzle, &self.finder(puzzle, is_unique, &budget), None, |step| {
            step.placement().is_some()
        })?)
    }

    /// Every step that can be taken now, the easiest first. The position need have no solution.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn hints(&mut self, puzzle: &Puzzle) -> Result<Vec<Step>, SolveError> {
        let budget = self.solver.budget();
        let matters = self.rules.iter().any(|rule| rule.assumes_uniqueness() || rule.is_last_resort());
        let is_unique = matters && matches!(self.solve(puzzle)?, Answer::Unique(_));
        self.finder(puzzle, is_unique, &budget).all(&Board::new(puzzle))
    }

    /// The whole path, with a guess wherever no technique applies. If the puzzle has several
    /// solutions, the path ends there instead.
    ///
    /// # Errors
    ///
    /// As for [`hint`](Self::hint).
    pub fn explain(&mut self, puzzle: &Puzzle) -> Result<Path, LogicError> {
        let budget = self.solver.budget();
        let solution = self.only_solution(puzzle)?;
        Ok(Path::find(puzzle, &self.finder(puzzle, solution.is_some(), &budget), solution.as_ref())?)
    }

    /// The rating of the hardest step that the puzzle needs, among the [rated](crate::rules::Difficulty)
    /// techniques. Turning, mirroring, shuffling or relabelling the grid leaves it unchanged.
    ///
    /// # Errors
    ///
    /// If the puzzle has several solutions, or as for [`hint`](Self::hint).
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Grade, LogicError> {
        self.rate_up_to(puzzle, Rating::MAX)
    }

    /// As [`rate`](Self::rate), but it tries no step above `ceiling`. A puzzle that needs one
    /// quickly gets a [lower bound](Grade::is_lower_bound).
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn rate_up_to(&mut self, puzzle: &Puzzle, ceiling: Rating) -> Result<Grade, LogicError> {
        let budget = self.solver.budget();
        self.only_solution(puzzle)?.ok_or(LogicError::Multiple)?;
        Ok(self.rate_unique(puzzle, ceiling, &budget)?)
    }

    /// As [`rate_up_to`](Self::rate_up_to), for a puzzle that is known to have one solution.
    pub(crate) fn rate_unique(
        &self,
        puzzle: &Puzzle,
        ceiling: Rating,
        budget: &Budget,
    ) -> Result<Grade, SolveError> {
        grade(Board::new(puzzle), &Repertoire::new(&self.rules, puzzle, true, budget), ceiling, budget)
    }

    /// As [`explain`](Self::explain), for a puzzle that is known to have this solution only.
    pub(crate) fn explain_unique(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<Path, SolveError> {
        Path::find(puzzle, &self.finder(puzzle, true, budget), Some(solution))
    }

    /// The solution of an unfinished puzzle, or `None` if it has several.
    fn only_solution(&mut self, puzzle: &Puzzle) -> Result<Option<Solution>, LogicError> {
        match self.solve(puzzle)? {
            Answer::Impossible => Err(LogicError::Impossible),
            _ if !puzzle.values().contains(&0) => Err(LogicError::Finished),
            Answer::Unique(solution) => Ok(Some(solution)),
            Answer::Multiple(_) => Ok(None),
        }
    }

    fn finder<'a>(&self, puzzle: &Puzzle, is_unique: bool, budget: &'a Budget) -> Finder<'a> {
        Finder {
            repertoire: Repertoire::new(&self.rules, puzzle, is_unique, budget),
            words: Words::new(puzzle),
            budget,
        }
    }
}

impl Default for Explainer {
    fn default() -> Self {
        Self::new()
    }
}
