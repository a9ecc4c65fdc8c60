use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::grid::{Cell, DigitSet};
use crate::rules::{Board, Difficulty, Findings, Proof, Technique, ones};

/// The most open cells, in a crossing and in each of its houses, among which a pattern is sought.
const MOST_SHARED: usize = 6;
const MOST_BESIDE: usize = 8;
/// The most cells in each of the three parts of a pattern.
const MOST_CHOSEN: usize = 3;

type Cells = SmallVec<[Cell; 8]>;

/// Some cells where two houses cross, and some more in each house, have only as many digits as cells,
/// and no digit can be in two of them. So each digit is there, and leaves the rest of its house.
#[derive(Clone, Copy, Debug)]
pub struct SueDeCoq;

/// Each choice of up to [`MOST_CHOSEN`] of `cells` whose number and digits pass a test, with those digits.
fn subsets(board: &Board, cells: &[Cell], test: impl Fn(usize, DigitSet) -> bool) -> Vec<(Cells, DigitSet)> {
    let mut unions = [DigitSet::EMPTY; 1 << MOST_BESIDE];
    let passing = (1..1_usize << cells.len()).filter_map(|chosen| {
        unions[chosen] =
            unions[chosen & (chosen - 1)] | board.candidates(cells[chosen.trailing_zeros() as usize]);
        let count = chosen.count_ones() as usize;
        let passes = count <= MOST_CHOSEN && test(count, unions[chosen]);
        passes.then(|| (ones(chosen as u64).map(|at| cells[at]).collect(), unions[chosen]))
    });
    passing.collect()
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
            for (core, digits) in
                subsets(board, &shared, |count, digits| count > 1 && digits.len() > count + 1)
            {
                found.check_time()?;
                // The cells beside it must take up more of its digits than they bring.
                let wings = [first, second].map(|house| {
                    let mut beside: Cells = open(house).filter(|cell| !core.contains(cell)).collect();
                    beside.sort_by_key(|&cell| board.candidates(cell).len());
                    beside.truncate(MOST_BESIDE);
                    subsets(board, &beside, |count, own| {
                        ((own - digits).len() + 1..own.len()).contains(&count)
                    })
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
