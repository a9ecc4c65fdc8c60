use crate::constraints::Membership;
use crate::constraints::routing::arc_list::{ArcList, check_arcs, nodes_of, number};
use crate::constraints::routing::graph::{Degrees, Digraph, Forest, Reach};
use crate::statement::{Atoms, Claim, Compiler, Numbers, Values, claim};
use crate::{Atom, Domains, IntVar, ModelError};

claim! {
    Subgraph as "connected" {
        nodes: Atoms,
        tails: Numbers,
        heads: Numbers,
        /// Without these, an edge is used wherever both its ends are chosen.
        used: Option<Atoms>,
        /// With this, the edges are arcs, and have to lead from here.
        root: Option<IntVar>,
        tree: bool,
    }
}

impl Subgraph {
    pub(super) fn new(nodes: impl IntoIterator<Item = impl Into<Atom>>, arcs: ArcList) -> Self {
        let (nodes, (tails, heads, used)) = (nodes.into_iter().map(Into::into).collect(), arcs.into_fields());
        Self { nodes, tails, heads, used: Some(used), root: None, tree: false }
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, Option<Atom>)> {
        let used = |at: usize| self.used.as_ref().map(|used| used[at]);
        (0..self.tails.len()).map(move |at| (self.tails[at] as usize, self.heads[at] as usize, used(at)))
    }
}

impl Claim for Subgraph {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        if self.tree && self.used.is_none() {
            return Err(ModelError::new("a tree needs an atom for each edge"));
        }
        let count = self.used.as_ref().map_or(self.tails.len(), |used| used.len());
        check_arcs(number(self.nodes.len()), &self.tails, &self.heads, count)
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut unreached = Vec::from_iter(self.nodes.iter().map(|&node| values.is(node)));
        let (mut next, mut edges) = (vec![Vec::new(); unreached.len()], 0);
        for (tail, head, used) in self.edges() {
            let has_ends = unreached[tail] && unreached[head];
            if used.map_or(has_ends, |used| values.is(used)) {
                if !has_ends {
                    return false;
                }
                edges += 1;
                next[tail].push(head);
                next[head].extend(self.root.is_none().then_some(tail));
            }
        }
        let mut chosen = (0..unreached.len()).filter(|&node| unreached[node]);
        let count = chosen.clone().count();
        let Some(root) = chosen.find(|&node| self.root.is_none_or(|root| values.of(root) == node as i64))
        else {
            return self.root.is_none();
        };
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            if std::mem::take(&mut unreached[node]) {
                pending.extend(&next[node]);
            }
        }
        !unreached.contains(&true) && (!self.tree || edges + 1 == count)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (always, count) = (compiler.constant(0).is(0), self.nodes.len());
        let mut arcs =
            Vec::from_iter(self.edges().map(|(tail, head, used)| (tail, head, used.unwrap_or(always))));
        arcs.retain(|&(.., used)| !compiler.declared.is_false(used));
        for &(tail, head, used) in arcs.iter().filter(|_| self.used.is_some()) {
            compiler.clause([!used, self.nodes[tail]])?;
            compiler.clause([!used, if self.tree && tail == head { !always } else { self.nodes[head] }])?;
        }
        let mut chosen = self.nodes.to_vec();
        let Some(root) = self.root else {
            if self.tree {
                compiler.post(Forest::new(count, arcs[..].into()))?;
            }
            let both_ways = arcs.iter().flat_map(|&(a, b, used)| [(a, b, used), (b, a, used)]);
            return compiler.post(Reach::new(Digraph::new(chosen, both_ways, Degrees::Any, None)));
        };
        // One more node leads to whichever is the root.
        chosen.push(always);
        Membership { var: root, set: (0..count as i64).into(), truth: None }.compile(compiler)?;
        for node in Vec::from_iter(nodes_of(root, count, compiler.declared)) {
            compiler.clause([root.is_not(node as i64), chosen[node]])?;
            arcs.push((count, node, root.is(node as i64)));
        }
        let degrees = if self.tree { Degrees::OneIn } else { Degrees::Any };
        let graph = Digraph::new(chosen, arcs.into_iter(), degrees, Some(count));
        graph.post_degrees(compiler)?;
        compiler.post(Reach::new(graph))
    }
}
