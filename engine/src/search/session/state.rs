//! A session, and the ways to change it.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use super::premise::Premise;
use crate::check::{Breach, Checker};
use crate::compile::{Compiled, Growing, Mapping};
use crate::error::ModelError;
use crate::model::{Model, Solution};
use crate::propagation::Inference;
use crate::search::core::Core;
use crate::search::limits::Limits;
use crate::search::outcome::Statistics;
use crate::search::settings::Search;
use crate::search::strategies::{Diagnoser, Optimizer, Prospector, Relaxer};
use crate::variables::{Atom, IntVar};

/// Answers one question after another about a model, and keeps what it learns: for a configurator,
/// an editor, or a search of your own.
///
/// Between questions you can change the [assumptions](Self::assume), [switch](Self::switch) named
/// rules off and on, and [add](Self::extend) variables and constraints.
///
/// ```
/// use arcwise::{IntSet, Model, Premise, Search, Session};
///
/// let mut model = Model::new();
/// let (start, end) = (model.int_var(9..=17), model.int_var(9..=17));
/// model.post_named("six hours", end.ge(start + 6));
///
/// let mut session = Session::new(model, &Search::new())?;
/// assert_eq!(session.possible_values([start])?, Some(vec![IntSet::from(9..=11)]));
/// session.assume([start.is(13)])?;
/// assert_eq!(session.solve()?, None);
/// assert_eq!(session.core(), [Premise::Rule("six hours".into()), Premise::Assumption(start.is(13))]);
/// session.switch("six hours", false)?;
/// assert!(session.solve()?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Budgets
///
/// The [limits](Self::set_limits) apply to each call. If they stop a question, asking it again goes
/// on from there, unless the session was changed or asked something else in between. So with
/// [`Limits::work`] any question can be answered in slices, with the same result as in one piece.
#[derive(Clone)]
pub struct Session {
    pub(super) growing: Growing,
    pub(super) core: Core,
    pub(super) mapping: Arc<Mapping>,
    pub(super) checker: Checker,
    pub(super) breach: Option<Breach>,
    /// The variables that tell solutions apart, unless all do.
    pub(super) shown: Option<Vec<IntVar>>,
    pub(super) rules: Vec<SwitchedRule>,
    pub(super) assumptions: Vec<Atom>,
    pub(super) limits: Limits,
    /// The question that a limit stopped.
    pub(super) unfinished: Option<Question>,
    pub(super) blamed: Vec<Premise>,
    /// The effort of searches on copies of the core.
    pub(super) elsewhere: Statistics,
}

#[derive(Clone, Debug)]
pub(super) struct SwitchedRule {
    pub name: String,
    /// True while the rule holds.
    pub switch: Atom,
    pub is_on: bool,
}

/// A question, and how far its answer has come.
#[derive(Clone)]
pub(super) enum Question {
    Solve,
    Optimize(Optimizer, Option<Solution>),
    Sample(u64),
    Propagate,
    PossibleValues(Prospector),
    Diagnose(Diagnoser),
    FewestToDrop(Box<Relaxer>),
}

impl Session {
    /// A session on `model`, with every rule on and nothing assumed.
    ///
    /// It takes the branchers, restarts and seed of `search`. It always learns, runs on the caller's
    /// thread, and keeps the model as it was stated, with no presolve.
    ///
    /// # Errors
    ///
    /// The first mistake in the model or the search.
    #[track_caller]
    pub fn new(model: Model, search: &Search) -> Result<Self, ModelError> {
        let (caller, search) = (Location::caller(), search.clone().inference(Inference::Learning));
        let (growing, compiled) = Growing::new(model, Inference::Learning, false)?;
        let Compiled { network, possible, aim, projection, mapping, .. } = compiled;
        let mut core = Core::new((network, possible), &search, aim, None)
            .map_err(|misuse| ModelError::misuse(misuse).at(caller))?;
        core.start_lasting();
        let mut session = Self {
            checker: Checker::with_switches(&growing),
            breach: None,
            growing,
            core,
            mapping,
            shown: projection,
            rules: Vec::new(),
            assumptions: Vec::new(),
            limits: Limits::new(),
            unfinished: None,
            blamed: Vec::new(),
            elsewhere: Statistics::default(),
        };
        session.take_new_rules();
        Ok(session)
    }

    /// The model, with all that was added.
    pub fn model(&self) -> &Model {
        &self.growing.model
    }

    /// Lets `add` make variables, post constraints and set objectives or a hint, and returns what it does.
    /// What the session has learnt stays. Only a named constraint can be taken back.
    ///
    /// # Errors
    ///
    /// The first mistake. As a model keeps its first mistake, nothing can be added from then on, but
    /// the session still answers for the model as it was.
    pub fn extend<T>(&mut self, add: impl FnOnce(&mut Model) -> T) -> Result<T, ModelError> {
        let model = &mut self.growing.model;
        let identity = |model: &Model| model.domains.lineage.owner(usize::MAX);
        let before = identity(model);
        let added = add(model);
        if identity(model) != before {
            model.error =
                Some(ModelError::new("the session's model was replaced; add to it, or make a new session"));
        }
        self.unfinished = None;
        self.core.grow(|network| {
            let grown = self.growing.extend(network)?;
            (self.shown, self.mapping) = (grown.projection, grown.mapping);
            Ok((grown.possible, grown.aim))
        })?;
        self.checker = Checker::with_switches(&self.growing);
        self.take_new_rules();
        Ok(added)
    }

    fn take_new_rules(&mut self) {
        let new = self.growing.switches().skip(self.rules.len());
        self.rules.extend(new.map(|(name, switch)| SwitchedRule {
            name: name.to_owned(),
            switch,
            is_on: true,
        }));
    }

    /// Makes the questions to come assume `atoms`, in place of any earlier assumptions.
    ///
    /// # Errors
    ///
    /// If an atom is about a variable that the session does not have. Nothing has then changed.
    #[track_caller]
    pub fn assume(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Result<(), ModelError> {
        let (caller, atoms) = (Location::caller(), Vec::from_iter(atoms));
        atoms
            .iter()
            .try_for_each(|&atom| self.mapping.atom(atom).map(drop))
            .map_err(|error| error.at(caller))?;
        if atoms != self.assumptions {
            (self.assumptions, self.unfinished) = (atoms, None);
        }
        Ok(())
    }

    /// Switches the constraints of one [name](Model::post_named) on or off.
    ///
    /// # Errors
    ///
    /// If no constraint has that name.
    #[track_caller]
    pub fn switch(&mut self, name: &str, on: bool) -> Result<(), ModelError> {
        let Some(rule) = self.rules.iter_mut().find(|rule| rule.name == name) else {
            let message = format!("no constraint is named {name:?}; give it that name with `post_named`");
            return Err(ModelError::new(message).at(Location::caller()));
        };
        if rule.is_on != on {
            (rule.is_on, self.unfinished) = (on, None);
        }
        Ok(())
    }

    /// Sets the limits of each call to come.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// After [`Stopped::FailedCheck`](crate::Stopped::FailedCheck): the statement that the solution broke.
    pub fn breach(&self) -> Option<&Breach> {
        self.breach.as_ref()
    }

    /// The effort of all the calls so far.
    pub fn statistics(&self) -> Statistics {
        let mut total = self.core.statistics();
        total += self.elsewhere;
        total
    }

    /// The switches of the rules that are `on`, or that are off.
    pub(super) fn switches(&self, on: bool) -> impl Iterator<Item = Atom> + '_ {
        self.rules.iter().filter(move |rule| rule.is_on == on).map(|rule| rule.switch)
    }

    /// What the core assumes: every switch as it is set, and then the assumptions.
    pub(super) fn premises(&self) -> Vec<Atom> {
        let switches = self.rules.iter().map(|rule| if rule.is_on { rule.switch } else { !rule.switch });
        switches.chain(self.assumptions.iter().copied()).collect()
    }

    /// What stands at `place` among the [premises](Self::premises). A rule that is off is none.
    pub(super) fn premise(&self, place: usize) -> Option<Premise> {
        match self.rules.get(place) {
            Some(rule) => rule.is_on.then(|| Premise::Rule(rule.name.clone())),
            None => Some(Premise::Assumption(self.assumptions[place - self.rules.len()])),
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("assumptions", &self.assumptions)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
