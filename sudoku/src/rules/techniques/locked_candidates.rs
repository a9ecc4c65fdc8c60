use std::ops::ControlFlow;

use crate::grid::{DigitSet, House, HouseKind};
use crate::rules::{Board, Difficulty, Findings, Technique};

/// A digit whose places in one house all lie in a second leaves the rest of the second.
#[derive(Clone, Copy, Debug)]
pub struct LockedCandidates {
    name: &'static str,
    from_lines: bool,
}

impl LockedCandidates {
    /// The first house is a box or another region.
    pub const POINTING: Self = Self { name: "pointing", from_lines: false };
    /// The first house is a row, a column or a diagonal.
    pub const CLAIMING: Self = Self { name: "claiming", from_lines: true };

    /// Whether `house` can be the first of the two.
    #[inline]
    pub(crate) fn starts_from(self, house: &House) -> bool {
        matches!(house.kind(), HouseKind::Row | HouseKind::Column | HouseKind::Diagonal) == self.from_lines
    }
}

impl Technique for LockedCandidates {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("locked-candidates")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(if self.from_lines { 28 } else { 26 })
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let houses = board.geometry().houses();
        for house in board.changed_houses().filter(|&house| self.starts_from(&houses[house])) {
            // A digit with one place is a hidden single.
            let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for &cell in houses[house].cells() {
                repeated |= seen & board.candidates(cell);
                seen |= board.candidates(cell);
            }
            if repeated.is_empty() {
                continue;
            }
            for crossing in board.crossings(house) {
                let locked = repeated - board.union(crossing.outside());
                if locked.is_empty() {
                    continue;
                }
                for digit in locked & board.union(crossing.beyond()) {
                    found.eliminate(crossing.beyond().iter().map(|&cell| (cell, digit.into())), |proof| {
                        proof.house_holds(house, digit.into(), crossing.shared());
                        proof.cover(crossing.other());
                        proof.say(|words| {
                            let (own, other) = (words.house(house), words.house(crossing.other()));
                            let digit = words.digit(digit);
                            let lies = format!("every place for {digit} lies in {other}");
                            format!("In {own}, {lies}, which can have no other {digit}")
                        });
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
