//! Which variables follow from others, and in what order.

use super::web::Web;
use crate::constraints::{Comparison, Xor};
use crate::domains::Domains;
use crate::model::Entry;
use crate::variables::{Atom, IntVar};

/// How a statement gives a variable its value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipe {
    /// This view is the claim's result.
    Result(IntVar),
    /// The claim is an equation, in which this view has a weight of 1.
    Balance(IntVar),
    /// The variable has two values, and takes the larger just where this atom holds.
    Same(Atom),
    /// This atom is the claim's only condition, and may hold just where the claim does.
    Guard(Atom),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Definer {
    pub entry: u32,
    pub recipe: Recipe,
}

pub(crate) struct Flow {
    definers: Vec<Option<Definer>>,
    /// The defined variables, each after all that it is computed from.
    pub order: Vec<u32>,
}

impl Flow {
    pub(super) fn new(entries: &[Entry], web: &Web, root: &Domains, cost: Option<IntVar>) -> Self {
        let mut flow = Self { definers: vec![None; root.vars.len()], order: Vec::new() };
        // The clearest kinds of definition have the first pick of the variables.
        for pass in 0..3 {
            for (place, entry) in (0..).zip(entries) {
                let is_free = |var: IntVar| !root.is_fixed(var) && flow.definers[var.index()].is_none();
                let proposal = match (pass, &entry.conditions[..]) {
                    (0, []) => function(entry, root, is_free),
                    (1, []) => balance(entry, root, cost, is_free),
                    (2, &[guard]) if is_free(guard.var()) && root.indicator(guard).is_some() => {
                        let guards = |&&user: &&u32| entries[user as usize].conditions.contains(&guard);
                        let is_sole = web.users(guard.index() as u32).iter().filter(guards).nth(1).is_none();
                        is_sole.then_some((guard.var(), Recipe::Guard(guard)))
                    }
                    _ => None,
                };
                if let Some((subject, recipe)) = proposal.filter(|&(subject, _)| uses_once(entry, subject)) {
                    flow.definers[subject.index()] = Some(Definer { entry: place, recipe });
                }
            }
        }
        flow.sort(web);
        flow
    }

    pub fn definer(&self, index: u32) -> Option<Definer> {
        self.definers[index as usize]
    }

    /// A walk in depth. A definition that would close a cycle is dropped.
    fn sort(&mut self, web: &Web) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Due,
            Open,
            Done,
        }
        let (mut visits, mut path) = (vec![Visit::Due; self.definers.len()], Vec::new());
        for first in (0..self.definers.len() as u32).rev() {
            path.extend((visits[first as usize] == Visit::Due).then_some((first, 0)));
            while let Some((index, seen)) = path.pop() {
                visits[index as usize] = Visit::Open;
                let scope = self.definer(index).map_or(&[][..], |definer| web.scope(definer.entry));
                let Some(&input) = scope.get(seen) else {
                    visits[index as usize] = Visit::Done;
                    self.order.extend(self.definer(index).map(|_| index));
                    continue;
                };
                path.push((index, seen + 1));
                match visits[input as usize] {
                    Visit::Due => path.push((input, 0)),
                    Visit::Open if input != index => self.definers[index as usize] = None,
                    _ => {}
                }
            }
        }
    }
}

fn uses_once(entry: &Entry, subject: IntVar) -> bool {
    let mut uses = 0;
    entry.each_var(|var, _| uses += usize::from(var.index() == subject.index()));
    uses == 1
}

fn function(entry: &Entry, root: &Domains, is_free: impl Fn(IntVar) -> bool) -> Option<(IntVar, Recipe)> {
    if let Some((a, b)) = entry.claim.downcast().and_then(Xor::equivalence) {
        let follows = |(own, other): (Atom, Atom)| {
            let view = root.indicator(own).filter(|&view| is_free(view))?;
            Some((view, Recipe::Same(if view.side() == 0 { other } else { !other })))
        };
        let (early, late) = if a.index() < b.index() { (a, b) } else { (b, a) };
        return follows((late, early)).or_else(|| follows((early, late)));
    }
    let is_equation = entry.claim.downcast().and_then(Comparison::equation).is_some();
    let result = entry.claim.result(root).filter(|&result| !is_equation && is_free(result))?;
    Some((result, Recipe::Result(result)))
}

/// An equation is taken to define the cost, or else a term that is about as wide as any.
fn balance(
    entry: &Entry,
    root: &Domains,
    cost: Option<IntVar>,
    is_free: impl Fn(IntVar) -> bool,
) -> Option<(IntVar, Recipe)> {
    let terms = entry.claim.downcast().and_then(Comparison::equation)?;
    let reach =
        |&(weight, var): &(i64, IntVar)| (weight as f64).abs() * (root.max(var) - root.min(var)) as f64;
    let units = || terms.iter().filter(|&&(weight, var)| matches!(weight, 1 | -1) && is_free(var));
    let widest = terms.iter().map(reach).fold(0.0, f64::max);
    let is_a_choice = terms.len() > 2 && terms.iter().all(|term| reach(term) == widest || reach(term) == 0.0);
    let wide = units().filter(|term| !is_a_choice && 2.0 * reach(term) >= widest);
    let own_cost = units().find(|(_, var)| cost.is_some_and(|cost| cost.shares_variable(*var)));
    let &(weight, var) = own_cost.or_else(|| wide.max_by_key(|term| (reach(term) as u64, term.1.index())))?;
    Some((var, Recipe::Balance(if weight == 1 { var } else { -var })))
}
