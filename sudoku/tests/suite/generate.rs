//! Generated puzzles, counted by Dancing Links, which the generator does not use.

use std::collections::HashSet;
use std::time::Duration;

use arcwise::Cancel;
use arcwise_sudoku::generate::{Generator, GeneratorBuilder, RequestError, Symmetry};
use arcwise_sudoku::logic::{Explainer, Level, Step};
use arcwise_sudoku::rules::{Rating, Rules};
use arcwise_sudoku::{
    BoxShape, Cell, Count, DigitSet, Geometry, HouseKind, Puzzle, Simd, SolveError, Solver, Strategy,
};

use crate::common::{EASY_SOLUTION, impossible};

fn make(builder: GeneratorBuilder, count: usize) -> Vec<Puzzle> {
    let mut generator = builder.build().unwrap();
    (0..count).map(|_| generator.generate_within(Duration::from_secs(600)).unwrap()).collect()
}

fn sized(size: usize) -> GeneratorBuilder {
    Generator::builder().template(Puzzle::new(Geometry::new(size).unwrap()))
}

fn is_unique(puzzle: &Puzzle) -> bool {
    // Dancing Links is too slow for the largest grids.
    let strategy = if puzzle.geometry().size() <= 16 { Strategy::Dlx } else { Strategy::Auto };
    let mut solver = Solver::builder().strategy(strategy).build().unwrap();
    solver.count(puzzle, Some(2)) == Ok(Count::Exactly(1))
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    puzzle.clues().all(|(cell, _)| {
        let mut fewer = puzzle.clone();
        fewer.set_clue(cell, None);
        !is_unique(&fewer)
    })
}

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

#[test]
fn minimal_puzzles_need_every_clue_even_with_symmetry() {
    for (size, symmetry) in
        [(9, Symmetry::None), (9, Symmetry::Rotate180), (6, Symmetry::Diagonal), (10, Symmetry::None)]
    {
        for puzzle in make(sized(size).symmetry(symmetry).minimal(true), 3) {
            assert!(is_unique(&puzzle) && is_minimal(&puzzle), "{puzzle}");
        }
    }
}

#[test]
fn clues_follow_the_symmetry() {
    for size in [6, 9] {
        let last = size - 1;
        for &symmetry in Symmetry::ALL {
            let image = |row, column| match symmetry {
                Symmetry::Rotate180 => (last - row) * size + last - column,
                Symmetry::Rotate90 => (last - column) * size + row,
                Symmetry::Mirror => row * size + last - column,
                Symmetry::Diagonal => column * size + row,
                _ => row * size + column,
            };
            for puzzle in make(sized(size).symmetry(symmetry), 5) {
                let has_image = |(cell, _): (Cell, _)| puzzle.values()[image(cell.row(), cell.column())] != 0;
                assert!(is_unique(&puzzle) && puzzle.clues().all(has_image), "{symmetry}: {puzzle}");
            }
        }
    }
}

#[test]
fn every_shape_of_grid_gives_a_real_puzzle() {
    for shape in ["2x2", "1x5", "3x2", "1x7", "2x4", "1x11", "3x4", "7x2", "4x4", "5x5"] {
        let geometry = Geometry::with_boxes(shape.parse::<BoxShape>().unwrap());
        let puzzle = &make(Generator::builder().template(Puzzle::new(geometry.clone())), 1)[0];
        assert_eq!(puzzle.geometry(), &geometry);
        assert!(2 * puzzle.clues().count() <= geometry.cells().len(), "{shape}: {puzzle}");
        assert!(is_unique(puzzle), "{shape}: {puzzle}");
    }
}

#[test]
fn the_series_depends_on_the_seed_and_on_nothing_else() {
    for (builder, count) in
        [(sized(9), 100), (sized(9).level(Level::Hard), 10), (sized(12).level(Level::Hard), 4)]
    {
        let series = make(builder.clone().seed(5), count);
        assert_eq!(make(builder.clone().seed(5).threads(3), count), series);
        for simd in [Simd::Portable, Simd::Avx2, Simd::Avx512].into_iter().filter(|simd| simd.is_supported())
        {
            assert_eq!(make(builder.clone().seed(5).simd(simd), count), series);
        }
        assert!(make(builder.seed(6), count).iter().all(|puzzle| !series.contains(puzzle)));
    }
}

#[test]
fn calls_that_time_out_do_not_change_the_series() {
    for threads in [1, 2] {
        let mut generator = sized(12).threads(threads).build().unwrap();
        assert_eq!(generator.generate_within(Duration::ZERO), Err(SolveError::Timeout));
        let waits = (1..).map(|step| Duration::from_micros(200 * step));
        let series: Vec<_> = waits.filter_map(|wait| generator.generate_within(wait).ok()).take(3).collect();
        assert_eq!(series, make(sized(12), 3));
    }
}

/// There are 288 grids of 4×4, and so few minimal puzzles that chance alone would repeat some.
#[test]
fn no_puzzle_repeats_and_every_small_grid_occurs() {
    let (puzzles, mut solver) = (make(sized(4), 5000), Solver::new());
    assert_eq!(puzzles.iter().map(Puzzle::to_string).collect::<HashSet<_>>().len(), 5000);
    let grids = puzzles.iter().map(|puzzle| solver.first_solution(puzzle).unwrap().unwrap().to_string());
    assert_eq!(grids.collect::<HashSet<_>>().len(), 288);
}

#[test]
fn puzzles_are_as_hard_as_asked() {
    let mut explainer = Explainer::new();
    let large = [(16, Level::Easy), (12, Level::Medium), (12, Level::Expert)];
    for (size, level) in Level::ALL.iter().map(|&level| (9, level)).chain(large) {
        for puzzle in make(sized(size).level(level), 2) {
            assert_eq!(explainer.rate(&puzzle).unwrap().level(), level, "{puzzle}");
        }
    }
    for ratings in [("1.0", "1.0"), ("1.2", "1.2"), ("2.3", "2.3"), ("4.2", "4.4"), ("7.2", "25.5")] {
        let ratings = rating(ratings.0)..=rating(ratings.1);
        for puzzle in make(sized(9).ratings(ratings.clone()), 2) {
            assert!(ratings.contains(&explainer.rate(&puzzle).unwrap().rating()), "{ratings:?}: {puzzle}");
        }
    }
}

#[test]
fn a_wanted_technique_is_the_hardest_unless_ratings_are_set() {
    let mut explainer = Explainer::new();
    for name in ["naked-single", "x-wing", "skyscraper", "xy-wing"] {
        let builder = sized(9).techniques(name.parse().unwrap());
        for puzzle in make(builder.clone(), 2) {
            let path = explainer.explain(&puzzle).unwrap();
            let hardest = path.steps().iter().map(|step| step.difficulty().unwrap().rating()).max();
            let is_it = |step: &Step| {
                step.technique() == name && step.difficulty().map(|own| own.rating()) == hardest
            };
            assert!(path.steps().iter().any(is_it), "{name}: {puzzle}");
        }
        let puzzle = &make(builder.level(Level::Master), 1)[0];
        assert_eq!(explainer.rate(puzzle).unwrap().level(), Level::Master);
        assert!(explainer.explain(puzzle).unwrap().steps().iter().any(|step| step.technique() == name));
    }
}

#[test]
fn a_template_keeps_its_houses_clues_and_marks() {
    let classic = Geometry::classic();
    let diagonal = (0..9).map(|line| classic.cell(line, line).unwrap());
    let mut template = Puzzle::new(classic.with_houses(HouseKind::Diagonal, [diagonal]).unwrap());
    let (corner, odd) = (classic.cells()[0], DigitSet::from_bits(0b1_0101_0101));
    template.set_clue(corner, odd.first());
    classic.cells()[30..33].iter().for_each(|&cell| template.restrict(cell, odd));
    for puzzle in make(Generator::builder().template(template.clone()), 5) {
        assert_eq!(puzzle.geometry(), template.geometry());
        assert!(
            classic.cells().iter().all(|&cell| puzzle.candidates(cell).is_subset(template.candidates(cell)))
        );
        assert!(is_unique(&puzzle));
        assert!(!is_unique(&puzzle.with_geometry(classic.clone()).unwrap()), "the diagonal is needed");
    }
}

#[test]
fn a_request_that_cannot_be_met_is_refused_or_stopped() {
    let refusal = |builder: GeneratorBuilder| builder.build().unwrap_err();
    let from = |text: &str| Generator::builder().template(text.parse().unwrap());
    assert_eq!(refusal(sized(9).ratings(rating("3")..=rating("2"))), RequestError::NoRating);
    let x_wing: Rules = "x-wing".parse().unwrap();
    assert_eq!(
        refusal(sized(9).level(Level::Easy).techniques(x_wing)),
        RequestError::TechniqueTooHard(rating("3.2"))
    );
    assert_eq!(refusal(from(&impossible())), RequestError::Impossible);
    assert_eq!(refusal(from(EASY_SOLUTION)), RequestError::Full);
    for threads in [1, 2] {
        for builder in [sized(4).level(Level::Extreme), sized(36).minimal(true)] {
            let cancel = Cancel::new();
            let mut generator = builder.threads(threads).cancel(cancel.clone()).build().unwrap();
            assert_eq!(generator.generate_within(Duration::from_millis(30)), Err(SolveError::Timeout));
            cancel.cancel();
            assert_eq!(generator.generate(), Err(SolveError::Cancelled));
        }
    }
}

#[test]
fn attempts_give_the_same_series() {
    let generator = || Generator::builder().seed(3).level(Level::Hard).build().unwrap();
    let (mut whole, mut sliced) = (generator(), generator());
    let attempts: Vec<_> = (0..60).map(|_| sliced.attempt().unwrap()).collect();
    assert!(attempts.contains(&None) && attempts.iter().any(Option::is_some));
    attempts.into_iter().flatten().for_each(|puzzle| assert_eq!(puzzle, whole.generate().unwrap()));
}
