use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::time::Duration;

use super::attempt::{Made, Workshop};
use super::crew::Crew;
use super::{GeneratorBuilder, RequestError};
use crate::clock::Instant;
use crate::grid::Puzzle;
use crate::solver::{Budget, SolveError};

/// An endless series of different puzzles, each with exactly one solution.
///
/// The same settings give the same series on any machine and any number of threads. To avoid
/// repeats, it keeps a 64-bit hash of each puzzle.
///
/// ```
/// use std::time::Duration;
/// use arcwise_sudoku::generate::Generator;
/// use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};
///
/// let mut generator = Generator::builder().template(Puzzle::new(Geometry::new(6)?)).build()?;
/// let puzzle = generator.generate_within(Duration::from_secs(60))?;
/// assert_eq!(Solver::new().count(&puzzle, None)?, Count::Exactly(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator {
    settings: GeneratorBuilder,
    source: Source,
    ready: VecDeque<Made>,
    seen: HashSet<u64>,
}

enum Source {
    Caller { workshop: Box<Workshop>, next: u64 },
    Threads(Crew),
}

impl Generator {
    /// The default settings, to be changed: classic puzzles of any difficulty, from the seed 0.
    pub fn builder() -> GeneratorBuilder {
        GeneratorBuilder::default()
    }

    pub(super) fn new(settings: &GeneratorBuilder) -> Result<Self, RequestError> {
        let mut workshop = Box::new(Workshop::new(settings)?);
        workshop.check_template()?;
        let crew = if settings.threads > 1 {
            let workshops = (0..settings.threads).map(|_| Workshop::new(settings));
            // Where the system refuses threads, the caller's makes the same puzzles.
            Crew::start(workshops.collect::<Result<_, _>>()?).ok()
        } else {
            None
        };
        let source = crew.map_or(Source::Caller { workshop, next: 0 }, Source::Threads);
        Ok(Self { settings: settings.clone(), source, ready: VecDeque::new(), seen: HashSet::new() })
    }

    /// The next puzzle. If no further one meets the settings, only the
    /// [token](GeneratorBuilder::cancel) ends the call: see [`generate_within`](Self::generate_within).
    ///
    /// # Errors
    ///
    /// [`SolveError::Cancelled`] once the token is set.
    pub fn generate(&mut self) -> Result<Puzzle, SolveError> {
        self.generate_by(None)
    }

    /// The next puzzle, unless it takes longer than `timeout`. The series loses nothing by a
    /// call that fails: the next one takes it up again.
    ///
    /// # Errors
    ///
    /// [`SolveError::Timeout`], or as for [`generate`](Self::generate).
    pub fn generate_within(&mut self, timeout: Duration) -> Result<Puzzle, SolveError> {
        self.generate_by(Instant::now().checked_add(timeout))
    }

    /// A slice of [`generate`](Self::generate) that needs no clock: the next puzzle, if one more attempt brings it.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Self::generate).
    pub fn attempt(&mut self) -> Result<Option<Puzzle>, SolveError> {
        self.attempt_by(&Budget::new(None, self.settings.cancel.clone()))
    }

    fn generate_by(&mut self, deadline: Option<Instant>) -> Result<Puzzle, SolveError> {
        let budget = Budget::new(deadline, self.settings.cancel.clone());
        loop {
            if let Some(puzzle) = self.attempt_by(&budget)? {
                return Ok(puzzle);
            }
        }
    }

    fn attempt_by(&mut self, budget: &Budget) -> Result<Option<Puzzle>, SolveError> {
        match &mut self.source {
            _ if budget.is_spent() => return Err(budget.reason()),
            _ if !self.ready.is_empty() => {}
            Source::Threads(crew) => self.ready.extend(crew.next_block(budget)?),
            Source::Caller { workshop, next } => {
                self.ready.extend(workshop.attempt(*next, budget)?);
                *next += 1;
            }
        }
        Ok(self.ready.pop_front().filter(|made| self.seen.insert(made.fingerprint)).map(|made| made.puzzle))
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("settings", &self.settings).finish_non_exhaustive()
    }
}
