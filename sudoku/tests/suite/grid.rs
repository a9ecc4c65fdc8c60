use arcwise_sudoku::{Alphabet, BoxShape, Digit, DigitSet, Geometry, GridError, HouseKind, Puzzle, Solution};

use crate::common::{EASY, EASY_SOLUTION, HARD_SOLUTION, put};

#[test]
fn peers_share_a_row_a_column_or_a_box() {
    for (rows, columns) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (1, 5)] {
        let geometry = Geometry::with_boxes(BoxShape::new(rows, columns).unwrap());
        for &a in geometry.cells() {
            let expected = geometry.cells().iter().copied().filter(|&b| {
                let same_box =
                    a.row() / rows == b.row() / rows && a.column() / columns == b.column() / columns;
                a != b && (a.row() == b.row() || a.column() == b.column() || same_box)
            });
            let expected: Vec<_> = expected.collect();
            assert_eq!(geometry.peers(a), expected);
            assert!(geometry.cells().iter().all(|&b| geometry.sees(a, b) == expected.contains(&b)));
        }
    }
}

#[test]
fn the_usual_boxes_lie_flat() {
    for (size, shape) in [(4, "2x2"), (6, "2x3"), (8, "2x4"), (12, "3x4"), (36, "6x6")] {
        assert_eq!(Geometry::new(size).unwrap().box_shape().unwrap().to_string(), shape);
    }
    assert_eq!(Geometry::new(7).unwrap().houses().len(), 14);
    for size in [0, 3, 37, usize::MAX] {
        assert_eq!(Geometry::new(size), Err(GridError::Size(size)));
    }
}

#[test]
fn added_houses_count_and_end_the_classic_rules() {
    let classic = Geometry::classic();
    let diagonal = |length| (0..length).map(|i| classic.cell(i, i).unwrap());
    let geometry = classic.with_houses(HouseKind::Diagonal, [diagonal(9)]).unwrap();
    assert!(classic.is_classic() && !geometry.is_classic());
    let puzzle: Puzzle = put(&put(&".".repeat(81), 0, "5"), 80, "5").parse().unwrap();
    assert!(puzzle.clash().is_none());
    let clash = puzzle.with_geometry(geometry).unwrap().clash().map(|clash| clash.to_string());
    assert_eq!(clash.unwrap(), "two 5s in diagonal 1 (r1c1, r9c9)");
    let short = classic.with_houses(HouseKind::Extra, [diagonal(8)]);
    assert_eq!(short, Err(GridError::CellCount { found: 8, expected: 9 }));
}

#[test]
fn digit_sets_reach_36() {
    let top = Digit::new(36).unwrap();
    assert_eq!((Digit::new(0), Digit::new(37)), (None, None));
    assert_eq!((DigitSet::up_to(36) - DigitSet::up_to(35)).single(), Some(top));
    assert_eq!(DigitSet::from_bits(u64::MAX).iter().last(), Some(top));
    assert_eq!((DigitSet::EMPTY.single(), DigitSet::up_to(2).single()), (None, None));
}

#[test]
fn alphabets_are_checked() {
    assert_eq!("1-9A-G".parse(), Ok(Alphabet::FROM_ONE));
    for wrong in ["", "ABC", "AABCD", "1-Z", "1-9.", "αβγδ"] {
        assert!(wrong.parse::<Alphabet>().is_err(), "{wrong}");
    }
    let short = Puzzle::new(Geometry::classic()).with_alphabet("WORD".parse().unwrap());
    assert_eq!(short, Err(GridError::AlphabetLength { found: 4, expected: 9 }));
}

#[test]
fn only_a_solution_verifies() {
    let puzzle: Puzzle = EASY.parse().unwrap();
    let verify = |text: &str| Solution::verify(&puzzle, text.parse::<Puzzle>().unwrap().values());
    assert_eq!(verify(EASY_SOLUTION).unwrap().to_string(), EASY_SOLUTION);
    for wrong in [EASY, HARD_SOLUTION, &put(EASY_SOLUTION, 2, "1")] {
        assert_eq!(verify(wrong), None);
    }
}
