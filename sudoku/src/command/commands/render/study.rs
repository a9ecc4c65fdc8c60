//! Solving and rating the puzzles that are to be drawn.

use std::thread;
use std::time::Duration;

use arcwise_sudoku::logic::{Explainer, Level, LogicError};
use arcwise_sudoku::{Answer, Puzzle, Solution, Solver};

use crate::command::document::Entry;
use crate::command::signals;
use crate::command::status::{Fatal, Status, say};

/// What is to be found out.
#[derive(Clone, Copy)]
pub struct Study {
    pub solves: bool,
    pub rates: bool,
    /// Whether to warn of a puzzle without a single solution, even if nothing else is asked.
    pub checks: bool,
    pub timeout: Duration,
}

#[derive(Default)]
pub struct Facts {
    /// The only solution.
    pub solution: Option<Solution>,
    pub level: Option<Level>,
    pub trouble: Option<LogicError>,
}

impl Study {
    /// The facts of each puzzle. It says which have no single solution.
    pub fn all(self, entries: &[Entry], threads: usize) -> Result<(Vec<Facts>, Status), Fatal> {
        let builder = Solver::builder().timeout(self.timeout).cancel(signals::cancel().clone());
        let work = |share: &[Entry]| -> Result<Vec<Facts>, Fatal> {
            let mut explainer = Explainer::with_solver(builder.build()?);
            Ok(share.iter().map(|entry| self.one(&entry.puzzle, &mut explainer)).collect())
        };
        let facts = thread::scope(|scope| {
            let shares = entries.chunks(entries.len().div_ceil(threads));
            let workers: Vec<_> =
                shares.map(|share| thread::Builder::new().spawn_scoped(scope, || work(share))).collect();
            let join = |worker: thread::ScopedJoinHandle<'_, _>| {
                worker.join().map_err(|_| "an internal error stopped the run")?
            };
            workers.into_iter().map(|worker| join(worker?)).collect::<Result<Vec<Vec<Facts>>, Fatal>>()
        })?;
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let mut status = Status::Success;
        for (Entry { place, .. }, facts) in entries.iter().zip(&facts).filter(|_| !signals::interrupted()) {
            match facts.trouble {
                None => {}
                Some(trouble) if !self.solves && !self.rates => {
                    say(format_args!("{place}: warning: {trouble}"))
                }
                Some(trouble @ LogicError::Multiple) => {
                    say(format_args!("{place}: warning: {trouble}, so no answer is drawn"))
                }
                Some(trouble) => {
                    say(format_args!("{place}: {trouble}"));
                    status = Status::Unanswered;
                }
            }
        }
        Ok((facts, status))
    }

    fn one(self, puzzle: &Puzzle, explainer: &mut Explainer) -> Facts {
        let mut facts = Facts::default();
        if self.solves || self.rates || self.checks {
            facts.trouble = self.find(puzzle, explainer, &mut facts).err();
        }
        facts
    }

    fn find(self, puzzle: &Puzzle, explainer: &mut Explainer, facts: &mut Facts) -> Result<(), LogicError> {
        match explainer.solve(puzzle)? {
            Answer::Impossible => return Err(LogicError::Impossible),
            Answer::Multiple(_) => return Err(LogicError::Multiple),
            Answer::Unique(solution) => facts.solution = Some(solution),
        }
        if self.rates && puzzle.values().contains(&0) {
            // Whatever is beyond this is of the last level, however long its rating would take.
            facts.level = Some(explainer.rate_up_to(puzzle, *Level::Master.ratings().end())?.level());
        }
        Ok(())
    }
}
