use arcwise_sudoku::logic::{Explainer, Step};
use arcwise_sudoku::rules::Difficulty;
use arcwise_sudoku::{Alphabet, Cancel, Puzzle, SolveError, Solver};

use super::{RATED, brute_force, needing, position};
use crate::common::{HARD, HARD_SOLUTION, LOOSE};

#[test]
fn paths_reach_the_solution_without_a_guess() {
    for puzzle in RATED.iter().map(|rated| rated.0.parse::<Puzzle>().unwrap()) {
        let path = Explainer::new().explain(&puzzle).unwrap();
        assert_eq!([position(path.end()).values()], brute_force(&puzzle)[..]);
        assert!(!path.steps().iter().any(Step::is_guess), "{puzzle}");
    }
}

#[test]
fn each_step_is_the_easiest_there_is() {
    let mut explainer = Explainer::new();
    let rating = |step: &Step| step.difficulty().map(Difficulty::rating);
    for (board, step) in explainer.explain(&needing("xy-chain").parse().unwrap()).unwrap().positions() {
        let all = explainer.hints(&position(&board)).unwrap();
        assert_eq!(all.iter().map(rating).min(), Some(rating(step)));
        assert_eq!(explainer.hint(&position(&board)).unwrap().as_ref(), Some(step));
    }
}

#[test]
fn a_guess_is_called_a_guess() {
    let mut explainer = Explainer::new().rules("singles,chains".parse().unwrap());
    let path = explainer.explain(&HARD.parse().unwrap()).unwrap();
    let (board, guess) = path.positions().find(|(_, step)| step.is_guess()).unwrap();
    assert_eq!((guess.technique(), guess.difficulty()), ("guess", None));
    assert_eq!(explainer.hint(&position(&board)), Ok(None));
    assert_eq!(position(path.end()).to_string(), HARD_SOLUTION);
}

#[test]
fn the_path_of_an_ambiguous_puzzle_ends_where_logic_does() {
    let path = Explainer::new().explain(&LOOSE.parse().unwrap()).unwrap();
    assert!(!path.end().is_full() && !path.steps().iter().any(Step::is_guess));
    assert_eq!(brute_force(&position(path.end())).len(), 343);
}

#[test]
fn a_hint_names_its_proof_in_the_puzzles_symbols() {
    let puzzle: Puzzle = "......1..1......".parse().unwrap();
    let step = Explainer::new().hint(&puzzle.with_alphabet(Alphabet::LETTERS).unwrap()).unwrap().unwrap();
    assert_eq!(step.title(), "Hidden single");
    assert_eq!(
        step.text(),
        "There is only one place for A in box 1, given the A in r2c3 and r3c2. So r1c1 is A."
    );
    assert_eq!(step.cells().map(|cell| cell.to_string()).collect::<Vec<_>>(), ["r1c1", "r2c3", "r3c2"]);
}

#[test]
fn a_chains_links_alternate_and_join_up() {
    let path = Explainer::new().explain(&needing("aic").parse().unwrap()).unwrap();
    let links = path.steps().iter().find(|step| step.technique() == "aic").unwrap().proof().links();
    assert!(links.len() >= 3 && links[0].is_strong());
    assert!(
        links.windows(2).all(|pair| pair[0].to == pair[1].from && pair[0].is_strong() != pair[1].is_strong())
    );
}

#[test]
fn only_the_latest_puzzle_is_answered_without_a_search() {
    let cancel = Cancel::new();
    let mut explainer = Explainer::with_solver(Solver::builder().cancel(cancel.clone()).build().unwrap());
    let hard: Puzzle = HARD.parse().unwrap();
    explainer.hint(&hard).unwrap();
    cancel.cancel();
    assert_eq!(explainer.solve(&hard).unwrap().solution().unwrap().to_string(), HARD_SOLUTION);
    assert_eq!(explainer.solve(&LOOSE.parse().unwrap()), Err(SolveError::Cancelled));
}
