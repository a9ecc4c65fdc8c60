use std::ops::ControlFlow;

use super::{HiddenSubset, LockedCandidates};
use crate::grid::{Cell, Digit};
use crate::rules::{Board, Deduction, Difficulty, Findings, Places, Premise, Proof, Technique};

/// A pattern whose eliminations at once leave a hidden single, which is placed. The candidates
/// are not removed, so a player needs no pencil marks.
#[derive(Clone, Copy, Debug)]
pub struct Direct {
    name: &'static str,
    tenths: u8,
    pattern: Pattern,
}

#[derive(Clone, Copy, Debug)]
enum Pattern {
    /// The single is in another house of the same kind.
    Locked(LockedCandidates),
    /// The single is in the same house.
    Hidden(HiddenSubset),
}

impl Direct {
    /// From [`LockedCandidates::POINTING`].
    pub const POINTING: Self =
        Self { name: "direct-pointing", tenths: 17, pattern: Pattern::Locked(LockedCandidates::POINTING) };
    /// From [`LockedCandidates::CLAIMING`].
    pub const CLAIMING: Self =
        Self { name: "direct-claiming", tenths: 19, pattern: Pattern::Locked(LockedCandidates::CLAIMING) };
    /// From [`HiddenSubset::PAIR`].
    pub const HIDDEN_PAIR: Self =
        Self { name: "direct-hidden-pair", tenths: 20, pattern: Pattern::Hidden(HiddenSubset::PAIR) };
    /// From [`HiddenSubset::TRIPLE`].
    pub const HIDDEN_TRIPLE: Self =
        Self { name: "direct-hidden-triple", tenths: 25, pattern: Pattern::Hidden(HiddenSubset::TRIPLE) };

    /// Where to look for a single once `cell` has lost a digit to a pattern in `base`.
    fn house_to_search(&self, board: &Board, base: usize, cell: Cell) -> Option<usize> {
        let kind = |house: usize| board.geometry().houses()[house].kind();
        match self.pattern {
            Pattern::Hidden(_) => Some(base),
            Pattern::Locked(_) => {
                board.geometry().houses_of(cell).iter().copied().find(|&house| kind(house) == kind(base))
            }
        }
    }
}

impl Technique for Direct {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("direct")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(self.tenths)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let patterns = match &self.pattern {
            Pattern::Locked(technique) => board.deductions(technique),
            Pattern::Hidden(technique) => board.deductions(technique),
        };
        for pattern in &patterns {
            let Some(&Premise::House { house: base, digits, places }) = pattern.proof().premises().first()
            else {
                continue;
            };
            let mut searched = Vec::new();
            for &(loser, digit) in pattern.eliminations() {
                let house = self.house_to_search(board, base, loser);
                let Some(house) = house.filter(|&house| !searched.contains(&(house, digit))) else {
                    continue;
                };
                searched.push((house, digit));
                let Some(cell) = last_place(board, house, digit, pattern) else { continue };
                found.place(cell, digit, |proof: &mut Proof| {
                    proof.house_holds(base, digits, places);
                    proof.house_holds(house, digit.into(), board.places(house, digit));
                    pattern.proof().covers().iter().for_each(|&cover| proof.cover(cover));
                    proof.say(|words| {
                        let held = Places::from_bits(
                            digits.iter().fold(0, |held, digit| held | board.places(base, digit).bits()),
                        );
                        let effect = match pattern.proof().covers() {
                            &[cover] => format!("so it goes nowhere else in {}", words.house(cover)),
                            _ => "which they must fill".to_owned(),
                        };
                        let (digits, places) = (words.digits(digits), words.places(base, held));
                        let (base, digit, house) =
                            (words.house(base), words.digit(digit), words.house(house));
                        format!(
                            "The only places for {digits} in {base} are {places}, {effect}. \
                             That leaves one place for {digit} in {house}"
                        )
                    });
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The one place that `pattern` leaves to `digit` in `house`.
fn last_place(board: &Board, house: usize, digit: Digit, pattern: &Deduction) -> Option<Cell> {
    let mut left =
        board.cells_with(house, digit).filter(|&cell| !pattern.eliminations().contains(&(cell, digit)));
    left.next().filter(|_| left.next().is_none())
}
