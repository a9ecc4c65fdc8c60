use std::ops::ControlFlow;

use super::lines::Lines;
use super::tight_sets::for_each_tight;
use crate::rules::{Board, Difficulty, Findings, Technique};

/// Where a digit's places in `n` rows lie in `n` columns, it leaves the rest of those columns.
/// The same holds with rows and columns exchanged.
#[derive(Clone, Copy, Debug)]
pub struct Fish {
    name: &'static str,
    size: u32,
    tenths: u8,
}

impl Fish {
    /// Two lines.
    pub const X_WING: Self = Self { name: "x-wing", size: 2, tenths: 32 };
    /// Three lines.
    pub const SWORDFISH: Self = Self { name: "swordfish", size: 3, tenths: 38 };
    /// Four lines.
    pub const JELLYFISH: Self = Self { name: "jellyfish", size: 4, tenths: 52 };
}

impl Technique for Fish {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("fish")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(self.tenths)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for lines in Lines::all(board) {
            for_each_tight(lines.places(), self.size, |bases, covers| {
                found.eliminate(lines.cells(!bases, covers).map(|cell| (cell, lines.digit.into())), |proof| {
                    lines.prove(proof, bases, covers);
                    proof.say(|words| {
                        let digit = words.digit(lines.digit);
                        format!(
                            "{}, which can then have no other {digit}",
                            lines.describe(words, bases, covers)
                        )
                    });
                })
            })?;
        }
        ControlFlow::Continue(())
    }
}
