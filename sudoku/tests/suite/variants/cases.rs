//! A small puzzle per variant, with its rule stated anew. A cell is written as a number: 23 is r2c3.

use arcwise_sudoku::variants::*;
use arcwise_sudoku::{Cell, Geometry, Puzzle};

pub struct Case {
    pub name: &'static str,
    pub puzzle: Puzzle,
    pub holds: fn(&Filled<'_>) -> bool,
}

pub struct Filled<'a>(pub &'a [u8]);

impl Filled<'_> {
    pub fn at(&self, cell: usize) -> i32 {
        self.0[(cell / 10 - 1) * self.0.len().isqrt() + cell % 10 - 1].into()
    }

    pub fn sum(&self, cells: &[usize]) -> i32 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    pub fn digits(&self, cells: &[usize]) -> Vec<i32> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    pub fn circles_count(&self, cells: &[usize]) -> bool {
        self.sorted(cells).chunk_by(i32::eq).all(|same| same.len() as i32 == same[0])
    }

    pub fn sorted(&self, cells: &[usize]) -> Vec<i32> {
        let mut digits = self.digits(cells);
        digits.sort();
        digits
    }

    pub fn differ(&self, cells: &[usize]) -> bool {
        self.sorted(cells).is_sorted_by(|a, b| a < b)
    }

    /// Whether `holds` for all two cells whose distance has this square, but for those excepted.
    fn apart(&self, square: usize, except: &[[usize; 2]], holds: fn(i32, i32) -> bool) -> bool {
        let size = self.0.len().isqrt();
        let cells = || (1..=size).flat_map(move |row| (1..=size).map(move |column| 10 * row + column));
        let distance =
            |a: usize, b: usize| (a / 10).abs_diff(b / 10).pow(2) + (a % 10).abs_diff(b % 10).pow(2);
        let is_free = |a, b| distance(a, b) != square || except.contains(&[a, b]) || except.contains(&[b, a]);
        cells().all(|a| cells().all(|b| is_free(a, b) || holds(self.at(a), self.at(b))))
    }

    fn filling(&self, line: [usize; 6]) -> i32 {
        let place = |digit| line.iter().position(|&cell| self.at(cell) == digit).unwrap();
        self.sum(&line[place(1).min(place(6)) + 1..place(1).max(place(6))])
    }
}

pub fn cells(size: usize, numbers: &[usize]) -> Vec<Cell> {
    let grid = Geometry::new(size).unwrap();
    numbers.iter().map(|number| grid.cell(number / 10 - 1, number % 10 - 1).unwrap()).collect()
}

/// A case from a grid of `size` rows that opens with `clues`.
macro_rules! case {
    ($name:literal, $size:literal, $clues:literal, [$($variant:expr),+], $holds:expr) => {{
        let mut values: Vec<u8> = $clues.bytes().map(|byte| byte - b'0').collect();
        values.resize($size * $size, 0);
        let puzzle = Puzzle::from_values(Geometry::new($size).unwrap(), &values).unwrap();
        Case { name: $name, puzzle: puzzle$(.with_variant($variant).unwrap())+, holds: $holds }
    }};
}

pub(super) use case;

pub fn cases() -> Vec<Case> {
    of_f_puzzles().into_iter().chain(super::setters::cases()).collect()
}

fn of_f_puzzles() -> Vec<Case> {
    let (four, six) = (|numbers: &[usize]| cells(4, numbers), |numbers: &[usize]| cells(6, numbers));
    let (small, large) = (|number| four(&[number])[0], |number| six(&[number])[0]);
    vec![
        case!("cage", 4, "", [Cage::new(four(&[12, 22, 23]), 8)], |g| g.differ(&[12, 22, 23])
            && g.sum(&[12, 22, 23]) == 8),
        case!("bare cage", 4, "", [Cage::without_total(four(&[12, 23, 34]))], |g| g.differ(&[12, 23, 34])),
        case!(
            "cages that overlap",
            4,
            "",
            [Cage::new(four(&[11, 12]), 5), Cage::new(four(&[12, 22]), 7)],
            |g| g.sum(&[11, 12]) == 5 && g.sum(&[12, 22]) == 7
        ),
        case!(
            "cages that leave an innie",
            4,
            "",
            [Cage::new(four(&[11, 12]), 5), Cage::new(four(&[13, 23]), 4), Cage::new(four(&[21, 31]), 6)],
            |g| [g.sum(&[11, 12]), g.sum(&[13, 23]), g.sum(&[21, 31])] == [5, 4, 6]
        ),
        case!(
            "cage with an outie",
            4,
            "",
            [Cage::new(four(&[11, 12]), 5), Cage::new(four(&[13, 14, 24]), 7)],
            |g| g.sum(&[11, 12]) == 5 && g.at(24) == 2
        ),
        case!("jigsaw", 4, "", [Jigsaw::new("AAABCABBCCDBCDDD".chars())], |g| {
            [[11, 12, 13, 22], [14, 23, 24, 34], [21, 31, 32, 41], [33, 42, 43, 44]]
                .iter()
                .all(|region| g.differ(region))
        }),
        case!("falling", 4, "", [Diagonal::Falling], |g| g.differ(&[11, 22, 33, 44])),
        case!("rising", 6, "123456456", [Diagonal::Rising], |g| g.differ(&[61, 52, 43, 34, 25, 16])),
        case!(
            "extra region",
            4,
            "",
            [ExtraRegion::new(four(&[11, 14, 41, 44])), ExtraRegion::new(four(&[12, 23]))],
            |g| { g.differ(&[11, 14, 41, 44]) && g.differ(&[12, 23]) }
        ),
        case!("windoku", 4, "", [Windoku], |g| g.differ(&[22, 23, 32, 33])),
        case!("disjoint groups", 4, "", [DisjointGroups], |g| [11, 12, 21, 22].iter().all(|at| g.differ(&[
            *at,
            at + 2,
            at + 20,
            at + 22
        ]))),
        case!("anti-knight", 4, "", [AntiKnight], |g| g.apart(5, &[], |a, b| a != b)),
        case!("anti-king", 6, "123456456", [AntiKing], |g| g.apart(2, &[], |a, b| a != b)),
        case!("non-consecutive", 6, "135246", [NonConsecutive], |g| g
            .apart(1, &[], |a, b| (a - b).abs() != 1)),
        case!("parity", 4, "", [Parity::Odd(small(11)), Parity::Even(small(23))], |g| g.at(11) % 2 == 1
            && g.at(23) % 2 == 0),
        case!("thermometer", 4, "", [Thermometer::new(four(&[12, 23, 34]))], |g| g.at(12) < g.at(23)
            && g.at(23) < g.at(34)),
        case!("arrow", 4, "", [Arrow::new(four(&[11]), four(&[22, 33]))], |g| g.at(11) == g.sum(&[22, 33])),
        case!("pill", 4, "", [Arrow::new(four(&[12, 11]), four(&[22, 23, 34, 43, 42]))], |g| {
            10 * g.at(11) + g.at(12) == g.sum(&[22, 23, 34, 43, 42])
        }),
        case!("palindrome", 4, "", [Palindrome::new(four(&[21, 22, 23, 33, 34]))], |g| g.at(21) == g.at(34)
            && g.at(22) == g.at(33)),
        case!("renban", 6, "123456456123", [Renban::new(six(&[33, 44, 55]))], |g| {
            g.differ(&[33, 44, 55]) && g.sorted(&[33, 44, 55])[2] - g.sorted(&[33, 44, 55])[0] == 2
        }),
        case!("whispers", 4, "", [Whispers::new(four(&[12, 23, 34]), 2)], |g| (g.at(12) - g.at(23)).abs()
            > 1
            && (g.at(23) - g.at(34)).abs() > 1),
        case!("region sums", 4, "", [RegionSumLine::new(four(&[21, 12, 13, 34, 43]))], |g| {
            g.sum(&[21, 12]) == g.at(13) && g.at(13) == g.sum(&[34, 43])
        }),
        case!("region sums that come back", 4, "", [RegionSumLine::new(four(&[11, 23, 12, 22]))], |g| {
            g.at(11) == g.at(23) && g.at(11) == g.sum(&[12, 22])
        }),
        case!("between", 4, "", [BetweenLine::new(four(&[11, 22, 33, 44]))], |g| {
            [22, 33].iter().all(|&cell| (g.at(11) - g.at(cell)) * (g.at(44) - g.at(cell)) < 0)
        }),
        case!(
            "dots",
            4,
            "",
            [Kropki::white(small(11), small(12), 2), Kropki::black(small(33), small(43), 2)],
            |g| {
                (g.at(11) - g.at(12)).abs() == 2
                    && [[1, 2], [2, 4]].iter().any(|pair| g.sorted(&[33, 43]) == pair)
            }
        ),
        case!("negative ratio", 6, "126543", [NegativeRatio, Kropki::white(large(11), large(12), 1)], |g| {
            (g.at(11) - g.at(12)).abs() == 1 && g.apart(1, &[[11, 12]], |a, b| a != 2 * b)
        }),
        case!(
            "dot among non-consecutives",
            6,
            "426315",
            [NonConsecutive, Kropki::black(large(11), large(12), 2)],
            |g| {
                g.sorted(&[11, 12])[0] * 2 == g.sorted(&[11, 12])[1]
                    && g.apart(1, &[[11, 12]], |a, b| a != b + 1)
            }
        ),
        case!("xv", 6, "123456", [Xv::X(large(33), large(34)), Xv::V(large(51), large(61))], |g| g
            .sum(&[33, 34])
            == 10
            && g.sum(&[51, 61]) == 5),
        case!("negative xv", 6, "314265", [NegativeXv, Xv::V(large(13), large(12))], |g| g.apart(
            1,
            &[[12, 13]],
            |a, b| a + b != 5 && a + b != 10
        )),
        case!("little killer", 4, "", [LittleKiller::new(four(&[12, 23, 34]), 6)], |g| g.sum(&[12, 23, 34])
            == 6),
        case!("sandwich", 6, "123456456", [Sandwich::row(3, 7), Sandwich::column(1, 0)], |g| {
            g.filling([41, 42, 43, 44, 45, 46]) == 7 && g.filling([12, 22, 32, 42, 52, 62]) == 0
        }),
        case!("quadruple", 4, "", [Quadruple::new(four(&[22, 23, 32, 33]), [1, 3, 1])], |g| {
            g.sorted(&[22, 23, 32, 33]).starts_with(&[1, 1]) && g.sorted(&[22, 23, 32, 33]).contains(&3)
        }),
        case!("clones", 4, "", [Clones::new(four(&[11, 12]), four(&[33, 34]))], |g| g.at(11) == g.at(33)
            && g.at(12) == g.at(34)),
        case!(
            "fortress",
            4,
            "",
            [Fortress::Maximum(small(11)), Fortress::Maximum(small(12)), Fortress::Minimum(small(44))],
            |g| {
                [(21, 11), (22, 12), (13, 12), (44, 34), (44, 43)]
                    .iter()
                    .all(|&(low, high)| g.at(low) < g.at(high))
            }
        ),
    ]
}
