use std::ops::ControlFlow;

use crate::grid::{Cell, Digit, DigitSet};
use crate::prose::list;
use crate::rules::{Board, Difficulty, Findings, Proof, Technique};

/// Two cells cannot take the only two candidates of a cell that sees both. A candidate goes if
/// that rules out all its combinations with the other cell.
#[derive(Clone, Copy, Debug)]
pub struct AlignedPairExclusion;

impl Technique for AlignedPairExclusion {
    fn name(&self) -> &'static str {
        "aligned-pair-exclusion"
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(62)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let geometry = board.geometry();
        let open: Vec<_> = geometry.cells().iter().copied().filter(|&cell| board.is_open(cell)).collect();
        let mut pairs = Vec::new();
        for &cell in &open {
            pairs.clear();
            pairs.extend(geometry.peers(cell).iter().filter(|&&peer| board.candidates(peer).is_pair()));
            for digit in board.candidates(cell) {
                // The cells that would be left with one candidate.
                let forced = pairs.iter().copied().filter(|&pair| board.candidates(pair).contains(digit));
                let taken = |cells: &mut dyn Iterator<Item = Cell>| {
                    cells.fold(DigitSet::EMPTY, |taken, pair| taken | board.candidates(pair)) - digit.into()
                };
                // With one digit taken, it would be a naked pair.
                let most = taken(&mut forced.clone());
                if most.is_empty() || most.single().is_some() {
                    continue;
                }
                let may_empty =
                    |&&other: &&Cell| other != cell && board.candidates(other).is_subset(most | digit.into());
                for &other in open.iter().filter(may_empty) {
                    let excluders = forced.clone().filter(|&pair| geometry.sees(pair, other));
                    let left = board.candidates(other) - taken(&mut excluders.clone());
                    if left.is_empty() || left == digit.into() && geometry.sees(cell, other) {
                        found.eliminate([(cell, digit.into())], |proof| {
                            prove(board, proof, [cell, other], digit, &excluders.clone().collect::<Vec<_>>());
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn prove(board: &Board, proof: &mut Proof, [cell, other]: [Cell; 2], digit: Digit, excluders: &[Cell]) {
    let emptied = |second: Digit| {
        let both = DigitSet::from(digit) | second.into();
        excluders.iter().copied().find(|&pair| board.candidates(pair) == both)
    };
    for used in board.candidates(other).iter().filter_map(emptied).chain([other]) {
        proof.cell_holds(used, board.candidates(used));
    }
    proof.say(|words| {
        let cases = board.candidates(other).iter().map(|second| match emptied(second) {
            Some(pair) => format!("{} would leave {pair} empty", words.digit(second)),
            None => format!("{} would be a repeat", words.digit(second)),
        });
        format!("If {cell} were {}, {other} could hold nothing: {}", words.digit(digit), list(cases, "and"))
    });
}
