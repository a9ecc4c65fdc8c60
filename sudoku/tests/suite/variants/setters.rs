//! A small puzzle for each of the rules that setters add to those of f-puzzles, with the rule stated anew.

use arcwise_sudoku::variants::*;
use arcwise_sudoku::{Geometry, Puzzle};

use super::cases::{Case, Filled, case, cells};

const TOP: [usize; 4] = [11, 12, 13, 14];

/// A case from its terms, on a 4×4 grid or on a 6×6 one with two rows given.
fn term(size: usize, name: &'static str, holds: fn(&Filled<'_>) -> bool) -> Case {
    let rows = ["123456", "456123"].iter().zip(1..).filter(|_| size == 6);
    let clues = rows.flat_map(|(digits, row)| {
        digits.chars().zip(1..).map(move |(digit, at)| format!(".~R{row}C{at}_{digit}"))
    });
    Case {
        name,
        puzzle: format!(".Shape~{size}x{size}{name}{}", String::from_iter(clues)).parse().unwrap(),
        holds,
    }
}

/// The 16 readings of the rows and columns of a 4×4 grid.
fn readings(g: &Filled<'_>) -> Vec<Vec<i32>> {
    let lines = (1..=4)
        .flat_map(|line| [[1, 2, 3, 4].map(|at| 10 * line + at), [1, 2, 3, 4].map(|at| 10 * at + line)]);
    lines.flat_map(|line| [g.digits(&line), g.digits(&line).into_iter().rev().collect()]).collect()
}

fn count(digits: &[i32], test: impl Fn(i32) -> bool) -> i32 {
    digits.iter().filter(|&&digit| test(digit)).count() as i32
}

fn outside() -> Vec<Case> {
    vec![
        term(4, ".Skyscraper~R1~2~", |g| {
            (0..4).filter(|&at| TOP[..at].iter().all(|&cell| g.at(cell) < g.at(TOP[at]))).count() == 2
        }),
        term(4, ".HiddenSkyscraper~R1~2~", |g| {
            g.digits(&TOP).windows(2).find(|pair| pair[1] < pair[0]).is_some_and(|pair| pair[1] == 2)
        }),
        term(4, ".XSum~C2~~6", |g| g.sum(&[42, 32, 22, 12][..g.at(42) as usize]) == 6),
        term(4, ".NumberedRoom~R1~3~", |g| g.at(TOP[g.at(11) as usize - 1]) == 3),
        term(4, ".FullRank~R1~6~", |g| {
            let all = |test: fn(&Vec<i32>, &Vec<i32>) -> bool| {
                readings(g).iter().filter(|own| test(own, &g.digits(&TOP))).count()
            };
            all(|own, top| own < top) == 5 && all(|own, top| own == top) == 1
        }),
        term(4, ".FullRank~R1~5~.FullRankTies~any", |g| {
            readings(g).iter().filter(|&own| *own < g.digits(&TOP)).count() == 4
        }),
        term(4, ".FullRankTies~none", |g| {
            readings(g).into_iter().collect::<std::collections::BTreeSet<_>>().len() == 16
        }),
    ]
}

fn lines() -> Vec<Case> {
    vec![
        term(4, ".Zipper~R1C1~R2C2~R2C3", |g| g.sum(&[11, 23]) == g.at(22)),
        term(4, ".Zipper~R1C1~R2C2~R2C3~R3C4", |g| g.sum(&[11, 34]) == g.sum(&[22, 23])),
        term(6, ".Entropic~R3C1~R4C2~R5C3~R6C4", |g| {
            [[31, 42, 53], [42, 53, 64]]
                .iter()
                .all(|run| g.sorted(run).iter().map(|digit| (digit - 1) / 2).eq(0..3))
        }),
        term(4, ".Modular~2~R1C1~R2C2~R2C3", |g| g.sum(&[11, 22]) % 2 == 1 && g.sum(&[22, 23]) % 2 == 1),
        term(6, ".Lockout~2~R3C1~R4C2~R5C3~R6C4", |g| {
            let ends = g.sorted(&[31, 64]);
            ends[1] - ends[0] >= 2
                && g.digits(&[42, 53]).iter().all(|digit| !(ends[0]..=ends[1]).contains(digit))
        }),
        term(4, ".SumLine~5~R1C2~R2C3~R3C3~R3C2", |g| g.sum(&[12, 23]) == 5 && g.sum(&[33, 32]) == 5),
        term(4, ".SumLine~5~R2C2~R2C3~R3C3~R3C2~LOOP", |g| {
            [[22, 23, 33, 32], [23, 33, 32, 22]]
                .iter()
                .any(|turn| g.sum(&turn[..2]) == 5 && g.sum(&turn[2..]) == 5)
        }),
        term(4, ".DoubleArrow~R1C1~R1C2~R2C3~R3C3", |g| g.sum(&[11, 33]) == g.sum(&[12, 23])),
        term(4, ".ValueIndexing~R1C1~R2C1~R3C2~R4C3", |g| {
            g.digits(&[32, 43]).get(g.at(21) as usize - 1) == Some(&g.at(11))
        }),
        term(4, ".CountDistinct~R1C1~R2C2~R3C3~R4C4", |g| {
            g.sorted(&[22, 33, 44]).chunk_by(i32::eq).count() as i32 == g.at(11)
        }),
        case!("slow thermometer", 4, "", [SlowThermometer::new(cells(4, &[12, 23, 34]))], |g| g
            .digits(&[12, 23, 34])
            .is_sorted()),
    ]
}

fn areas() -> Vec<Case> {
    vec![
        term(4, ".Sum~3_=_2_-1~R1C1~R3C3", |g| 2 * g.at(11) - g.at(33) == 3),
        term(4, ".EqualSum~R1C1~R2C3~-~R4C4", |g| g.sum(&[11, 23]) == g.at(44)),
        term(4, ".EqualityCage~R1C2~R2C3", |g| {
            [[1, 4], [2, 3]].iter().any(|pair| g.sorted(&[12, 23]) == pair)
        }),
        term(6, ".RellikCage~5~R3C3~R4C4", |g| {
            g.differ(&[33, 44]) && ![g.at(33), g.at(44), g.sum(&[33, 44])].contains(&5)
        }),
        term(6, ".Lunchbox~3~R3C1~R4C1~R5C1", |g| g.at(41) == 3 && g.sorted(&[31, 41, 51])[1] == 3),
        term(4, ".LookAndSay~2103~R1C2~R2C3~R3C1", |g| {
            [1, 3].map(|digit| count(&g.digits(&[12, 23, 31]), |own| own == digit)) == [2, 0]
        }),
        term(4, ".ContainAtLeast~2_2~R1C2~R2C3~R3C1", |g| {
            count(&g.digits(&[12, 23, 31]), |own| own == 2) >= 2
        }),
        term(4, ".SameValues~2~R1C1~R1C2~R3C3~R3C4", |g| g.sorted(&[11, 12]) == g.sorted(&[33, 34])),
        term(4, ".CountingCircles~R1C1~R2C3~R4C4", |g| g.circles_count(&[11, 23, 44])),
        term(4, ".CountingCircles~R1C1~R1C2~R1C3~R1C4~R2C1~R2C2~R2C3~R3C1~R3C3~R4C4", |g| {
            g.circles_count(&[11, 12, 13, 14, 21, 22, 23, 31, 33, 44])
        }),
        term(4, ".Indexing~C~R2C1", |g| g.at(20 + g.at(21) as usize) == 1),
        term(4, ".Indexing~R~R2C3", |g| g.at(10 * g.at(23) as usize + 3) == 2),
        term(4, ".GreaterThan~R1C1~R1C2", |g| g.at(11) > g.at(12)),
    ]
}

fn general() -> Vec<Case> {
    let in_cage = |total| {
        Puzzle::new(Geometry::new(4).unwrap()).with_variant(Cage::new(cells(4, &[11, 12]), total)).unwrap()
    };
    vec![
        case!(
            "along",
            4,
            "",
            [Relation::along("next", cells(4, &[11, 22, 23]), |a, b| b == a % 4 + 1)],
            |g| { (g.at(22) - g.at(11)).rem_euclid(4) == 1 && (g.at(23) - g.at(22)).rem_euclid(4) == 1 }
        ),
        case!(
            "among",
            6,
            "123456456123",
            [Relation::among("apart", cells(6, &[31, 44, 66]), |a, b| (a - b).abs() > 1)],
            |g| { g.sorted(&[31, 44, 66]).windows(2).all(|pair| pair[1] > pair[0] + 1) }
        ),
        case!("pattern", 4, "", [Pattern::new(cells(4, &[11, 22, 33, 44]), "[12]+3.?").unwrap()], |g| {
            matches!(g.digits(&[11, 22, 33, 44])[..], [1 | 2, 1 | 2, 1 | 2, 3] | [1 | 2, 1 | 2, 3, _])
        }),
        case!("either", 4, "", [Either::new([in_cage(3), in_cage(7)])], |g| [3, 7]
            .contains(&g.sum(&[11, 12]))),
        term(4, ".Or.And.V~R1C1~R1C2.~R4C4_1.End.Thermo~R2C1~R2C2~R2C3.End", |g| {
            g.sum(&[11, 12]) == 5 && g.at(44) == 1 || g.digits(&[21, 22, 23]).is_sorted()
        }),
        case!("mixed squares", 4, "", [MixedSquares::new([[1], [2]])], |g| {
            [12, 21, 22, 23, 32].iter().all(|at| {
                g.sorted(&[*at, at + 1, at + 10, at + 11])
                    .iter()
                    .filter(|&&digit| digit < 3)
                    .collect::<std::collections::BTreeSet<_>>()
                    .len()
                    == 2
            })
        }),
        case!("connected", 4, "", [ConnectedDigits::new([1, 2, 3], None)], |g| {
            let all: Vec<usize> =
                (11..=44).filter(|at| (1..=4).contains(&(at % 10)) && g.at(*at) < 4).collect();
            let grown = |area: Vec<usize>, _| {
                all.iter()
                    .copied()
                    .filter(|at| area.iter().any(|own| [0, 1, 10].contains(&own.abs_diff(*at))))
                    .collect()
            };
            (0..16).fold(vec![all[0]], grown) == all
        }),
    ]
}

pub fn cases() -> Vec<Case> {
    [outside(), lines(), areas(), general()].into_iter().flatten().collect()
}
