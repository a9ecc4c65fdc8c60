//! Search annotations as branchers.

use arcwise::{Atom, Branch, Brancher, IntVar, Node, Setup, ValueChoice};

use super::priority::Priority;
use crate::problem::{Decision, Handles, Stage, Then};

/// `indomain_interval` looks this many words of 64 values ahead for the end of the first run.
const LONGEST_RUN: usize = 1024;

/// An annotation as a brancher, with the only variables that it reads.
#[derive(Clone)]
pub(super) struct Annotated {
    form: Form,
    vars: Vec<IntVar>,
}

#[derive(Clone)]
enum Form {
    Plain(Branch),
    Reversed(Reversed),
    Priority(Priority<Annotated>),
}

impl Annotated {
    pub fn new(stage: &Stage, of: &Handles) -> Self {
        let mut vars = of.vars(&stage.terms);
        let branch = Branch::on(&vars).variable(stage.variable);
        let reversed = |branch, at_random| Form::Reversed(Reversed { branch, at_random });
        let form = match &stage.then {
            Then::Decide(Decision::Take(choice)) => Form::Plain(branch.value(*choice)),
            Then::Decide(Decision::Exclude(choice)) => reversed(branch.value(*choice), false),
            Then::Decide(Decision::RandomHalf) => reversed(branch.value(ValueChoice::LowerHalf), true),
            Then::Decide(Decision::FirstInterval) => Form::Plain(branch.value_by(first_interval)),
            Then::Follow(searches) => {
                let each =
                    |stages: &Vec<Stage>| stages.iter().map(|stage| Self::new(stage, of)).collect::<Vec<_>>();
                let searches: Vec<_> = vars.iter().copied().zip(searches.iter().map(each)).collect();
                vars.extend(searches.iter().flat_map(|(_, stages)| stages).flat_map(|stage| &stage.vars));
                Form::Priority(Priority::new(stage.variable, searches))
            }
        };
        Self { form, vars }
    }

    fn inner(&mut self) -> &mut dyn Brancher {
        match &mut self.form {
            Form::Plain(branch) => branch,
            Form::Reversed(reversed) => reversed,
            Form::Priority(priority) => priority,
        }
    }
}

impl Brancher for Annotated {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.inner().attach(setup);
    }

    fn reads(&self) -> Option<Vec<IntVar>> {
        Some(self.vars.clone())
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        self.inner().choose(node)
    }
}

/// Tries the opposite of a branch's decision first: always, or on the toss of a coin.
#[derive(Clone)]
struct Reversed {
    branch: Branch,
    at_random: bool,
}

impl Brancher for Reversed {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.branch.attach(setup);
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        let atom = self.branch.choose(node)?;
        let is_kept = node.is_fixed(atom.var()) || (self.at_random && node.random_below(2) == 0);
        Some(if is_kept { atom } else { !atom })
    }
}

/// The first run of values if there are several, and otherwise the lower half.
fn first_interval(node: &Node<'_>, var: IntVar) -> Atom {
    let (min, max) = (node.min(var), node.max(var));
    let bases = (min..=max).step_by(64).take(LONGEST_RUN);
    let runs = bases.map(|base| (base, i64::from(node.word(var, base).trailing_ones())));
    let last = runs.filter(|&(_, length)| length < 64).map(|(base, length)| base + length - 1).next();
    var.at_most(last.filter(|&last| last < max).unwrap_or((min + max) >> 1))
}
