//! Circuits, permutations and subgraphs.

use std::ops::Range;
use std::rc::Rc;

use arcwise::constraints::{AllDifferent, Circuit, Clause, Connected, Inverse, Reachable, Strength, Tree};
use arcwise::{Atom, IntVar, Model};

use super::later::later;
use crate::error::Result;
use crate::problem::Post;
use crate::read::call::Call;

impl Call<'_> {
    pub(super) fn routing(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let strength = self.strength;
        Ok(Some(match name {
            "circuit" => {
                let (successors, first) = (self.integers()?, self.constant()?);
                let successors = self.indexes(&successors, first);
                later(move |of| Circuit::new(of.vars(&successors)))
            }
            "subcircuit" => {
                let (successors, first) = (self.integers()?, self.constant()?);
                let successors = self.indexes(&successors, first);
                Rc::new(move |model, of| {
                    let successors = of.vars(&successors);
                    // The engine would take a first node that nothing leads to for a slip in counting.
                    if successors.iter().any(|&next| may_be_within(model, next, 0..1)) {
                        model.post(Circuit::new(successors).optional());
                    } else {
                        successors.iter().for_each(|next| model.post(next.is(0)));
                    }
                })
            }
            "connected" | "reachable" => self.subgraph(name == "reachable")?,
            "inverse" => {
                let (forward, forward_first) = (self.integers()?, self.constant()?);
                let (backward, backward_first) = (self.integers()?, self.constant()?);
                self.same_lengths(&[forward.len(), backward.len()])?;
                let (forward, backward) =
                    (self.indexes(&forward, backward_first), self.indexes(&backward, forward_first));
                Rc::new(move |model, of| {
                    if strength == Some(Strength::Domain) {
                        model.post(AllDifferent::new(of.vars(&forward)));
                    }
                    model.post(Inverse::new(of.vars(&forward), of.vars(&backward)));
                })
            }
            _ => return Ok(None),
        }))
    }

    fn subgraph(&mut self, has_root: bool) -> Result<Rc<Post>> {
        let (nodes, first) = (self.booleans()?, self.constant()?);
        let (tails, heads, used) = (self.constants()?, self.constants()?, self.booleans()?);
        self.same_lengths(&[tails.len(), heads.len(), used.len()])?;
        let place = |&node: &i64| usize::try_from(node - first).ok().filter(|&place| place < nodes.len());
        let ends = tails.iter().zip(&heads).map(|(tail, head)| place(tail).zip(place(head)));
        let ends: Vec<_> = ends.collect::<Option<_>>().ok_or_else(|| self.error("has an edge to no node"))?;
        let (is_tree, root) = (self.constant()? != 0, has_root.then(|| self.integer()).transpose()?);
        let root = root.map(|root| self.places(&[root], first, nodes.len())[0]);
        Ok(Rc::new(move |model, of| {
            let edges = ends.iter().zip(of.atoms(&used)).map(|(&(tail, head), used)| (tail, head, used));
            match root.map(|root| of.var(root)) {
                Some(root) if !may_be_within(model, root, 0..nodes.len() as i64) => {
                    model.post(Clause::new([] as [Atom; 0]))
                }
                Some(root) if is_tree => model.post(Reachable::new(of.atoms(&nodes), edges, root).tree()),
                Some(root) => model.post(Reachable::new(of.atoms(&nodes), edges, root)),
                None if is_tree => model.post(Tree::new(of.atoms(&nodes), edges)),
                None => model.post(Connected::subgraph(of.atoms(&nodes), edges)),
            }
        }))
    }
}

fn may_be_within(model: &Model, var: IntVar, range: Range<i64>) -> bool {
    model.bounds(var).is_ok_and(|(min, max)| min < range.end && max >= range.start)
}
