use std::ops::ControlFlow;

use super::conjugate::Conjugate;
use crate::grid::{Cell, Digit};
use crate::rules::{Board, Difficulty, Findings, Proof, Statement, Technique};

/// Two cells have only `x` and `y`, and see the only two places of `x` in some house. They cannot
/// both be `x`, so `y` leaves the cells that see both.
#[derive(Clone, Copy, Debug)]
pub struct WWing;

impl Technique for WWing {
    fn name(&self) -> &'static str {
        "w-wing"
    }

    fn group(&self) -> Option<&'static str> {
        Some("wings")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(44)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let (geometry, pairs) = (board.geometry(), board.cells_of_size(2).collect::<Vec<_>>());
        for x in board.open_digits() {
            let bridges: Vec<_> =
                Conjugate::all(board, x).into_iter().flat_map(Conjugate::both_ways).collect();
            for (index, &a) in pairs.iter().enumerate() {
                let Some(y) = (board.candidates(a) - x.into()).single() else { continue };
                for &b in pairs[index + 1..].iter().filter(|&&b| board.candidates(b) == board.candidates(a)) {
                    let joins = |&&Conjugate { cells: [c, d], .. }: &&Conjugate| {
                        c != b && d != a && geometry.sees(a, c) && geometry.sees(b, d)
                    };
                    if let Some(&bridge) = bridges.iter().find(joins) {
                        found.eliminate(board.seeing(&[a, b], y), |proof| {
                            prove(board, proof, [a, b], bridge, y)
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn prove(board: &Board, proof: &mut Proof, [a, b]: [Cell; 2], bridge: Conjugate, y: Digit) {
    let (x, [c, d]) = (bridge.digit, bridge.cells);
    [a, b].into_iter().for_each(|cell| proof.cell_holds(cell, board.candidates(cell)));
    proof.link(Statement::off(a, y), Statement::on(a, x));
    proof.link(Statement::on(a, x), Statement::off(c, x));
    bridge.prove(board, proof);
    proof.link(Statement::on(d, x), Statement::off(b, x));
    proof.link(Statement::off(b, x), Statement::on(b, y));
    proof.say(|words| {
        let (x, y) = (words.digit(x), words.digit(y));
        format!(
            "{a} and {b} are each {x} or {y}. They are not both {x}, because {}, and they see those cells. \
             One of them is {y}, and no cell that sees both can be",
            bridge.describe(words)
        )
    });
}
