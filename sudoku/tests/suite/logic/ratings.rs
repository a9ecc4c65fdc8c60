use std::time::Duration;

use arcwise::Cancel;
use arcwise_sudoku::logic::{Explainer, Level, LogicError};
use arcwise_sudoku::rules::Rating;
use arcwise_sudoku::{Geometry, Puzzle, SolveError, Solver};
use proptest::prelude::*;

use super::{RATED, needing};
use crate::common::{EASY_SOLUTION, HARD, LOOSE, cases, impossible};

fn rate(puzzle: &str) -> Result<String, LogicError> {
    Explainer::new().rate(&puzzle.parse().unwrap()).map(|grade| grade.to_string())
}

#[test]
fn ratings_are_sudoku_explainers() {
    for &(puzzle, rating, technique) in RATED {
        let (grade, rating) =
            (Explainer::new().rate(&puzzle.parse().unwrap()).unwrap(), rating.parse::<Rating>().unwrap());
        // Its forcing chains depend on the order in which it reads the grid.
        let margin = u8::from(Level::of(rating) == Level::Extreme);
        assert!(grade.rating().tenths().abs_diff(rating.tenths()) <= margin, "{puzzle}: {grade}");
        assert_eq!(grade.technique(), Some(technique), "{puzzle}");
    }
}

#[test]
fn what_cannot_be_rated_is_named() {
    assert_eq!(rate(EASY_SOLUTION), Err(LogicError::Finished));
    assert_eq!(rate(&impossible()), Err(LogicError::Impossible));
    assert_eq!(rate(&"1".repeat(81)), Err(LogicError::Impossible));
    assert_eq!(rate(LOOSE), Err(LogicError::Multiple));
    let mut short = Explainer::new().rules("singles,forcing-chains".parse().unwrap());
    assert!(short.rate(&HARD.parse().unwrap()).unwrap().to_string().ends_with('+'));
    assert_eq!(rate(&EASY_SOLUTION.replacen('5', ".", 1)).unwrap(), "1.0");
}

#[test]
fn a_ceiling_changes_no_rating_below_it() {
    let mut explainer = Explainer::new();
    for puzzle in RATED.iter().map(|rated| rated.0.parse::<Puzzle>().unwrap()) {
        let grade = explainer.rate(&puzzle).unwrap();
        assert_eq!(explainer.rate_up_to(&puzzle, grade.rating()), Ok(grade));
        let bound = explainer.rate_up_to(&puzzle, Rating::from_tenths(grade.rating().tenths() - 1)).unwrap();
        assert!(bound.is_lower_bound() && bound.rating() == grade.rating(), "{puzzle}: {bound}");
    }
}

#[test]
fn work_stops_on_a_time_limit_or_a_cancellation() {
    let (puzzle, cancel) = (needing("aic").parse().unwrap(), Cancel::new());
    cancel.cancel();
    for (builder, error) in [
        (Solver::builder().timeout(Duration::ZERO), SolveError::Timeout),
        (Solver::builder().cancel(cancel), SolveError::Cancelled),
    ] {
        let mut explainer = Explainer::with_solver(builder.build().unwrap());
        assert_eq!(explainer.rate(&puzzle), Err(error.into()));
        assert_eq!(explainer.explain(&puzzle).err(), Some(error.into()));
        assert_eq!(explainer.hints(&puzzle), Err(error));
    }
}

#[test]
fn levels_tile_the_scale() {
    for rating in (0..=u8::MAX).map(Rating::from_tenths) {
        let levels: Vec<_> =
            Level::ALL.iter().copied().filter(|level| level.ratings().contains(&rating)).collect();
        assert_eq!(levels, [Level::of(rating)]);
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    assert_eq!("7".parse(), Ok(Rating::from_tenths(70)));
    for text in ["", ".5", "7.", "7.25", "-1", "+7", "25.6", "seven"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
}

/// An order of nine lines that keeps each band together.
fn lines() -> impl Strategy<Value = Vec<usize>> {
    let three = || Just(vec![0, 1, 2]).prop_shuffle();
    (three(), [three(), three(), three()]).prop_map(|(bands, within)| {
        (0..9).map(|line| 3 * bands[line / 3] + within[line / 3][line % 3]).collect()
    })
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn no_shuffle_changes_a_grade(
        rows in lines(),
        columns in lines(),
        digits in Just((1..=9).collect::<Vec<u8>>()).prop_shuffle(),
        is_transposed: bool,
    ) {
        let mut explainer = Explainer::new();
        for puzzle in RATED.iter().map(|rated| rated.0.parse::<Puzzle>().unwrap()) {
            let moved = (0..81).map(|index| {
                let (row, column) = (rows[index / 9], columns[index % 9]);
                let value = puzzle.values()[if is_transposed { 9 * column + row } else { 9 * row + column }];
                value.checked_sub(1).map_or(0, |digit| digits[usize::from(digit)])
            });
            let moved = Puzzle::from_values(Geometry::classic(), &moved.collect::<Vec<_>>()).unwrap();
            prop_assert_eq!(explainer.rate(&moved), explainer.rate(&puzzle));
        }
    }
}
