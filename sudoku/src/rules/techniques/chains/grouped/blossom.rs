use std::ops::ControlFlow;

use super::super::bit_matrix::{BitMatrix, bits};
use super::super::graph::Choice;
use super::super::narration::{Case, tell};
use super::web::{Bonds, Web};
use crate::rules::{Board, Difficulty, Findings, Proof, Technique};

/// Each candidate of one cell, the stem, would take its digit from an almost locked set. A candidate
/// goes if each of those sets would then hold its digit in its sight.
#[derive(Clone, Copy, Debug)]
pub struct DeathBlossom;

/// A candidate of the stem, the node that it makes false, and the one that is then true.
type Petal = [usize; 3];

impl Technique for DeathBlossom {
    fn name(&self) -> &'static str {
        "death-blossom"
    }

    fn group(&self) -> Option<&'static str> {
        Some("almost-locked-sets")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(78)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let Some(web) = Web::new(board, Bonds { in_houses: false, in_sets: true }) else {
            return ControlFlow::Continue(());
        };
        let (graph, mut removed) = (&web.graph, vec![false; web.graph.nodes.len()]);
        let petals = |member: usize| {
            let (web, digit) = (&web, graph.nodes[member].1);
            let lost = bits(web.weak.row(member)).filter(move |&node| web.nodes[node].digit == digit);
            lost.flat_map(move |from| bits(web.strong.row(from)).map(move |to| [member, from, to]))
        };
        let mut struck = BitMatrix::new(graph.nodes.len(), graph.nodes.len());
        (0..graph.nodes.len())
            .flat_map(petals)
            .for_each(|[member, _, to]| struck.add(member, web.victims.row(to)));
        for stem in
            (0..graph.groups.len()).filter(|&group| matches!(graph.groups[group].choice, Choice::Cell(_)))
        {
            for victim in 0..graph.nodes.len() {
                if removed[victim] || !graph.members(stem).all(|member| struck.contains(member, victim)) {
                    continue;
                }
                let strikes = |petal: &Petal| web.victims.contains(petal[2], victim);
                let blossom: Vec<_> =
                    graph.members(stem).flat_map(|member| petals(member).find(strikes)).collect();
                let first = web.victims.row(blossom[0][2]);
                let shared =
                    |&other: &usize| blossom.iter().all(|petal| web.victims.contains(petal[2], other));
                let victims: Vec<_> = bits(first).filter(shared).collect();
                found.eliminate(victims.iter().map(|&own| graph.target(own)), |proof| {
                    prove(&web, stem, &blossom, proof)
                })?;
                victims.iter().for_each(|&own| removed[own] = true);
            }
        }
        ControlFlow::Continue(())
    }
}

fn prove(web: &Web<'_>, stem: usize, blossom: &[Petal], proof: &mut Proof) {
    web.graph.prove(stem, proof);
    for &[member, from, to] in blossom {
        proof.link(web.statement(member, true), web.statement(from, false));
        web.prove(from, to, proof);
    }
    proof.say(|words| {
        let case = |&[member, from, to]: &Petal| Case {
            supposition: web.claim(member, true, words),
            inferences: vec![format!(
                "{}, so {}",
                web.claim(from, false, words),
                web.inference(from, to, words)
            )],
            is_plain: false,
        };
        let cell = web.graph.nodes[blossom[0][0]].0;
        let opening = format!("{cell} is {}", words.any_digit(web.graph.board.candidates(cell)));
        tell(Some(opening), &Vec::from_iter(blossom.iter().map(case)), Some("One of these cases holds"))
    });
}
