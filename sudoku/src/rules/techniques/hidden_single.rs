use std::ops::ControlFlow;

use crate::grid::{DigitSet, HouseKind};
use crate::rules::{Board, Difficulty, Findings, Proof, Rating, Technique};

/// A digit with one place in a house goes there.
#[derive(Clone, Copy, Debug)]
pub struct HiddenSingle;

impl Technique for HiddenSingle {
    fn name(&self) -> &'static str {
        "hidden-single"
    }

    fn group(&self) -> Option<&'static str> {
        Some("singles")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(12)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let (houses, digits) = (board.geometry().houses(), board.geometry().digits());
        for house in board.changed_houses() {
            let cells = houses[house].cells();
            let (mut seen, mut settled) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for &cell in cells {
                settled |= seen & board.candidates(cell) | board.placed(cell);
                seen |= board.candidates(cell);
            }
            for digit in digits - settled {
                let prove = |proof: &mut Proof| {
                    proof.house_holds(house, digit.into(), board.places(house, digit));
                    proof.say(|words| {
                        let (blockers, digit) =
                            (words.cells(board.blockers(house, digit)), words.digit(digit));
                        let given = if blockers.is_empty() {
                            blockers
                        } else {
                            format!(", given the {digit} in {blockers}")
                        };
                        format!("There is only one place for {digit} in {}{given}", words.house(house))
                    });
                };
                let in_box = matches!(houses[house].kind(), HouseKind::Box | HouseKind::Region);
                found.rated(Rating::from_tenths(if in_box { 12 } else { 15 }));
                match cells.iter().position(|&cell| board.candidates(cell).contains(digit)) {
                    Some(place) => found.place(cells[place], digit, prove)?,
                    None => found.contradiction(prove)?,
                }
            }
        }
        ControlFlow::Continue(())
    }
}
