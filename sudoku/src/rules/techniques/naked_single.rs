use std::ops::ControlFlow;

use crate::rules::{Board, Difficulty, Findings, Technique};

/// A cell with one candidate holds it.
///
/// To a search such a cell is already placed, and what is left to do is the work of
/// [`Houses`](crate::model::Houses), which is therefore this technique's propagator.
#[derive(Clone, Copy, Debug)]
pub struct NakedSingle;

impl Technique for NakedSingle {
    fn name(&self) -> &'static str {
        "naked-single"
    }

    fn group(&self) -> Option<&'static str> {
        Some("singles")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(23)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for &cell in board.geometry().cells() {
            let candidates = board.candidates(cell);
            if let Some(digit) = candidates.single() {
                found.place(cell, digit, |proof| {
                    proof.cell_holds(cell, candidates);
                    proof.say(|words| {
                        format!("Every digit but {} is ruled out in {cell}", words.digit(digit))
                    });
                })?;
            } else if candidates.is_empty() {
                found.contradiction(|proof| proof.cell_holds(cell, candidates))?;
            }
        }
        ControlFlow::Continue(())
    }
}
