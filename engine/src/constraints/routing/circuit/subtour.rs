use std::collections::HashSet;

use crate::ModelError;
use crate::constraints::Membership;
use crate::constraints::all_different::Distinct;
use crate::constraints::routing::arc_list::successor_arcs;
use crate::constraints::routing::graph::{Chains, Degrees, Digraph, Reach};
use crate::statement::{Claim, Compiler, Values, Vars, claim};

claim! {
    /// The nodes that are not their own successors form one cycle.
    Subtour as "subcircuit" { successors: Vars }
}

impl Claim for Subtour {
    fn holds(&self, values: Values<'_>) -> bool {
        let next = values.all(&self.successors);
        let visited =
            HashSet::<i64>::from_iter((0..next.len() as i64).filter(|&node| next[node as usize] != node));
        let Some(&first) = visited.iter().min() else { return true };
        let walk =
            std::iter::successors(Some(first), |node| visited.contains(node).then(|| next[*node as usize]));
        walk.skip(1).take(visited.len()).position(|node| node == first) == Some(visited.len() - 1)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let nodes = 0..self.successors.len() as i64;
        for &var in self.successors.iter() {
            Membership { var, set: nodes.clone().into(), truth: None }.compile(compiler)?;
        }
        Distinct::new(self.successors.clone()).compile(compiler)?;
        let chosen = self.successors.iter().zip(nodes).map(|(var, node)| var.is_not(node)).collect();
        let arcs = successor_arcs(&self.successors, compiler.declared);
        let graph = Digraph::new(chosen, arcs, Degrees::OneInAndOut, None);
        compiler.post(Chains::new(graph.clone(), None))?;
        compiler.post(Reach::new(graph))
    }
}
