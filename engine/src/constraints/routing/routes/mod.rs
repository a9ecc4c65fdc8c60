//! Circuits, routes and paths over arcs that atoms choose.

mod claim;

pub(super) use claim::ArcTour;

use super::arc_list::{ArcList, define_node, nodes_of, number};
use crate::constraints::AnyOf;
use crate::{Atom, Constraint, LinearExpr, Model, ModelError};

/// The used arcs form one cycle through every node that is not skipped.
///
/// An arc is `(tail, head, used)`, and nodes count from 0. An arc from a node to itself is used where
/// the node is skipped, so a node without one has to be visited. Two arcs may have the same ends.
///
/// A visited node has one arc in and one out, and no path closes early. From a visited node, in both
/// directions, nodes out of reach are skipped, those on every way to a visited one are visited, and
/// no arc leads back to a node that is on every way to it. That search is close to linear in the
/// possible arcs, and is made the less often the more there are per node.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::ArcCircuit;
///
/// let mut model = Model::new();
/// let ends = [(0, 1), (1, 0), (1, 2), (2, 0), (2, 2)];
/// let arcs = ends.map(|(tail, head)| (tail, head, model.bool_var()));
/// model.post(ArcCircuit::new(3, arcs));
/// // With node 2 or without.
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct ArcCircuit(ArcTour);

impl ArcCircuit {
    /// A circuit over `arcs` in a graph of this many `nodes`.
    pub fn new(nodes: usize, arcs: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>) -> Self {
        Self(ArcTour::new(number(nodes), ArcList::new(arcs)))
    }
}

impl Constraint for ArcCircuit {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.0)
    }
}

/// The used arcs form any number of routes from a depot and back, which visit each other node once.
///
/// The arcs, the skipped nodes and the pruning are those of [`ArcCircuit`]. To limit the number of
/// routes, limit the sum of the arcs that leave the depot.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Routes;
///
/// let mut model = Model::new();
/// let ends = (0..4).flat_map(|tail| (0..4).map(move |head| (tail, head))).filter(|(tail, head)| tail != head);
/// let arcs: Vec<_> = ends.map(|(tail, head)| (tail, head, model.bool_var())).collect();
/// model.post(Routes::new(4, arcs).capacity([0, 3, 4, 6], 7));
/// // Only nodes 1 and 2 can share a route, either way round.
/// assert_eq!(model.solver()?.count().exact(), Ok(3));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Routes(ArcTour);

impl Routes {
    /// Routes from node 0 over `arcs`, in a graph of this many `nodes`.
    pub fn new(nodes: usize, arcs: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>) -> Self {
        Self(ArcCircuit::new(nodes, arcs).0).depot(0)
    }

    /// Makes `node` the depot.
    pub fn depot(self, node: usize) -> Self {
        Self(ArcTour { depot: Some(number(node)), ..self.0 })
    }

    /// The nodes of a route demand at most `capacity` between them. There is a demand for each node:
    /// 0 for the depot, and at least that for the others. Two paths that are too much for one route
    /// lose the arcs between them.
    pub fn capacity(self, demands: impl IntoIterator<Item = i64>, capacity: i64) -> Self {
        Self(ArcTour { demands: Some(demands.into_iter().collect()), capacity: Some(capacity), ..self.0 })
    }
}

impl Constraint for Routes {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        model.state(self.0)
    }
}

/// The used arcs form one path from a start to an end, through every node that is not skipped.
///
/// The arcs, the skipped nodes and the pruning are those of [`ArcCircuit`]: it is stated as a circuit
/// with one more node, which leads from the end to the start.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::SimplePath;
///
/// let mut model = Model::new();
/// let arcs = [(0, 1), (1, 2), (0, 2), (2, 1)].map(|(tail, head)| (tail, head, model.bool_var()));
/// let end = model.int_var(0..3);
/// model.post(SimplePath::new(3, arcs, 0, end));
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct SimplePath {
    nodes: usize,
    arcs: ArcList,
    start: LinearExpr,
    end: LinearExpr,
}

impl SimplePath {
    /// A path over `arcs` in a graph of this many `nodes`. Where `start` is `end`, it has that node alone.
    pub fn new(
        nodes: usize,
        arcs: impl IntoIterator<Item = (usize, usize, impl Into<Atom>)>,
        start: impl Into<LinearExpr>,
        end: impl Into<LinearExpr>,
    ) -> Self {
        Self { nodes, arcs: ArcList::new(arcs), start: start.into(), end: end.into() }
    }
}

impl Constraint for SimplePath {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (mut arcs, extra) = (self.arcs, number(self.nodes));
        arcs.check(extra)?;
        let start = define_node(model, self.start, "start", extra)?;
        let end = define_node(model, self.end, "end", extra)?;
        if self.nodes > arcs.len() + 1 {
            // Each node but the end needs an arc of its own.
            return model.state_shared(AnyOf::shared([]));
        }
        for node in nodes_of(start, self.nodes, &model.domains).map(number) {
            arcs.push(extra, node, start.is(node));
        }
        for node in nodes_of(end, self.nodes, &model.domains).map(number) {
            arcs.push(node, extra, end.is(node));
        }
        model.state(ArcTour::new(extra + 1, arcs))
    }
}
