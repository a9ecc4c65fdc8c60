use std::cmp::Reverse;

use crate::constraints::toolkit::{Snapshot, blame_absent, define_all, expressions, is_assumed};
use crate::statement::{Claim, Compiler, Values, Vars, claim};
use crate::{
    Conflict, Constraint, DeadEnd, Domains, Event, IntVar, LinearExpr, Model, ModelError, Propagator, Setup,
    Status,
};

/// `index` is the place, from 0, of the greatest variable: the first, if several are equal.
///
/// Domain consistent, in O(n) a run.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::ArgMax;
///
/// let mut model = Model::new();
/// let dice = model.int_vars(2, 1..=6);
/// // The second die beats the first.
/// model.post(ArgMax::new(&dice, 1));
/// assert_eq!(model.solver()?.count().exact(), Ok(15));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct ArgMax {
    vars: Vec<LinearExpr>,
    index: LinearExpr,
}

impl ArgMax {
    /// `vars[index]` is the first of the greatest. There must be at least one variable.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, index: impl Into<LinearExpr>) -> Self {
        Self { vars: expressions(vars), index: index.into() }
    }
}

impl Constraint for ArgMax {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (vars, index) = (define_all(model, self.vars), model.define(self.index));
        model.state(Winner { vars, index })
    }
}

/// `index` is the place, from 0, of the least variable: the first, if several are equal.
///
/// Domain consistent, in O(n) a run.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::ArgMin;
///
/// let mut model = Model::new();
/// let place = model.int_var(0..4);
/// model.post(ArgMin::new([5, 2, 7, 2], place));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[place]), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct ArgMin(ArgMax);

impl ArgMin {
    /// `vars[index]` is the first of the least. There must be at least one variable.
    pub fn new(vars: impl IntoIterator<Item = impl Into<LinearExpr>>, index: impl Into<LinearExpr>) -> Self {
        Self(ArgMax::new(vars.into_iter().map(|var| -var.into()), index))
    }
}

impl Constraint for ArgMin {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.0.post(model)
    }
}

claim! {
    /// The first of the least variables is the first of the greatest among their negations.
    Winner as "arg_max" { vars: Vars, index: IntVar }
}

impl Claim for Winner {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.vars.is_empty() {
            return Err(ModelError::new("no variables have no least or greatest; give at least one"));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.index))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        compiler.post(Contest { vars: self.vars.clone(), index: self.index })
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.index)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        let all = values.all(&self.vars);
        let greatest = all.iter().max()?;
        all.iter().position(|value| value == greatest).map(|place| place as i64)
    }
}

/// A value at a place. The greater score wins, so no two places tie.
type Score = (i64, Reverse<usize>);

/// The greatest value with which `place` loses to `score`.
fn most_to_lose(place: usize, (value, Reverse(rival)): Score) -> i64 {
    value - i64::from(place < rival)
}

#[derive(Clone)]
struct Contest {
    vars: Vars,
    index: IntVar,
}

impl Contest {
    /// The best score that some variable is sure of.
    fn lead(&self, snapshot: &impl Snapshot) -> Score {
        let scores = self.vars.iter().enumerate().map(|(place, &var)| (snapshot.min(var), Reverse(place)));
        scores.max().expect("there is a variable")
    }

    /// The best score of each place that the index can take.
    fn hopes(&self, snapshot: &impl Snapshot) -> impl Iterator<Item = Score> {
        let places = snapshot.members(self.index).map(|place| place as usize);
        places.map(|place| (snapshot.max(self.vars[place]), Reverse(place)))
    }
}

impl Propagator for Contest {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("ArgMax");
        setup.restrict(self.index, &(0..self.vars.len() as i64).into());
        setup.watch(self.index, Event::Domain);
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Bounds));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let lead = self.lead(domains);
        let (mut best, mut from) = (lead, 0);
        while let Some(candidate) = domains.next_value(self.index, from) {
            let hope = (domains.max(self.vars[candidate as usize]), Reverse(candidate as usize));
            if hope < lead {
                domains.remove(self.index, candidate)?;
            }
            (best, from) = (best.max(hope), candidate + 1);
        }
        for (place, &var) in self.vars.iter().enumerate() {
            domains.set_max(var, most_to_lose(place, best))?;
        }
        if let Some(winner) = domains.value(self.index).map(|winner| winner as usize)
            && Reverse(winner) != lead.1
        {
            domains.set_min(self.vars[winner], most_to_lose(winner, lead) + 1)?;
        }
        Ok(Status::Fixpoint)
    }

    /// The leader beats every place that the index can take.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let lead @ (value, Reverse(leader)) = self.lead(dead_end);
        let Some((hope, Reverse(rival))) = self.hopes(dead_end).max().filter(|&best| best < lead) else {
            return dead_end.blame_all();
        };
        let var = self.vars[leader];
        let value = if is_assumed(dead_end, var) { value } else { hope + i64::from(rival < leader) };
        dead_end.blame(var.at_least(value));
        let mut absent = Vec::new();
        for (place, &var) in self.vars.iter().enumerate() {
            if dead_end.contains(self.index, place as i64) {
                dead_end.blame(var.at_most(most_to_lose(place, (value, Reverse(leader)))));
            } else {
                absent.push(place as i64);
            }
        }
        blame_absent(dead_end, self.index, absent.into_iter());
    }
}
