use std::ops::ControlFlow;

use super::super::confined::Confined;
use super::escape::Escape;
use super::loops::for_each_loop;
use crate::grid::{Cell, DigitSet, Geometry};
use crate::rules::{Board, Difficulty, Findings, Places, Rating, Technique, ones};

/// Cells in which two digits could change places must hold some other digit, or the puzzle would
/// have two solutions. It finds types 1 to 4.
#[derive(Clone, Copy, Debug)]
pub struct UniqueLoop {
    name: &'static str,
    shortest: usize,
    longest: usize,
}

/// The largest subset of type 3.
const MAX_SUBSET: usize = 4;

impl UniqueLoop {
    /// Four cells.
    pub const RECTANGLE: Self = Self { name: "unique-rectangle", shortest: 4, longest: 4 };
    /// From 6 to 18 cells.
    pub const LONGER: Self = Self { name: "unique-loop", shortest: 6, longest: 18 };
}

fn rating(length: usize) -> Rating {
    Rating::from_tenths(match length {
        ..=4 => 45,
        5..=6 => 46,
        7..=8 => 47,
        _ => 50,
    })
}

impl Technique for UniqueLoop {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("uniqueness")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::Rated(rating(self.shortest))
    }

    fn assumes_uniqueness(&self) -> bool {
        true
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for_each_loop(board, self.shortest..=self.longest, &mut |cells, pair| {
            let further = cells.iter().map(|&cell| (cell, board.candidates(cell) - pair));
            let mut ways: Vec<_> = further.filter(|(_, digits)| !digits.is_empty()).collect();
            ways.sort_unstable();
            let escape = Escape {
                board,
                ways: &ways,
                mark: &|proof| cells.iter().for_each(|&cell| proof.cell_holds(cell, board.candidates(cell))),
                describe: &|words| {
                    let mut cells = cells.to_vec();
                    cells.sort_unstable();
                    let (cells, pair) = (words.cells(cells), words.digits(pair));
                    format!(
                        "If {cells} held only {pair}, those could change places and give a second solution"
                    )
                },
            };
            let base = rating(cells.len());
            escape.by_one_cell_or_digit(found.rated(base))?;
            escape.by_locked_digit(found, pair)?;
            match ways[..] {
                [(_, first), (_, second)] if (first | second).len() > 1 => {
                    by_subsets(&escape, found, pair, first & second, base)
                }
                _ => ControlFlow::Continue(()),
            }
        })
    }
}

/// Type 3. A subset of over half a house's open cells is left to its complement.
fn by_subsets(
    escape: &Escape<'_>,
    found: &mut Findings<'_>,
    pair: DigitSet,
    common: DigitSet,
    base: Rating,
) -> ControlFlow<()> {
    for house in escape.houses() {
        let open = escape.board.cells(house).iter().filter(|&&cell| escape.board.is_open(cell)).count();
        for size in escape.digits().len()..=MAX_SUBSET.min(open / 2) {
            escape.by_naked_subset(found, house, size as u32, common, base)?;
            if 2 * size < open {
                by_hidden_subset(escape, found.rated(base.plus(size - 2)), house, size as u32, pair)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// The two cells hold at most one of `size` digits, the pair among them. If the rest of the house
/// has only one place fewer for those, they fill it.
fn by_hidden_subset(
    escape: &Escape<'_>,
    found: &mut Findings<'_>,
    house: usize,
    size: u32,
    pair: DigitSet,
) -> ControlFlow<()> {
    let (board, cells) = (escape.board, escape.board.cells(house));
    let is_own = |cell: Cell| escape.cells().any(|own| own == cell);
    let own = cells.iter().rfold(0, |own, &cell| own << 1 | u64::from(is_own(cell)));
    let open = cells.iter().fold(board.geometry().digits(), |open, &cell| open - board.placed(cell));
    let mut places = [0; Geometry::MAX_SIZE];
    open.iter().for_each(|digit| places[digit.index()] = board.places(house, digit).bits() & !own);
    let seed = pair.iter().fold(0, |seed, digit| seed | places[digit.index()]);
    let options = (open - pair - escape.digits()).bits();
    Confined { sets: &places, width: size - 1 }.choose(options, size - 2, seed, &mut |chosen, filled| {
        let digits = DigitSet::from_bits(chosen) | pair;
        found.eliminate(ones(filled).map(|place| (cells[place], open - digits)), |proof| {
            proof.house_holds(house, digits, Places::from_bits(filled | own));
            escape.prove(proof, |words| {
                let (digits, filled) = (words.digits(digits), words.places(house, Places::from_bits(filled)));
                format!(
                    ". Then {digits} must fill {filled} and the other of the two in {}",
                    words.house(house)
                )
            });
        })
    })
}
