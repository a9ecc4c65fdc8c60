//! Arcs as users give them and claims keep them.

use crate::constraints::toolkit::same_length;
use crate::statement::{Atoms, Numbers};
use crate::{Atom, Domains, IntVar, LinearExpr, Model, ModelError};

#[derive(Clone, Debug, Default)]
pub(super) struct ArcList {
    tails: Vec<i64>,
    heads: Vec<i64>,
    used: Atoms,
}

impl ArcList {
    pub fn new(arcs: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>) -> Self {
        let mut list = Self::default();
        arcs.into_iter().for_each(|(tail, head, used)| list.push(number(tail), number(head), used.into()));
        list
    }

    pub fn push(&mut self, tail: i64, head: i64, used: Atom) {
        self.tails.push(tail);
        self.heads.push(head);
        self.used.push(used);
    }

    pub fn len(&self) -> usize {
        self.used.len()
    }

    pub fn check(&self, nodes: i64) -> Result<(), ModelError> {
        check_arcs(nodes, &self.tails, &self.heads, self.len())
    }

    pub fn into_fields(self) -> (Numbers, Numbers, Atoms) {
        (self.tails.into(), self.heads.into(), self.used)
    }
}

/// A node or a count of nodes, as a claim keeps it.
pub(super) fn number(node: usize) -> i64 {
    node.try_into().unwrap_or(i64::MAX)
}

/// Checks that there are `count` arcs, and that their ends are nodes.
pub(super) fn check_arcs(nodes: i64, tails: &[i64], heads: &[i64], count: usize) -> Result<(), ModelError> {
    same_length(("tails", tails.len()), ("heads", heads.len()))?;
    same_length(("arcs", tails.len()), ("atoms for them", count))?;
    let is_node = |node| (0..nodes).contains(node);
    let Some((tail, head)) = tails.iter().zip(heads).find(|(tail, head)| !is_node(*tail) || !is_node(*head))
    else {
        return Ok(());
    };
    let is_from_one = tails.iter().chain(heads).all(|node| (1..=nodes).contains(node));
    let advice = if is_from_one { "; subtract 1 from each" } else { "" };
    Err(ModelError::new(format!(
        "({tail}, {head}) joins a node that is not there: {}{advice}",
        numbering(nodes)
    )))
}

pub(super) fn numbering(nodes: i64) -> String {
    match nodes {
        ..=0 => "there are no nodes".into(),
        _ => format!("the nodes are numbered from 0 to {}", nodes - 1),
    }
}

/// The variable for a node with a `role`, unless its bounds miss the nodes.
pub(super) fn define_node(
    model: &mut Model,
    node: LinearExpr,
    role: &str,
    nodes: i64,
) -> Result<IntVar, ModelError> {
    let var = model.define(node);
    let (min, max) = model.bounds(var)?;
    if max < 0 || min >= nodes {
        return Err(ModelError::new(format!("the {role} is no node: {}", numbering(nodes))));
    }
    Ok(var)
}

/// The values of `var` that are nodes.
pub(super) fn nodes_of(var: IntVar, nodes: usize, declared: &Domains) -> impl Iterator<Item = usize> {
    let values =
        std::iter::successors(declared.next_value(var, 0), move |node| declared.next_value(var, node + 1));
    values.take_while(move |&node| node < nodes as i64).map(|node| node as usize)
}

/// An arc for each node that each successor can be.
pub(super) fn successor_arcs(
    successors: &[IntVar],
    declared: &Domains,
) -> impl Iterator<Item = (usize, usize, Atom)> {
    successors.iter().enumerate().flat_map(move |(tail, &var)| {
        nodes_of(var, successors.len(), declared).map(move |head| (tail, head, var.is(head as i64)))
    })
}
