use std::ops::ControlFlow;

use super::argument::{Argument, Best, report};
use super::branch::Branch;
use super::canonical;
use super::cases::Cases;
use super::consequences::{Consequences, Fact};
use super::graph::{Graph, Links};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique};

/// Suppositions followed along branching chains. One that leads to a contradiction is false, and
/// what follows from each of a set of cases is true.
///
/// It reports the shortest argument that it finds for each conclusion.
#[derive(Clone, Copy, Debug)]
pub struct ForcingChain {
    name: &'static str,
    base: Rating,
    links: Links,
    is_dynamic: bool,
}

impl ForcingChain {
    /// A contradiction on one digit.
    pub const NISHIO: Self = Self::new("nishio", 75, Links::OneDigit, true);
    /// Plain chains from each candidate of a cell, or each place of a digit in a house.
    pub const MULTIPLE: Self = Self::new("multiple-forcing-chain", 80, Links::Any, false);
    /// Contradictions and cases, along chains that build on their own earlier eliminations.
    pub const DYNAMIC: Self = Self::new("dynamic-forcing-chain", 85, Links::Any, true);

    const fn new(name: &'static str, tenths: u8, links: Links, is_dynamic: bool) -> Self {
        Self { name, base: Rating::from_tenths(tenths), links, is_dynamic }
    }

    /// For each fact that can be shown, the fewest statements that it takes, and how.
    fn arguments(&self, graph: &Graph<'_>, found: &Findings<'_>) -> ControlFlow<(), Best> {
        let weighs_cases = self.links == Links::Any;
        let mut consequences = Consequences::new(graph, self.links, self.is_dynamic);
        let mut best = Best::new(graph);
        let mut cases = Cases::new(graph.nodes.len());
        for node in 0..graph.nodes.len() {
            if node % 64 == 0 {
                found.check_time()?;
            }
            for &holds in if self.is_dynamic { &[true, false][..] } else { &[true] } {
                let supposition = Fact::new(node, holds);
                if let Some(clash) = consequences.follow(supposition) {
                    let size = consequences.size(clash) + consequences.size(clash.opposite());
                    best.offer(supposition.opposite(), size, Argument::Contradiction);
                }
                if weighs_cases {
                    cases.record(supposition, &consequences);
                }
            }
            if weighs_cases && self.is_dynamic {
                let both = [true, false].map(|holds| Fact::new(node, holds));
                cases.weigh(both.into_iter(), |fact, size| best.offer(fact, size, Argument::EitherWay(node)));
            }
        }
        // Two plain chains make an alternating one.
        let fewest = if self.is_dynamic { 2 } else { 3 };
        for group in
            (0..graph.groups.len()).filter(|&group| weighs_cases && graph.groups[group].size >= fewest)
        {
            let each = graph.members(group).map(|node| Fact::new(node, true));
            cases.weigh(each, |fact, size| best.offer(fact, size, Argument::Cases(group)));
        }
        ControlFlow::Continue(best)
    }

    fn prove(&self, graph: &Graph<'_>, conclusion: Fact, argument: Argument, proof: &mut Proof) {
        let mut consequences = Consequences::new(graph, self.links, self.is_dynamic);
        let branch = |supposition| {
            let goals = argument.goals(conclusion, consequences.follow(supposition));
            Branch::new(&mut consequences, goals)
        };
        let branches: Vec<_> = argument.suppositions(graph, conclusion).into_iter().map(branch).collect();
        argument.prove(graph, &branches, proof);
    }
}

impl Technique for ForcingChain {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("forcing-chains")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(self.base)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let Some(graph) = canonical::graph(board, self.links) else { return ControlFlow::Continue(()) };
        let best = self.arguments(&graph, found)?;
        report(best, self.base, &graph, found, |fact, argument, proof| {
            self.prove(&graph, fact, argument, proof)
        })
    }
}
