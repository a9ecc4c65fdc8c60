use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::grid::{Cell, DigitSet};
use crate::rules::{Board, Difficulty, Findings, Proof, Technique, ones};

/// The most open cells, in a crossing and in each of its houses, among which a pattern is sought.
const MOST_SHARED: usize = 4;
const MOST_BESIDE: usize = 8;

type Cells = SmallVec<[Cell; 8]>;

/// Some cells where two houses cross, and some more in each house, have only as many digits as cells,
/// and no digit can be in two of them. So each digit is there, and leaves the rest of its house.
#[derive(Clone, Copy, Debug)]
pub struct SueDeCoq;

/// Each choice of one or more of `cells`, with its digits.
fn subsets<'a>(board: &'a Board, cells: &'a [Cell]) -> impl Iterator<Item = (Cells, DigitSet)> {
    (1..1 << cells.len()).map(|chosen| {
        let chosen: Cells = ones(chosen).map(|at| cells[at]).collect();
        let digits = board.union(&chosen);
        (chosen, digits)
    })
}

impl Technique for SueDeCoq {
    fn name(&self) -> &'static str {
        "sue-de-coq"
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(70)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let houses = board.geometry().houses();
        let open = |house: usize| houses[house].cells().iter().copied().filter(|&cell| board.is_open(cell));
        for (first, second) in
            (0..houses.len()).flat_map(|first| (0..first).map(move |second| (first, second)))
        {
            let shared: Cells =
                open(first).filter(|&cell| houses[second].contains(cell)).take(MOST_SHARED).collect();
            for (core, digits) in subsets(board, &shared)
                .filter(|(core, digits)| core.len() > 1 && digits.len() > core.len() + 1)
            {
                found.check_time()?;
                // The cells beside it must take up more of its digits than they bring.
                let wings = [first, second].map(|house| {
                    let mut beside: Cells = open(house).filter(|cell| !core.contains(cell)).collect();
                    beside.sort_by_key(|&cell| board.candidates(cell).len());
                    beside.truncate(MOST_BESIDE);
                    let is_wing = |(cells, own): &(Cells, DigitSet)| {
                        cells.len() > (*own - digits).len() && own.len() > cells.len()
                    };
                    subsets(board, &beside).filter(is_wing).collect::<Vec<_>>()
                });
                for (a, b) in wings[0].iter().flat_map(|a| wings[1].iter().map(move |b| (a, b))) {
                    let slots = digits.len() + (a.1 - digits).len() + (b.1 - digits).len();
                    let are_apart =
                        (a.1 & b.1 & digits).is_empty() && !a.0.iter().any(|cell| b.0.contains(cell));
                    if slots == core.len() + a.0.len() + b.0.len() && are_apart {
                        let sides =
                            [(first, &a.0, a.1 | (digits - b.1)), (second, &b.0, b.1 | (digits - a.1))];
                        let targets = sides.iter().flat_map(|&(house, _, lost)| {
                            let is_used =
                                |cell: &Cell| core.contains(cell) || a.0.contains(cell) || b.0.contains(cell);
                            open(house).filter(move |cell| !is_used(cell)).map(move |cell| (cell, lost))
                        });
                        found.eliminate(targets, |proof| prove(board, &core, sides, proof))?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Each side is a house, its further cells, and the digits that are locked in it.
fn prove(board: &Board, core: &[Cell], sides: [(usize, &Cells, DigitSet); 2], proof: &mut Proof) {
    let cells = || core.iter().chain(sides.iter().flat_map(|side| side.1)).copied();
    cells().for_each(|cell| proof.cell_holds(cell, board.candidates(cell)));
    sides.iter().for_each(|side| proof.cover(side.0));
    proof.say(|words| {
        let [a, b] =
            sides.map(|(house, _, digits)| format!("{} in {}", words.digits(digits), words.house(house)));
        let count = cells().count();
        format!(
            "{} can hold only {a}, and {b}. Each fits once, which just fills the {count} cells",
            words.cells(cells())
        )
    });
}
