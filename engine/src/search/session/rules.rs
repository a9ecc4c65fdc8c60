//! What a session can be asked when there is no solution.

use super::premise::Premise;
use super::state::{Question, Session};
use crate::error::ModelError;
use crate::model::Model;
use crate::propagation::Stopped;
use crate::search::core::Answer;
use crate::search::limits::Limits;
use crate::search::outcome::Diagnosis;
use crate::search::settings::Search;
use crate::search::strategies::{Diagnoser, Relaxer};

impl Session {
    /// A minimal set of the rules that are on and the assumptions that contradict each other.
    /// Constraints with no name are taken to hold. The rules come first.
    pub fn diagnose(&mut self) -> Diagnosis<Premise> {
        let places = self.diagnose_places();
        let rules = self.rules.iter().filter(|rule| rule.is_on).map(|rule| Premise::Rule(rule.name.clone()));
        let suspects: Vec<_> =
            rules.chain(self.assumptions.iter().copied().map(Premise::Assumption)).collect();
        places.map(|place| suspects[place].clone())
    }

    fn diagnose_places(&mut self) -> Diagnosis<usize> {
        let resumed = self.begin(|question| match question {
            Question::Diagnose(diagnoser) => Some(diagnoser),
            _ => None,
        });
        let mut diagnoser = resumed.unwrap_or_else(|| {
            Diagnoser::new(self.switches(true).chain(self.assumptions.iter().copied()).collect())
        });
        let diagnosis = diagnoser.run(&mut self.core);
        if matches!(diagnosis, Diagnosis::Sufficient(..) | Diagnosis::Unknown(_)) {
            self.unfinished = Some(Question::Diagnose(diagnoser));
        }
        diagnosis
    }

    /// The names of as few rules as possible that must be switched off for there to be a solution
    /// under the assumptions: no names if there is one already, and `None` if switching off every
    /// rule would not help. It switches nothing off.
    ///
    /// # Errors
    ///
    /// If a [limit](Self::set_limits) stops the search first.
    pub fn fewest_to_drop(&mut self) -> Result<Option<Vec<String>>, Stopped> {
        let resumed = self.begin(|question| match question {
            Question::FewestToDrop(relaxer) => Some(relaxer),
            _ => None,
        });
        let mut relaxer = resumed.unwrap_or_else(|| {
            let musts = self.switches(false).map(|switch| !switch).chain(self.assumptions.iter().copied());
            Box::new(Relaxer::new(self.core.clone(), musts.collect(), self.switches(true).collect()))
        });
        relaxer.core.set_limits(&self.limits);
        let before = relaxer.core.statistics();
        let answer = relaxer.run();
        self.elsewhere += relaxer.core.statistics().since(before);
        let dropped = answer.map(|answer| {
            let broken =
                self.rules.iter().filter(|rule| rule.is_on && relaxer.core.domains().is_false(rule.switch));
            (answer == Answer::Solution).then(|| broken.map(|rule| rule.name.clone()).collect())
        });
        self.end(Question::FewestToDrop(relaxer), dropped)
    }
}

impl Model {
    /// A minimal set of [named](Self::post_named) constraints that contradict each other.
    /// Constraints with no name are taken to hold.
    ///
    /// ```
    /// use arcwise::{Diagnosis, Limits, Model};
    ///
    /// let mut model = Model::new();
    /// let (ann, bob) = (model.int_var(1..=5), model.int_var(1..=5));
    /// model.post_named("Ann on Monday", ann.is(1));
    /// model.post_named("Bob not on Friday", bob.is_not(5));
    /// model.post_named("Bob by Monday", bob.at_most(1));
    /// model.post(ann.ne(bob));
    /// let diagnosis = model.diagnose(&Limits::new())?;
    /// assert_eq!(diagnosis, Diagnosis::Minimal(vec!["Ann on Monday", "Bob by Monday"]));
    /// # Ok::<(), arcwise::ModelError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The model's first mistake.
    pub fn diagnose(&self, limits: &Limits) -> Result<Diagnosis<&str>, ModelError> {
        let mut session = Session::new(self.twin(), &Search::new())?;
        session.set_limits(limits.clone());
        Ok(session.diagnose_places().map(|place| self.names.all[place].as_str()))
    }
}
