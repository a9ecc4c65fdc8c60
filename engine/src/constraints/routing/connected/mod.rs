//! Chosen nodes that hang together.

mod claim;

pub(super) use claim::Subgraph;

use super::arc_list::{ArcList, define_node, number};
use crate::{Atom, Constraint, LinearExpr, Model, ModelError};

/// The chosen nodes of an undirected graph are all in one piece. So are none at all.
///
/// Domain consistent, if the atoms are about different variables. Once a node is chosen, those that
/// it cannot reach are dropped, and the articulation points and bridges between chosen nodes are
/// taken. A run is close to linear in the size of the graph. Each step is explained by a cut: the
/// dropped nodes and edges around the smaller side.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Connected;
///
/// let mut model = Model::new();
/// let shaded = model.bool_grid(2, 2);
/// model.post(Connected::grid(&shaded));
/// // All but the two diagonals.
/// assert_eq!(model.solver()?.count().exact(), Ok(14));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Connected(Result<Subgraph, ModelError>);

impl Connected {
    /// A node is chosen where its atom is true. Each of `edges` joins two nodes, counted from 0,
    /// wherever both are chosen.
    pub fn new(
        nodes: impl IntoIterator<Item = impl Into<Atom>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let (tails, heads): (Vec<_>, Vec<_>) = edges.into_iter().map(|(a, b)| (number(a), number(b))).unzip();
        let plain = Subgraph::new(nodes, ArcList::default());
        Self(Ok(Subgraph { tails: tails.into(), heads: heads.into(), used: None, ..plain }))
    }

    /// The chosen cells of a grid, given as rows of one length. Cells are joined where they share a side.
    pub fn grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Atom>>>) -> Self {
        let rows: Vec<Vec<Atom>> =
            rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect();
        let width = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let message = format!(
                "row {odd} has {} cells but row 0 has {width}; give rows of one length",
                rows[odd].len()
            );
            return Self(Err(ModelError::new(message)));
        }
        let cells = rows.len() * width;
        let across = (0..cells).filter(|cell| cell % width > 0).map(|cell| (cell - 1, cell));
        Self::new(rows.concat(), across.chain((width..cells).map(|cell| (cell - width, cell))))
    }

    /// Edges are chosen too: `(a, b, used)` joins two nodes only where it is used, and both are chosen there.
    pub fn subgraph(
        nodes: impl IntoIterator<Item = impl Into<Atom>>,
        edges: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>,
    ) -> Self {
        Self(Ok(Subgraph::new(nodes, ArcList::new(edges))))
    }
}

impl Constraint for Connected {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.0?)
    }
}

/// The chosen nodes and the used edges form one tree, or there are none.
///
/// It prunes as [`Connected::subgraph`] does, and drops the edges that would close a cycle.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Tree;
///
/// let mut model = Model::new();
/// let towns = model.bool_vars(3);
/// let roads = [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (a, b, model.bool_var()));
/// model.post(Tree::new(&towns, roads));
/// towns.iter().for_each(|&town| model.post(town));
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Tree(Subgraph);

impl Tree {
    /// The arguments are those of [`Connected::subgraph`].
    pub fn new(
        nodes: impl IntoIterator<Item = impl Into<Atom>>,
        edges: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>,
    ) -> Self {
        Self(Subgraph { tree: true, ..Subgraph::new(nodes, ArcList::new(edges)) })
    }
}

impl Constraint for Tree {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.0)
    }
}

/// Used arcs lead from a root, which is chosen, to every chosen node of a directed graph.
///
/// Domain consistent once the root is fixed, if the atoms are about different variables. The cost
/// and the explanations are those of [`Connected`], with dominators for articulation points.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Reachable;
///
/// let mut model = Model::new();
/// let supplied = model.bool_vars(3);
/// let pipes = [(0, 1), (1, 2), (2, 1)].map(|(tail, head)| (tail, head, model.bool_var()));
/// model.post(Reachable::new(&supplied, pipes, 0));
/// model.post(supplied[2]);
/// // Only the pipe back is free.
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Reachable(Subgraph, LinearExpr);

impl Reachable {
    /// A node is chosen where its atom is true. An arc is `(tail, head, used)`, with nodes counted
    /// from 0, and both its ends are chosen where it is used.
    pub fn new(
        nodes: impl IntoIterator<Item = impl Into<Atom>>,
        arcs: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>,
        root: impl Into<LinearExpr>,
    ) -> Self {
        Self(Subgraph::new(nodes, ArcList::new(arcs)), root.into())
    }

    /// There is just one way to each node: no used arc enters the root, and one enters each other
    /// chosen node. That is not kept domain consistent.
    pub fn tree(self) -> Self {
        Self(Subgraph { tree: true, ..self.0 }, self.1)
    }
}

impl Constraint for Reachable {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let root = define_node(model, self.1, "root", number(self.0.nodes.len()))?;
        model.state(Subgraph { root: Some(root), ..self.0 })
    }
}
