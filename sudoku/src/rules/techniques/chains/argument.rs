//! The forms that the argument of a forcing chain takes.

use std::ops::ControlFlow;

use super::branch::Branch;
use super::consequences::Fact;
use super::graph::{Choice, Graph};
use super::narration::tell;
use crate::rules::{Findings, Proof, Rating, Words};

#[derive(Clone, Copy)]
pub(super) enum Argument {
    /// The opposite leads to a contradiction.
    Contradiction,
    /// It follows whether this node is true or false.
    EitherWay(usize),
    /// It follows from each member of this group.
    Cases(usize),
}

impl Argument {
    pub fn suppositions(self, graph: &Graph<'_>, conclusion: Fact) -> Vec<Fact> {
        match self {
            Self::Contradiction => vec![conclusion.opposite()],
            Self::EitherWay(node) => vec![Fact::new(node, true), Fact::new(node, false)],
            Self::Cases(group) => graph.members(group).map(|node| Fact::new(node, true)).collect(),
        }
    }

    /// What a supposition has to lead to, given where it comes to a `clash`.
    pub fn goals(self, conclusion: Fact, clash: Option<Fact>) -> Vec<Fact> {
        match (clash, self) {
            (Some(clash), Self::Contradiction) => vec![clash, clash.opposite()],
            _ => vec![conclusion],
        }
    }

    pub fn prove(self, graph: &Graph<'_>, branches: &[Branch], proof: &mut Proof) {
        if let Self::Cases(group) = self {
            graph.prove(group, proof);
        }
        branches.iter().for_each(|branch| branch.prove(graph, proof));
        proof.say(|words| {
            let cases: Vec<_> = branches.iter().map(|branch| branch.describe(graph, words)).collect();
            match self {
                Self::Contradiction => tell(None, &cases, Some("That is a contradiction")),
                Self::EitherWay(_) => tell(None, &cases, None),
                Self::Cases(group) => tell(Some(options(graph, group, words)), &cases, None),
            }
        });
    }
}

/// For each fact, its shortest argument so far.
pub(super) struct Best(Vec<Option<(usize, Argument)>>);

impl Best {
    pub fn new(graph: &Graph<'_>) -> Self {
        Self(vec![None; 2 * graph.nodes.len()])
    }

    pub fn offer(&mut self, fact: Fact, size: usize, argument: Argument) {
        let best = &mut self.0[fact.index()];
        if best.is_none_or(|(least, _)| size < least) {
            *best = Some((size, argument));
        }
    }
}

/// Reports each fact that has an argument, the shortest first.
pub(super) fn report(
    best: Best,
    base: Rating,
    graph: &Graph<'_>,
    found: &mut Findings<'_>,
    prove: impl Fn(Fact, Argument, &mut Proof),
) -> ControlFlow<()> {
    let shown = best.0.into_iter().enumerate();
    let mut shown: Vec<_> = shown
        .filter_map(|(index, best)| best.map(|(size, how)| (size, Fact::from_index(index), how)))
        .collect();
    shown.sort_by_key(|&(size, fact, _)| (size, !fact.holds()));
    for (size, fact, argument) in shown {
        let (cell, digit) = graph.nodes[fact.node()];
        let prove = |proof: &mut Proof| prove(fact, argument, proof);
        found.rated(base.for_chain(size));
        if fact.holds() {
            found.place(cell, digit, prove)?
        } else {
            found.eliminate([(cell, digit.into())], prove)?
        }
    }
    ControlFlow::Continue(())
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
