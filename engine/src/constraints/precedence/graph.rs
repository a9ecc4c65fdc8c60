//! The part of the precedences that no search changes.

use std::collections::HashMap;

use crate::propagation::Lists;
use crate::statement::Precedence;
use crate::variables::Relation;
use crate::{Atom, IntVar};

/// One way to read an edge: `view`, which shows the head, is at least the tail plus `offset`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub view: IntVar,
    pub offset: i64,
    pub tail: u32,
    pub head: u32,
    pub edge: u32,
}

pub(super) struct Graph {
    pub edges: Vec<Precedence>,
    /// Each variable, and then its negation.
    pub nodes: Vec<IntVar>,
    /// So many variables come first, which a condition asks about one value of.
    pub by_value: usize,
    /// Per node, the links that leave it.
    pub links: Lists<Link>,
    /// Per variable, each condition on it, with the links of that condition's edge.
    pub guarded: Lists<(Atom, [Link; 2])>,
}

impl Graph {
    pub fn new(edges: Vec<Precedence>) -> Self {
        let (mut numbers, mut nodes) = (HashMap::new(), Vec::new());
        let mut node = |view: IntVar| {
            let plain = *numbers.entry(view.index()).or_insert_with(|| {
                nodes.extend([view.plain(), -view.plain()]);
                nodes.len() as u32 - 2
            });
            plain + view.side() as u32
        };
        let conditions = edges.iter().flat_map(|edge| &edge.conditions);
        let about_values =
            conditions.filter(|atom| matches!(atom.relation(), Relation::Is | Relation::IsNot));
        let by_value = about_values.map(|atom| node(atom.var()) as usize / 2 + 1).max().unwrap_or(0);
        let (mut leaving, mut guarding) = (Vec::new(), Vec::new());
        for (edge, Precedence { before, after, conditions, .. }) in (0..).zip(&edges) {
            let links = [(*before, *after), (-*after, -*before)].map(|(tail, view)| Link {
                view,
                offset: tail.offset,
                tail: node(tail),
                head: node(view),
                edge,
            });
            leaving.extend(links.map(|link| (link.tail, link)));
            guarding.extend(conditions.iter().map(|&atom| (node(atom.var()) / 2, (atom, links))));
        }
        let links = Lists::collect(nodes.len(), leaving.iter().copied());
        let guarded = Lists::collect(nodes.len() / 2, guarding.iter().copied());
        Self { edges, nodes, by_value, links, guarded }
    }
}
