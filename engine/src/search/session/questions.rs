//! What a session can be asked about solutions.

use super::premise::Premise;
use super::state::{Question, Session};
use crate::model::Solution;
use crate::propagation::Stopped;
use crate::search::core::Answer;
use crate::search::outcome::Best;
use crate::search::strategies::{Optimizer, Prospector, places, scatter};
use crate::variables::{Atom, IntSet, IntVar};

impl Session {
    /// A solution, optimal if the model has an objective, or `None` if there is none.
    /// [`core`](Self::core) then says why.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    pub fn solve(&mut self) -> Result<Option<Solution>, Stopped> {
        self.best().proved()
    }

    /// Like [`solve`](Self::solve), but a search that is stopped still gives its best solution.
    pub fn best(&mut self) -> Best {
        let Some(fresh) = Optimizer::new(&self.core.aim().costs) else {
            if self.begin(|question| matches!(question, Question::Solve).then_some(())).is_none() {
                self.core.follow_hints();
            }
            let found = self.find();
            return match self.end(Question::Solve, found) {
                Ok(found) => Best::new(found, Ok(())),
                Err(stopped) => Best::Unknown(stopped),
            };
        };
        let resumed = self.begin(|question| match question {
            Question::Optimize(optimizer, last) => Some((optimizer, last)),
            _ => None,
        });
        if resumed.is_none() {
            self.core.follow_hints();
        }
        let (mut optimizer, mut last) = resumed.unwrap_or((fresh, None));
        let end = self.optimize(&mut optimizer, &mut last);
        Best::new(last.clone(), self.end(Question::Optimize(optimizer, last), end))
    }

    fn optimize(&mut self, optimizer: &mut Optimizer, last: &mut Option<Solution>) -> Result<(), Stopped> {
        let premises = self.premises();
        for _ in 0..self.limits.solutions.unwrap_or(u64::MAX) {
            if !optimizer.improve_under(&mut self.core, &premises)? {
                if last.is_none() {
                    self.keep_blame(&premises);
                }
                return Ok(());
            }
            *last = Some(self.solution()?);
        }
        Err(Stopped::SolutionLimit)
    }

    /// A solution drawn at random, or `None` if there is none. An objective plays no part.
    ///
    /// Different seeds give varied solutions, though not each with equal chances. The same calls
    /// on a new session give the same ones.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    pub fn sample(&mut self, seed: u64) -> Result<Option<Solution>, Stopped> {
        if self
            .begin(|question| matches!(question, Question::Sample(was) if was == seed).then_some(()))
            .is_none()
        {
            let vars = self.shown.clone().unwrap_or_else(|| self.core.domains().all_vars().collect());
            scatter(&mut self.core, vars, seed);
        }
        let found = self.find();
        self.end(Question::Sample(seed), found)
    }

    fn find(&mut self) -> Result<Option<Solution>, Stopped> {
        if self.limits.solutions == Some(0) {
            return Err(Stopped::SolutionLimit);
        }
        let premises = self.premises();
        if self.core.solve(&premises)? == Answer::Solution {
            return self.solution().map(Some);
        }
        self.keep_blame(&premises);
        Ok(None)
    }

    fn solution(&mut self) -> Result<Solution, Stopped> {
        let solution = self.mapping.solution(self.core.domains());
        self.breach = self.checker.check(&solution).err();
        if self.breach.is_some() { Err(Stopped::FailedCheck) } else { Ok(solution) }
    }

    /// The values of `vars` that propagation leaves, with no search, or `None` if it finds a conflict.
    ///
    /// This is quick, and keeps every value that is in a solution, but may keep others too. What the
    /// session has learnt takes part, so the answer can get sharper from call to call.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the propagation first.
    ///
    /// # Panics
    ///
    /// On a variable of another model.
    #[track_caller]
    pub fn propagate(
        &mut self,
        vars: impl IntoIterator<Item = impl Into<IntVar>>,
    ) -> Result<Option<Vec<IntSet>>, Stopped> {
        let (vars, premises) = (self.own(vars), self.premises());
        self.begin(|question| matches!(question, Question::Propagate).then_some(()));
        let outcome = self.core.propagate(&premises);
        if !self.end(Question::Propagate, outcome)? {
            self.keep_blame(&premises);
            return Ok(None);
        }
        Ok(Some(vars.into_iter().map(|var| self.core.domains().to_set(var)).collect()))
    }

    /// Exactly the values that each of `vars` takes in some solution, or `None` if there is none.
    /// An objective plays no part. It takes up to two searches for each value that it returns.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    ///
    /// # Panics
    ///
    /// On a variable of another model.
    #[track_caller]
    pub fn possible_values(
        &mut self,
        vars: impl IntoIterator<Item = impl Into<IntVar>>,
    ) -> Result<Option<Vec<IntSet>>, Stopped> {
        let (vars, premises) = (self.own(vars), self.premises());
        let resumed = self.begin(|question| match question {
            Question::PossibleValues(prospector) if prospector.vars == vars => Some(prospector),
            _ => None,
        });
        let mut prospector = resumed.unwrap_or_else(|| Prospector::new(vars));
        let values = prospector.run(&mut self.core, &premises);
        if values == Ok(None) {
            self.keep_blame(&premises);
        }
        self.end(Question::PossibleValues(prospector), values)
    }

    /// After [`solve`](Self::solve), [`best`](Self::best), [`sample`](Self::sample),
    /// [`propagate`](Self::propagate) or [`possible_values`](Self::possible_values) found that there
    /// is no solution: rules and assumptions that cannot all hold. Otherwise it is empty.
    ///
    /// It comes at no cost, but may have more than it needs; [`diagnose`](Self::diagnose) has not.
    /// If it is empty, the constraints with no name have no solution.
    pub fn core(&self) -> &[Premise] {
        &self.blamed
    }

    fn keep_blame(&mut self, premises: &[Atom]) {
        let blamed = self.core.blame();
        self.blamed = places(premises, &blamed).filter_map(|place| self.premise(place)).collect();
    }

    #[track_caller]
    fn own(&self, vars: impl IntoIterator<Item = impl Into<IntVar>>) -> Vec<IntVar> {
        let vars: Vec<IntVar> = vars.into_iter().map(Into::into).collect();
        let is_own = |&var: &IntVar| self.core.domains().check(var).is_ok();
        assert!(vars.iter().all(is_own), "the variable is not one of the session's");
        vars
    }

    /// Starts a call. It gives what `resume` makes of the unfinished question, if that is this one.
    pub(super) fn begin<T>(&mut self, resume: impl FnOnce(Question) -> Option<T>) -> Option<T> {
        let resumed = self.unfinished.take().and_then(resume);
        if resumed.is_none() {
            self.core.clear_advice();
        }
        self.blamed.clear();
        self.breach = None;
        self.core.set_limits(&self.limits);
        resumed
    }

    /// Ends a call, and keeps its question if a limit stopped it.
    pub(super) fn end<T>(&mut self, question: Question, outcome: Result<T, Stopped>) -> Result<T, Stopped> {
        self.unfinished = (outcome.is_err() && self.breach.is_none()).then_some(question);
        outcome
    }
}
