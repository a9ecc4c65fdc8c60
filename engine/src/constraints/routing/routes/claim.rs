use std::collections::HashSet;

use crate::constraints::routing::arc_list::{ArcList, check_arcs, numbering};
use crate::constraints::routing::graph::{Chains, Degrees, Digraph, Loads, Reach};
use crate::constraints::toolkit::same_length;
use crate::statement::{Atoms, Claim, Compiler, Numbers, Values, claim};
use crate::{Atom, Domains, ModelError};

claim! {
    /// One cycle, or any number of them through the depot.
    ArcTour as "routes" {
        nodes: i64,
        tails: Numbers,
        heads: Numbers,
        used: Atoms,
        depot: Option<i64>,
        demands: Option<Numbers>,
        capacity: Option<i64>,
    }
}

impl ArcTour {
    pub(super) fn new(nodes: i64, arcs: ArcList) -> Self {
        let (tails, heads, used) = arcs.into_fields();
        Self { nodes, tails, heads, used, depot: None, demands: None, capacity: None }
    }

    pub fn arcs(&self) -> impl Iterator<Item = (usize, usize, Atom)> {
        (0..self.used.len()).map(|at| (self.tails[at] as usize, self.heads[at] as usize, self.used[at]))
    }

    /// The number of nodes, unless there are too few arcs for them.
    pub fn node_count(&self) -> Option<usize> {
        usize::try_from(self.nodes).ok().filter(|&nodes| nodes <= self.used.len() + 1)
    }

    fn validate_loads(&self) -> Result<(), String> {
        let (demands, capacity, depot) = match (&self.demands, self.capacity, self.depot) {
            (None, None, _) => return Ok(()),
            (Some(demands), Some(capacity), Some(depot)) => (demands, capacity, depot),
            _ => return Err("demands, a capacity and a depot go together".into()),
        };
        same_length(("nodes", self.nodes as usize), ("demands", demands.len()))
            .map_err(|error| error.to_string())?;
        match (demands.iter().position(|&demand| demand < 0), demands[depot as usize]) {
            _ if capacity < 0 => Err(format!("the capacity is {capacity}; give one of at least 0")),
            (Some(node), _) => {
                Err(format!("node {node} demands {}; give demands of at least 0", demands[node]))
            }
            (None, 0) => Ok(()),
            (None, demand) => Err(format!("the depot, node {depot}, demands {demand}; give it 0")),
        }
    }

    /// Rules out the nodes and the arcs that are too much by themselves.
    fn post_loads(&self, graph: &Digraph, compiler: &mut Compiler<'_>) -> Result<Option<Loads>, ModelError> {
        let (Some(demands), Some(capacity)) = (self.demands.clone(), self.capacity) else { return Ok(None) };
        let nodes = graph.chosen.iter().zip(demands.iter()).filter(|&(_, &demand)| demand > capacity);
        let arcs = graph.arcs.iter().filter(|arc| demands[arc.from(0)] > capacity - demands[arc.to(0)]);
        for atom in nodes.map(|(&chosen, _)| chosen).chain(arcs.map(|arc| arc.used)) {
            compiler.clause([!atom])?;
        }
        Ok(Some(Loads { demands, capacity }))
    }
}

impl Claim for ArcTour {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.nodes < 0 {
            return Err(ModelError::new(format!("there cannot be {} nodes", self.nodes)));
        }
        check_arcs(self.nodes, &self.tails, &self.heads, self.used.len())?;
        if let Some(depot) = self.depot.filter(|depot| !(0..self.nodes).contains(depot)) {
            return Err(ModelError::new(format!("the depot is node {depot}, but {}", numbering(self.nodes))));
        }
        let mut skippable = HashSet::new();
        for (node, ..) in self.arcs().filter(|(tail, head, _)| tail == head) {
            if self.depot == Some(node as i64) {
                return Err(ModelError::new(format!(
                    "the depot cannot be skipped; drop the arc ({node}, {node})"
                )));
            }
            if !skippable.insert(node) {
                return Err(ModelError::new(format!(
                    "the arc ({node}, {node}) is there twice; give one atom for skipping a node"
                )));
            }
        }
        self.validate_loads().map_err(ModelError::new)
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let Some(nodes) = self.node_count() else { return false };
        let (mut next, mut entries) = (vec![Vec::new(); nodes], vec![0; nodes]);
        for (tail, head, _) in self.arcs().filter(|&(.., used)| values.is(used)) {
            next[tail].push(head);
            entries[head] += 1;
        }
        let depot = self.depot.map(|depot| depot as usize);
        if (0..nodes).any(|node| Some(node) != depot && (next[node].len(), entries[node]) != (1, 1)) {
            return false;
        }
        let visited = Vec::from_iter((0..nodes).filter(|&node| next[node] != [node]));
        let Some(start) = depot.or(visited.first().copied()) else { return true };
        let route = |&first: &usize| {
            let walk = std::iter::successors(Some(first), |&node| next[node].first().copied());
            Vec::from_iter(walk.take_while(|&node| node != start))
        };
        let routes = Vec::from_iter(next[start].iter().map(route));
        let demand = |&node: &usize| i128::from(self.demands.as_ref().map_or(0, |demands| demands[node]));
        routes.iter().map(Vec::len).sum::<usize>() + 1 == visited.len()
            && routes
                .iter()
                .all(|route| route.iter().map(demand).sum::<i128>() <= self.capacity.unwrap_or(0).into())
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let Some(nodes) = self.node_count() else { return compiler.refute() };
        let mut chosen = vec![compiler.constant(0).is(0); nodes];
        self.arcs()
            .filter(|(tail, head, _)| tail == head)
            .for_each(|(node, _, skipped)| chosen[node] = !skipped);
        let arcs = self.arcs().filter(|&(.., used)| !compiler.declared.is_false(used));
        let graph = Digraph::new(chosen, arcs, Degrees::OneInAndOut, self.depot.map(|depot| depot as usize));
        graph.post_degrees(compiler)?;
        let loads = self.post_loads(&graph, compiler)?;
        compiler.post(Chains::new(graph.clone(), loads))?;
        compiler.post(Reach::new(graph))
    }
}
