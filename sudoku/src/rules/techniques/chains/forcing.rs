use std::ops::ControlFlow;

use super::branch::Branch;
use super::canonical;
use super::cases::Cases;
use super::consequences::{Consequences, Fact};
use super::graph::{Choice, Graph, Links};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique, Words};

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
    fn arguments(
        &self,
        graph: &Graph<'_>,
        found: &Findings<'_>,
    ) -> ControlFlow<(), Vec<(usize, Fact, Argument)>> {
        let weighs_cases = self.links == Links::Any;
        let mut consequences = Consequences::new(graph, self.links, self.is_dynamic);
        let mut best = Best(vec![None; 2 * graph.nodes.len()]);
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
        let shown = best.0.into_iter().enumerate();
        let shown =
            shown.filter_map(|(index, best)| best.map(|(size, how)| (size, Fact::from_index(index), how)));
        ControlFlow::Continue(shown.collect())
    }

    fn prove(&self, graph: &Graph<'_>, conclusion: Fact, argument: Argument, proof: &mut Proof) {
        let suppositions: Vec<_> = match argument {
            Argument::Contradiction => vec![conclusion.opposite()],
            Argument::EitherWay(node) => vec![Fact::new(node, true), Fact::new(node, false)],
            Argument::Cases(group) => {
                graph.prove(group, proof);
                graph.members(group).map(|node| Fact::new(node, true)).collect()
            }
        };
        let mut consequences = Consequences::new(graph, self.links, self.is_dynamic);
        let branch = |supposition| {
            let goals = match (consequences.follow(supposition), argument) {
                (Some(clash), Argument::Contradiction) => vec![clash, clash.opposite()],
                _ => vec![conclusion],
            };
            Branch::new(&mut consequences, goals)
        };
        let branches: Vec<_> = suppositions.into_iter().map(branch).collect();
        branches.iter().for_each(|branch| branch.prove(graph, proof));
        proof.say(|words| {
            let told =
                branches.iter().map(|branch| branch.describe(graph, words)).collect::<Vec<_>>().join(". ");
            match argument {
                Argument::Contradiction => format!("{told}. That is a contradiction"),
                Argument::EitherWay(_) => told,
                Argument::Cases(group) => format!("{}. {told}", options(graph, group, words)),
            }
        });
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
        let mut arguments = self.arguments(&graph, found)?;
        arguments.sort_by_key(|&(size, fact, _)| (size, !fact.holds()));
        for (size, fact, argument) in arguments {
            let (cell, digit) = graph.nodes[fact.node()];
            let prove = |proof: &mut Proof| self.prove(&graph, fact, argument, proof);
            found.rated(self.base.for_chain(size));
            if fact.holds() {
                found.place(cell, digit, prove)?
            } else {
                found.eliminate([(cell, digit.into())], prove)?
            }
        }
        ControlFlow::Continue(())
    }
}

#[derive(Clone, Copy)]
enum Argument {
    /// The opposite leads to a contradiction.
    Contradiction,
    /// It follows whether this node is true or false.
    EitherWay(usize),
    /// It follows from each member of this group.
    Cases(usize),
}

/// For each fact, its shortest argument so far.
struct Best(Vec<Option<(usize, Argument)>>);

impl Best {
    fn offer(&mut self, fact: Fact, size: usize, argument: Argument) {
        let best = &mut self.0[fact.index()];
        if best.is_none_or(|(least, _)| size < least) {
            *best = Some((size, argument));
        }
    }
}

fn options(graph: &Graph<'_>, group: usize, words: &Words) -> String {
    match graph.groups[group].choice {
        Choice::Cell(cell) => format!("{cell} is {}", words.any_digit(graph.board.candidates(cell))),
        Choice::Place(house, digit) => {
            let cells = words.any_cell(graph.board.cells_with(house, digit));
            format!("The {} of {} is in {cells}", words.digit(digit), words.house(house))
        }
    }
}
