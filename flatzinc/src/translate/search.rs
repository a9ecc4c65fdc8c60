//! Search annotations as branchers.

use arcwise::{Atom, Branch, Brancher, IntVar, Node, Search, Setup, ValueChoice};

use crate::problem::{Decision, Stage};

/// `indomain_interval` looks this many words of 64 values ahead for the end of the first run.
const LONGEST_RUN: usize = 1024;

pub(super) fn add_stage(search: Search, vars: Vec<IntVar>, stage: &Stage) -> Search {
    let branch = Branch::on(vars).variable(stage.variable);
    match stage.decision {
        Decision::Take(choice) => search.branch(branch.value(choice)),
        Decision::Exclude(choice) => {
            search.branch(Reversed { branch: branch.value(choice), at_random: false })
        }
        Decision::RandomHalf => {
            search.branch(Reversed { branch: branch.value(ValueChoice::LowerHalf), at_random: true })
        }
        Decision::FirstInterval => search.branch(branch.value_by(first_interval)),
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
