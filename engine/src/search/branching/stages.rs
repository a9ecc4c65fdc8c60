//! The user's branchers in turn, and then the solver's own.

use std::collections::HashMap;
use std::sync::Arc;

use bitvec::vec::BitVec;

use super::branch::Branch;
use super::brancher::{Brancher, Node};
use super::impact::{Impact, MAX_VARS};
use super::value::ValueChoice;
use super::variable::VariableChoice;
use crate::compile::Aim;
use crate::domains::{Domains, Trailed};
use crate::propagation::{Inference, Misuse, Setup};
use crate::variables::{Atom, IntVar};

/// The solver's own choice looks this far ahead, so that a huge model is not quadratic.
const WINDOW: usize = 512;

/// The variables that tell solutions apart.
#[derive(Clone)]
struct Projection {
    members: Arc<BitVec>,
    branch: Branch,
}

#[derive(Clone)]
pub(crate) struct Stages {
    branchers: Vec<Box<dyn Brancher>>,
    /// The first stage that may have a decision left.
    current: Trailed<usize>,
    /// Comes before the rest, in a model of sums over distinct variables.
    impact: Option<Box<Impact>>,
    rest: Branch,
    projection: Option<Projection>,
    /// Decisions that a strategy wants before all others, and whether it still does.
    opening: Branch,
    is_opening: bool,
}

impl Stages {
    pub fn new(
        mut branchers: Vec<Box<dyn Brancher>>,
        distinct_on: Option<&[IntVar]>,
        aim: &Aim,
        domains: &mut Domains,
        inference: Inference,
    ) -> Result<Self, Misuse> {
        let mut rest = own_choice(open_vars(domains), aim.addends.clone());
        let mut opening = Branch::on(Vec::<IntVar>::new()).value(ValueChoice::Random);
        let mut members = BitVec::repeat(false, domains.vars.len());
        let mut projected = distinct_on.map(|vars| own_choice(vars.to_vec(), Arc::default()));
        let mut setup = Setup::new(domains, inference);
        branchers.iter_mut().for_each(|brancher| brancher.attach(&mut setup));
        projected.iter_mut().chain([&mut rest, &mut opening]).for_each(|branch| branch.attach(&mut setup));
        setup.misuse.map_or(Ok(()), Err)?;
        distinct_on.into_iter().flatten().for_each(|var| members.set(var.index(), true));
        let projection = projected.map(|branch| Projection { members: Arc::new(members), branch });
        let vars = aim.is_summed.then(|| distinct_on.map_or_else(|| open_vars(domains), <[_]>::to_vec));
        let impact =
            vars.filter(|vars| vars.len() <= MAX_VARS).map(|vars| Box::new(Impact::new(&vars, domains)));
        Ok(Self {
            branchers,
            current: domains.trailed(0),
            impact,
            rest,
            projection,
            opening,
            is_opening: false,
        })
    }

    /// Makes the solver's own choice cover the variables that are new. The domains are at level 0.
    pub fn grow(&mut self, aim: &Aim, domains: &mut Domains) {
        self.rest = own_choice(open_vars(domains), aim.addends.clone()).in_place_of(&self.rest, domains);
        (self.projection, self.impact) = (None, None);
    }

    /// Whether the solver's own choice goes by impacts, which suit a plain search.
    pub fn has_impacts(&self) -> bool {
        self.impact.is_some()
    }

    /// Drops what earlier searches have taught.
    #[inline]
    pub fn forget(&mut self) {
        self.impact.iter_mut().for_each(|impact| impact.forget());
    }

    /// Has `vars` decided first, in their order and with random values. The domains are at the root.
    pub fn open_with(&mut self, vars: Vec<IntVar>, domains: &mut Domains) {
        self.opening = Branch::on(vars).value(ValueChoice::Random).in_place_of(&self.opening, domains);
        self.is_opening = true;
    }

    pub fn end_opening(&mut self) {
        self.is_opening = false;
    }

    #[inline]
    pub fn choose_opening(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        if self.is_opening { self.opening.choose(node) } else { None }
    }

    /// Whether solutions that differ only in this atom's variable are different.
    #[inline]
    pub fn distinguishes(&self, atom: Atom) -> bool {
        self.projection.as_ref().is_none_or(|projection| projection.members[atom.index()])
    }

    /// The variables that tell solutions apart, unless all do.
    pub fn projected(&self) -> Option<impl Iterator<Item = usize> + '_> {
        self.projection.as_ref().map(|projection| projection.members.iter_ones())
    }

    /// The next decision. With `projecting`, the distinguishing variables come first.
    #[inline]
    pub fn choose(&mut self, node: &mut Node<'_>, projecting: bool) -> Option<Atom> {
        let atom = self.choose_by_user(node).or_else(|| self.impact.as_mut()?.choose(node));
        let atom = atom.or_else(|| self.rest.choose(node))?;
        Some(if projecting { self.distinguishing_first(node, atom) } else { atom })
    }

    /// `atom`, unless it must wait for a decision that tells solutions apart.
    #[inline]
    pub fn distinguishing_first(&mut self, node: &mut Node<'_>, atom: Atom) -> Atom {
        let waits = self.projection.as_mut().filter(|projection| !projection.members[atom.index()]);
        waits.and_then(|projection| projection.branch.choose(node)).unwrap_or(atom)
    }

    #[inline]
    pub fn choose_by_user(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        for stage in node.get(self.current)..self.branchers.len() {
            if let Some(atom) = self.branchers[stage].choose(node).filter(|&atom| decides(node, atom)) {
                return Some(atom);
            }
            node.set(self.current, stage + 1);
        }
        None
    }
}

/// The variables that `branchers` read, unless one of them may read any.
pub(crate) fn read_by(branchers: &[Box<dyn Brancher>]) -> Option<Vec<IntVar>> {
    branchers.iter().map(|brancher| brancher.reads()).collect::<Option<Vec<_>>>().map(|vars| vars.concat())
}

/// Whether `atom` splits a domain, or assigns an open variable its last value.
#[inline]
pub(in crate::search) fn decides(node: &Node<'_>, atom: Atom) -> bool {
    assert!(node.has(atom.var()), "a brancher chose a variable of another model");
    node.is_open(atom.var()) && !node.is_false(atom) && (!node.is_true(atom) || node.is_fixed(atom.var()))
}

fn open_vars(domains: &Domains) -> Vec<IntVar> {
    domains.all_vars().filter(|&var| !domains.is_fixed(var)).collect()
}

fn own_choice(vars: Vec<IntVar>, addends: Arc<HashMap<usize, IntVar>>) -> Branch {
    Branch::on(vars)
        .variable(VariableChoice::DomWdeg)
        .window(WINDOW)
        .value_by(move |node, var| first_try(node, var, addends.get(&var.index()).copied()))
}

/// The cheap end of a `cost`, which is a view of `var`. Elsewhere the smallest value, but a wide domain is halved
/// towards zero, which takes few steps and gives natural answers for unbounded variables.
fn first_try(domains: &Domains, var: IntVar, cost: Option<IntVar>) -> Atom {
    let var = cost.unwrap_or(var);
    let (min, max) = (domains.min(var), domains.max(var));
    if domains.size(var) <= 64 {
        var.is(min)
    } else if cost.is_some() || min >= 0 {
        var.at_most((min + max) >> 1)
    } else if max >= 0 {
        var.at_least(0)
    } else {
        var.at_least(((min + max) >> 1) + 1)
    }
}
