use std::ops::ControlFlow;

use super::confined::Confined;
use super::lines::Lines;
use crate::grid::Geometry;
use crate::rules::{Board, Difficulty, Findings, Technique, ones};

/// A [`Fish`](super::Fish) but for some further places, its fins. Either it holds or a fin does,
/// so it still clears the cells that see every fin. Sashimi fish are included.
#[derive(Clone, Copy, Debug)]
pub struct FinnedFish {
    name: &'static str,
    size: u32,
    tenths: u8,
}

impl FinnedFish {
    /// Two lines.
    pub const X_WING: Self = Self { name: "finned-x-wing", size: 2, tenths: 43 };
    /// Three lines.
    pub const SWORDFISH: Self = Self { name: "finned-swordfish", size: 3, tenths: 53 };
    /// Four lines.
    pub const JELLYFISH: Self = Self { name: "finned-jellyfish", size: 4, tenths: 61 };

    /// The fish that clear one place. Were the digit there, it would take away one cover line and
    /// the fins, and leave the base lines one cover line too few.
    fn clearing(&self, board: &Board, lines: &Lines<'_>, target: (usize, usize), fish: &mut Vec<(u64, u64)>) {
        let (cell, places) = (lines.cell(target.0, target.1), lines.places());
        let (mut left, mut options, mut finned) = ([0; Geometry::MAX_SIZE], 0, 0);
        for (base, &own) in
            places.iter().enumerate().filter(|&(base, own)| base != target.0 && own.count_ones() > 1)
        {
            let others = own & !(1 << target.1);
            let unseen = ones(others).filter(|&cover| !board.geometry().sees(cell, lines.cell(base, cover)));
            left[base] = unseen.take(self.size as usize).fold(0_u64, |left, cover| left | 1 << cover);
            // More places than the other cover lines can hold make it no base line.
            if left[base].count_ones() == self.size {
                continue;
            }
            options |= u64::from(left[base] != 0) << base;
            finned |= u64::from(left[base] != others) << base;
        }
        if finned & options != 0 {
            let _ = Confined { sets: &left, width: self.size - 1 }.choose(
                options,
                self.size,
                0,
                &mut |bases, covers| {
                    fish.push((bases, covers | 1 << target.1));
                    ControlFlow::Continue(())
                },
            );
        }
    }
}

impl Technique for FinnedFish {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("finned-fish")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(self.tenths)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for lines in Lines::all(board) {
            let mut fish = Vec::new();
            for (base, &places) in
                lines.places().iter().enumerate().filter(|(_, places)| places.count_ones() > 1)
            {
                ones(places).for_each(|cover| self.clearing(board, &lines, (base, cover), &mut fish));
            }
            fish.sort_unstable();
            fish.dedup();
            for (bases, covers) in fish {
                let fins: Vec<_> = lines.cells(bases, !covers).collect();
                let sees_fins =
                    |&cell: &_| !fins.is_empty() && fins.iter().all(|&fin| board.geometry().sees(cell, fin));
                let targets = lines.cells(!bases, covers).filter(sees_fins);
                found.eliminate(targets.map(|cell| (cell, lines.digit.into())), |proof| {
                    lines.prove(proof, bases, covers);
                    fins.iter().for_each(|&fin| proof.fin(fin, lines.digit));
                    proof.say(|words| {
                        let (fish, digit) = (lines.describe(words, bases, covers), words.digit(lines.digit));
                        let (all, any) = (words.cells(fins.clone()), words.any_cell(fins.clone()));
                        let noun = if fins.len() == 1 { "fin" } else { "fins" };
                        format!(
                            "{fish}, but for the {noun} {all}. Either {any} is {digit}, or those lines can \
                             have no other {digit}. Both cases clear the cells of those lines that see the \
                             {noun}"
                        )
                    });
                })?;
            }
            found.check_time()?;
        }
        ControlFlow::Continue(())
    }
}
