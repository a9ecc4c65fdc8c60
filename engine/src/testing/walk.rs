//! A random walk up and down a search tree, checking each node.

use super::{Consistency, Fault, Harness, Instance, Oracle, Violation};
use crate::compile::{Compiled, Target, compile};
use crate::domains::{Cause, Domains, Position};
use crate::propagation::{Blame, Network};
use crate::random::Random;
use crate::{Atom, Inference, IntVar};

const STEPS: usize = 24;

struct Walk<'a> {
    harness: &'a Harness,
    instance: &'a Instance,
    oracle: &'a Oracle,
    /// The solutions within the instance's declared domains.
    solutions: Vec<&'a [i64]>,
    network: Network,
}

pub(super) fn check(
    harness: &Harness,
    instance: &Instance,
    oracle: &Oracle,
    random: &mut Random,
) -> Result<(), Violation> {
    let declared = &instance.model.domains;
    let Compiled { network, possible: facts_hold, .. } =
        compile(&instance.model, &Target::plain(Inference::Mac))
            .map_err(|error| Violation::new(Fault::Unusable, error))?;
    let solutions = oracle.solutions().filter(|tuple| instance.allows(declared, tuple)).collect();
    let mut walk = Walk { harness, instance, oracle, solutions, network };
    walk.network.wake_all();
    let survived = facts_hold && walk.network.propagate().is_ok();
    walk.judge(declared, survived)?;
    if !survived || instance.vars.is_empty() {
        return Ok(());
    }
    // Narrowing takes other paths while it is logged, so both ways are walked.
    for recording in [false, true] {
        walk.network.domains.set_recording(recording);
        for _ in 0..STEPS {
            let level = walk.network.domains.level();
            if !walk.step(random)? || random.one_in(6) {
                walk.network.pop_to(random.below(u64::from(level) + 1) as u32);
            }
        }
        walk.network.pop_to(0);
    }
    Ok(())
}

impl Walk<'_> {
    /// Makes up to three decisions at once, and propagates. False at a leaf of the tree.
    fn step(&mut self, random: &mut Random) -> Result<bool, Violation> {
        let domains = &mut self.network.domains;
        domains.push_level();
        domains.history.cause = Cause::Decision;
        let start = domains.history.entries.len() as Position;
        for _ in 0..random.pick(&[1, 1, 2, 3]) {
            let open: Vec<IntVar> =
                self.instance.vars.iter().copied().filter(|&var| !domains.is_fixed(var)).collect();
            if !open.is_empty() {
                let var = random.pick(&open);
                let value = random.pick(&domains.values(var).collect::<Vec<_>>());
                let atom = random.pick(&[
                    var.is(value),
                    var.is_not(value),
                    var.is_not(value),
                    var.at_least(value),
                    var.at_most(value),
                ]);
                domains.enforce(atom).map_err(|error| Violation::new(Fault::Unusable, error))?;
            }
        }
        let before = domains.clone();
        let survived = self.network.propagate().is_ok();
        self.judge(&before, survived)?;
        if before.history.is_recording() {
            self.judge_explanations(&before, start, survived)?;
        }
        Ok(survived && !self.instance.vars.iter().all(|&var| self.network.domains.is_fixed(var)))
    }

    fn violation(&self, fault: Fault, what: String, before: &Domains) -> Result<(), Violation> {
        let (from, to) = (self.instance.describe(before), self.instance.describe(&self.network.domains));
        Err(Violation::new(fault, format!("{what}\n  before propagation: {from}\n  after: {to}")))
    }

    fn judge(&self, before: &Domains, survived: bool) -> Result<(), Violation> {
        let (instance, after) = (self.instance, &self.network.domains);
        let left: Vec<&[i64]> =
            self.solutions.iter().copied().filter(|tuple| instance.allows(before, tuple)).collect();
        if let Some(tuple) = left.iter().find(|tuple| !survived || !instance.allows(after, tuple)) {
            return self.violation(Fault::LostSolution, format!("{tuple:?}"), before);
        }
        if !survived {
            return Ok(());
        }
        if left.is_empty() && after.all_vars().all(|var| after.is_fixed(var)) {
            return self.violation(Fault::AcceptedNonSolution, "every variable is fixed".into(), before);
        }
        match self.unsupported(&left).filter(|_| !instance.has_repeats()) {
            Some(atom) => self.violation(Fault::Inconsistent, format!("{atom} has no support"), before),
            None => Ok(()),
        }
    }

    /// A value that the claimed consistency would have removed.
    fn unsupported(&self, left: &[&[i64]]) -> Option<String> {
        let (vars, domains) = (&self.instance.vars, &self.network.domains);
        let open = vars.iter().filter(|&&var| !domains.is_fixed(var)).count();
        let within_bounds = |tuple: &&[i64]| {
            vars.iter().zip(*tuple).all(|(&var, value)| (domains.min(var)..=domains.max(var)).contains(value))
        };
        let (supports, bounds_only) = match self.harness.consistency {
            Consistency::Checking => return None,
            Consistency::Forward if open > 1 => return None,
            Consistency::Forward | Consistency::Domain => (left.to_vec(), false),
            Consistency::Bounds => (self.oracle.solutions().filter(within_bounds).collect(), true),
        };
        vars.iter().enumerate().find_map(|(place, &var)| {
            let mut claimed = domains
                .values(var)
                .filter(|&value| !bounds_only || value == domains.min(var) || value == domains.max(var));
            let value = claimed.find(|&value| !supports.iter().any(|tuple| tuple[place] == value))?;
            Some(format!("{var:?} = {value}"))
        })
    }

    fn judge_explanations(
        &mut self,
        before: &Domains,
        start: Position,
        survived: bool,
    ) -> Result<(), Violation> {
        let end = self.network.domains.history.entries.len() as Position;
        for position in start..end {
            let entry = self.network.domains.history.entries[position as usize];
            if !matches!(entry.cause, Cause::Decision) {
                for goal in self.consequences(entry.atom, position) {
                    self.judge_explanation(before, entry.cause, position, Some(goal))?;
                }
            }
        }
        if survived {
            Ok(())
        } else {
            self.judge_explanation(before, self.network.domains.history.cause, end, None)
        }
    }

    /// The atoms that learning may want explained by the entry at `position`.
    fn consequences(&self, atom: Atom, position: Position) -> Vec<Atom> {
        let (domains, var) = (&self.network.domains, atom.var());
        let declared = &self.instance.model.domains;
        // A variable that compiling made is not among the model's.
        let values = declared.has(var).then(|| declared.values(var).take(8)).into_iter().flatten();
        let weaker = values.flat_map(|value| [var.is_not(value), var.at_least(value), var.at_most(value)]);
        let candidates = weaker
            .map(|other| domains.vars[var.index()].canonical(other))
            .filter(|&other| other != atom && atom.entails(other));
        candidates.filter(|&other| domains.origin(other) == Some(position)).chain([atom]).collect()
    }

    fn judge_explanation(
        &mut self,
        before: &Domains,
        cause: Cause,
        position: Position,
        goal: Option<Atom>,
    ) -> Result<(), Violation> {
        let mut blame = Blame::default();
        self.network.explain(cause, position, goal, &mut blame);
        let atoms: Vec<Atom> = blame.facts.iter().map(|fact| fact.atom).collect();
        let claim = format!(
            "{atoms:?} as the reason for {}",
            goal.map_or("a conflict".into(), |goal| format!("{goal:?}"))
        );
        if let Some(atom) = blame.untrue {
            return self.violation(
                Fault::WrongExplanation,
                format!("{atom:?} is blamed but not true; {claim}"),
                before,
            );
        }
        if blame.blamed_all && self.harness.sharp && !self.instance.has_repeats() {
            return self.violation(Fault::BluntExplanation, claim, before);
        }
        // The oracle knows nothing of further variables: the learning search's answers cover those.
        let refutes = |tuple: &&&[i64]| {
            atoms
                .iter()
                .copied()
                .chain(goal.map(|goal| !goal))
                .all(|atom| self.instance.holds(atom, tuple) == Some(true))
        };
        match self.solutions.iter().find(refutes) {
            Some(tuple) => self.violation(
                Fault::WrongExplanation,
                format!("the solution {tuple:?} refutes {claim}"),
                before,
            ),
            None => Ok(()),
        }
    }
}
