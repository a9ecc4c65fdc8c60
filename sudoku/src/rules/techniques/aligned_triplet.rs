use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Difficulty, Findings, Proof, Technique};

type Cells = SmallVec<[Cell; 16]>;

/// Three cells cannot take all the candidates of a cell that sees all three. A candidate goes if that
/// rules out all its combinations with the other two.
#[derive(Clone, Copy, Debug)]
pub struct AlignedTripletExclusion;

impl Technique for AlignedTripletExclusion {
    fn name(&self) -> &'static str {
        "aligned-triplet-exclusion"
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(75)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let geometry = board.geometry();
        let is_small = |cell: &Cell| (2..=3).contains(&board.candidates(*cell).len());
        let small_peers = |&cell: &Cell| geometry.peers(cell).iter().copied().filter(is_small).collect();
        let excluders: Vec<Cells> = geometry.cells().iter().map(small_peers).collect();
        let shared = |cells: &[Cell], other: Cell| -> Cells {
            cells
                .iter()
                .copied()
                .filter(|cell| excluders[other.index()].binary_search(cell).is_ok())
                .collect()
        };
        let open: Vec<_> =
            geometry.cells().iter().copied().filter(|&cell| board.candidates(cell).len() > 1).collect();
        for (at, &first) in open.iter().enumerate() {
            found.check_time()?;
            for &second in &open[..at] {
                let both = shared(&excluders[first.index()], second);
                // As the scale has it, the third is a small cell that sees one of the two.
                let near = excluders[first.index()]
                    .iter()
                    .chain(excluders[second.index()].iter().filter(|cell| !both.contains(cell)));
                for &third in near.filter(|&&third| both.len() > 1 && third != first && third != second) {
                    let (cells, all) = ([second, first, third], shared(&both, third));
                    if all.len() > 1 {
                        let lost = unfit(board, cells, &all);
                        found.eliminate(cells.into_iter().zip(lost), |proof| {
                            prove(board, cells, &all, proof)
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// Each cell's candidates that are in no combination.
fn unfit(board: &Board, cells: [Cell; 3], excluders: &[Cell]) -> [DigitSet; 3] {
    let (marks, geometry) = (cells.map(|cell| board.candidates(cell)), board.geometry());
    let [ab, ac, bc] = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| geometry.sees(cells[a], cells[b]));
    let unless = |sees: bool, digit: Digit| if sees { digit.into() } else { DigitSet::EMPTY };
    let mut unfit = marks;
    for (a, b) in marks[0].iter().flat_map(|a| (marks[1] - unless(ab, a)).iter().map(move |b| (a, b))) {
        let mut thirds = marks[2] - unless(ac, a) - unless(bc, b);
        for left in excluders.iter().map(|&cell| board.candidates(cell) - a.into() - b.into()) {
            thirds -=
                if left.is_empty() { thirds } else { left.single().map_or(DigitSet::EMPTY, Into::into) };
        }
        if !thirds.is_empty() {
            unfit = [unfit[0] - a.into(), unfit[1] - b.into(), unfit[2] - thirds];
        }
    }
    unfit
}

fn prove(board: &Board, cells: [Cell; 3], excluders: &[Cell], proof: &mut Proof) {
    cells.iter().chain(excluders).for_each(|&cell| proof.cell_holds(cell, board.candidates(cell)));
    proof.say(|words| {
        let held = excluders.iter().map(|&cell| format!("{cell} ({})", words.any_digit(board.candidates(cell))));
        format!(
            "{} all see {}, and must leave each of those a digit. Some of their candidates are in no combination that does",
            words.cells(cells),
            crate::prose::list(held, "and")
        )
    });
}
