use std::ops::ControlFlow;

use crate::grid::{Cell, Digit};
use crate::rules::{Board, Difficulty, Findings, Proof, Statement, Technique};

/// A pivot with `x` and `y` sees one cell with only `x` and `z`, and one with only `y` and `z`.
/// One of the three holds `z`, which leaves the cells that see all those that have it.
#[derive(Clone, Copy, Debug)]
pub struct Wing {
    name: &'static str,
    pivot_size: usize,
    tenths: u8,
}

impl Wing {
    /// The pivot has `x` and `y` only.
    pub const XY: Self = Self { name: "xy-wing", pivot_size: 2, tenths: 42 };
    /// The pivot has `z` too.
    pub const XYZ: Self = Self { name: "xyz-wing", pivot_size: 3, tenths: 44 };
}

impl Technique for Wing {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("wings")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(self.tenths)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let mut pincers = Vec::new();
        for pivot in board.cells_of_size(self.pivot_size) {
            let own = board.candidates(pivot);
            let is_pincer = |&&cell: &&Cell| {
                board.candidates(cell).is_pair()
                    && (board.candidates(cell) & own).len() == self.pivot_size - 1
            };
            pincers.clear();
            pincers.extend(board.geometry().peers(pivot).iter().filter(is_pincer));
            for (index, &a) in pincers.iter().enumerate() {
                for &b in &pincers[index + 1..] {
                    let (of_a, of_b) = (board.candidates(a), board.candidates(b));
                    let Some(z) = (of_a & of_b).single() else { continue };
                    if own | z.into() == of_a | of_b && own.contains(z) == (self.pivot_size == 3) {
                        let holders = &[a, b, pivot][..self.pivot_size];
                        found.eliminate(board.seeing(holders, z), |proof| {
                            prove(board, proof, pivot, holders, z)
                        })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn prove(board: &Board, proof: &mut Proof, pivot: Cell, holders: &[Cell], z: Digit) {
    let others =
        |&pincer: &Cell| (board.candidates(pincer) - z.into()).iter().map(move |digit| (pincer, digit));
    let cases = holders[..2].iter().flat_map(others);
    proof.cell_holds(pivot, board.candidates(pivot));
    for (pincer, digit) in cases.clone() {
        proof.cell_holds(pincer, board.candidates(pincer));
        proof.link(Statement::on(pivot, digit), Statement::off(pincer, digit));
        proof.link(Statement::off(pincer, digit), Statement::on(pincer, z));
    }
    proof.say(|words| {
        let z = words.digit(z);
        let cases: String = cases
            .map(|(pincer, digit)| format!("If it is {}, {pincer} is {z}. ", words.digit(digit)))
            .collect();
        format!(
            "{pivot} is {}. {cases}In any case {} is {z}, and no cell that sees {} can be",
            words.any_digit(board.candidates(pivot)),
            words.any_cell(holders.iter().copied()),
            if holders.len() == 2 { "both" } else { "all three" }
        )
    });
}
