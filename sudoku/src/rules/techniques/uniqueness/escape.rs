//! What follows once one of a few candidates is known to be true.

use std::ops::ControlFlow;

use super::super::confined::Confined;
use crate::grid::{Cell, DigitSet, Geometry};
use crate::rules::{Board, Findings, Proof, Rating, Words, ones};

/// The further candidates of a pattern that would otherwise allow two solutions, or none.
pub(super) struct Escape<'a> {
    pub(super) board: &'a Board,
    /// Each cell that has any, with them.
    pub(super) ways: &'a [(Cell, DigitSet)],
    /// Marks the pattern in the proof.
    pub(super) mark: &'a dyn Fn(&mut Proof),
    /// Says what is wrong with the pattern.
    pub(super) describe: &'a dyn Fn(&Words) -> String,
}

impl Escape<'_> {
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.ways.iter().map(|&(cell, _)| cell)
    }

    pub(super) fn digits(&self) -> DigitSet {
        self.ways.iter().fold(DigitSet::EMPTY, |all, &(_, digits)| all | digits)
    }

    /// The houses that hold all the cells.
    pub(super) fn houses(&self) -> impl Iterator<Item = usize> {
        let geometry = self.board.geometry();
        let first = self.cells().take(1).flat_map(|cell| geometry.houses_of(cell).iter().copied());
        first.filter(|house| self.cells().all(|cell| geometry.houses_of(cell).contains(house)))
    }

    /// The pattern, the ways out of it, and the sentences of `then`.
    pub(super) fn prove(&self, proof: &mut Proof, then: impl FnOnce(&Words) -> String) {
        (self.mark)(proof);
        self.ways.iter().for_each(|&(cell, digits)| digits.iter().for_each(|digit| proof.fin(cell, digit)));
        proof.say(|words| {
            let ways =
                self.ways.iter().map(|&(cell, digits)| format!("{cell} is {}", words.any_digit(digits)));
            let ways = ways.collect::<Vec<_>>().join(", or ");
            format!(
                "{}. The puzzle has just one, which means that {ways}{}",
                (self.describe)(words),
                then(words)
            )
        });
    }

    /// Type 1: a lone cell keeps only its further candidates. Type 2: a lone digit leaves the
    /// cells that see all its places.
    pub(super) fn by_one_cell_or_digit(&self, found: &mut Findings<'_>) -> ControlFlow<()> {
        if let [(cell, digits)] = *self.ways {
            let lost = self.board.candidates(cell) - digits;
            found.eliminate([(cell, lost)], |proof| self.prove(proof, |_| String::new()))?;
        } else if let Some(digit) = self.digits().single() {
            found.eliminate(self.board.seeing(&self.cells().collect::<Vec<_>>(), digit), |proof| {
                self.prove(proof, |words| {
                    format!(". No cell that sees them all can be {}", words.digit(digit))
                });
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Type 3: the cells act as one, in a naked subset of `size` digits. Each digit past the first
    /// adds a tenth to `base`. As the scale has it, the partners must have all the digits that are
    /// not `exempt`.
    pub(super) fn by_naked_subset(
        &self,
        found: &mut Findings<'_>,
        house: usize,
        size: u32,
        exempt: DigitSet,
        base: Rating,
    ) -> ControlFlow<()> {
        let (board, cells) = (self.board, self.board.cells(house));
        let (mut sets, mut options) = ([0; Geometry::MAX_SIZE], 0);
        for (place, &cell) in cells.iter().enumerate() {
            sets[place] = board.candidates(cell).bits();
            options |= u64::from(board.is_open(cell) && self.cells().all(|own| own != cell)) << place;
        }
        Confined { sets: &sets, width: size }.choose(
            options,
            size - 1,
            self.digits().bits(),
            &mut |chosen, digits| {
                if ones(chosen).fold(exempt.bits(), |union, place| union | sets[place]) != digits {
                    return ControlFlow::Continue(());
                }
                let (digits, partners) =
                    (DigitSet::from_bits(digits), ones(chosen).map(|place| cells[place]));
                let targets = ones(options & !chosen).map(|place| (cells[place], digits));
                found.rated(base.plus(size as usize - 1)).eliminate(targets, |proof| {
                    partners.clone().for_each(|cell| proof.cell_holds(cell, digits));
                    proof.cover(house);
                    self.prove(proof, |words| {
                        let (partners, digits) = (words.cells(partners.clone()), words.digits(digits));
                        format!(
                            ". Together with {partners}, that cell uses up {digits} in {}",
                            words.house(house)
                        )
                    });
                })
            },
        )
    }

    /// Type 4: where one of two cells must hold a digit of `shared`, and the other one of its
    /// further candidates, they lose all else.
    pub(super) fn by_locked_digit(&self, found: &mut Findings<'_>, shared: DigitSet) -> ControlFlow<()> {
        for digit in if self.ways.len() == 2 { shared } else { DigitSet::EMPTY } {
            let Some(house) = self.houses().find(|&house| self.board.places(house, digit).len() == 2) else {
                continue;
            };
            let lost =
                |&(cell, own): &(Cell, DigitSet)| (cell, self.board.candidates(cell) - own - digit.into());
            found.eliminate(self.ways.iter().map(lost), |proof| {
                proof.house_holds(house, digit.into(), self.board.places(house, digit));
                self.prove(proof, |words| {
                    let (digit, house) = (words.digit(digit), words.house(house));
                    format!(". The other of the two is then {digit}, which has no third place in {house}")
                });
            })?;
        }
        ControlFlow::Continue(())
    }
}
