//! What the techniques report on a board.

use arcwise_sudoku::rules::{
    Board, Deduction, HiddenSubset, LockedCandidates, NakedSubset, Premise, Rules, Technique,
};
use arcwise_sudoku::{Digit, DigitSet, Geometry, Puzzle, Strategy};
use proptest::prelude::*;

use super::{basic_rules, classic_puzzles, solver};
use crate::common::cases;

/// An empty grid whose first row starts with these pencil marks.
fn first_row(marks: &str) -> Board {
    let geometry = Geometry::classic();
    let mut puzzle = Puzzle::new(geometry.clone());
    for (&cell, digits) in geometry.cells().iter().zip(marks.split(' ')) {
        puzzle.restrict(cell, digits.bytes().filter_map(|digit| Digit::new(digit - b'0')).collect());
    }
    Board::new(&puzzle)
}

/// The candidates of a row once everything that `technique` finds is applied.
fn row_after(mut board: Board, technique: &dyn Technique, row: usize) -> String {
    board.deductions(technique).iter().for_each(|deduction| board.apply(deduction));
    let marks = |&cell| board.candidates(cell).iter().map(|digit| digit.to_string()).collect::<String>();
    board.cells(row).iter().map(marks).collect::<Vec<_>>().join(" ")
}

#[test]
fn naked_subsets_need_no_cell_with_every_digit() {
    for (technique, subset, rest) in [
        (NakedSubset::PAIR, "12 12", "3456789"),
        (NakedSubset::TRIPLE, "12 23 13", "456789"),
        (NakedSubset::TRIPLE, "12 123 123", "456789"),
        (NakedSubset::QUAD, "12 123 1234 1234", "56789"),
        (NakedSubset::QUAD, "12 23 34 14", "56789"),
    ] {
        let expected = format!("{subset}{}", format!(" {rest}").repeat(rest.len()));
        assert_eq!(row_after(first_row(subset), &technique, 0), expected);
    }
}

#[test]
fn hidden_subsets_need_no_cell_with_every_digit() {
    for (technique, marks, subset, rest) in [
        (HiddenSubset::PAIR, "1289 1279", "12 12", "3456789"),
        (HiddenSubset::TRIPLE, "129 238 137", "12 23 13", "456789"),
        (HiddenSubset::TRIPLE, "129 1238 1237", "12 123 123", "456789"),
        (HiddenSubset::QUAD, "129 1238 12347 12346", "12 123 1234 1234", "56789"),
    ] {
        let rest = format!(" {rest}").repeat(rest.len());
        assert_eq!(row_after(first_row(&format!("{marks}{rest}")), &technique, 0), format!("{subset}{rest}"));
    }
}

#[test]
fn claiming_and_pointing_each_go_one_way() {
    let (all, most) = ("123456789", "23456789");
    let row = |first: &str, others: &str| [[first; 3], [others; 3], [others; 3]].concat().join(" ");
    let claimed = first_row(&row(all, most));
    assert_eq!(claimed.deductions(&LockedCandidates::POINTING), []);
    assert_eq!(row_after(claimed, &LockedCandidates::CLAIMING, 1), row(most, all));

    let pointed = Board::new(&format!("{:.<81}", ".........234......567").parse().unwrap());
    assert_eq!(pointed.deductions(&LockedCandidates::CLAIMING).len(), 0);
    assert_eq!(row_after(pointed, &LockedCandidates::POINTING, 0), row("189", "234567"));
}

#[test]
fn lists_keep_their_order_and_refuse_unknown_names() {
    let rules: Rules = "claiming, Singles,locked-candidates".parse().unwrap();
    assert_eq!(rules.to_string(), "claiming,naked-single,hidden-single,pointing");
    assert_eq!("subsets".parse::<Rules>().unwrap().iter().len(), 6);
    let error = "singles,naked-pear".parse::<Rules>().unwrap_err().to_string();
    assert!(error.contains("`naked-pear`") && error.contains("naked-pair"), "{error}");
    assert!("".parse::<Rules>().is_err());
}

/// An empty grid in which only the premises hold.
pub fn premises_alone(deduction: &Deduction) -> Puzzle {
    let geometry = Geometry::classic();
    let mut puzzle = Puzzle::new(geometry.clone());
    for &premise in deduction.proof().premises() {
        match premise {
            Premise::Cell { cell, digits } => puzzle.restrict(cell, digits),
            Premise::House { house, digits, places } => {
                let cells = geometry.houses()[house].cells().iter().enumerate();
                for (_, &cell) in cells.filter(|&(place, _)| !places.contains(place)) {
                    puzzle.restrict(cell, geometry.digits() - digits);
                }
            }
            other => panic!("{other:?} is not checked"),
        }
    }
    puzzle
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn the_premises_alone_imply_each_deduction(puzzle in classic_puzzles()) {
        let (board, mut oracle) = (Board::new(&puzzle), solver(Strategy::Mac));
        for technique in basic_rules().iter() {
            let deductions = board.deductions(technique);
            prop_assert_eq!(board.first_deduction(technique), deductions.first().cloned());
            for deduction in &deductions {
                let placed = deduction.placement().map(|(cell, digit)| (cell, DigitSet::up_to(9) - digit.into()));
                let removed = deduction.eliminations().iter().map(|&(cell, digit)| (cell, digit.into()));
                for (cell, denial) in removed.chain(placed) {
                    let mut denied = premises_alone(deduction);
                    denied.restrict(cell, denial);
                    prop_assert_eq!(oracle.first_solution(&denied), Ok(None), "{:?}", deduction);
                }
            }
        }
    }
}
