//! What users may rely on, although no signature states it.

use std::collections::HashSet;

use arcwise_sudoku::draw::Picture;
use arcwise_sudoku::generate::{Generator, GeneratorBuilder};
use arcwise_sudoku::logic::{Explainer, Path, Step};
use arcwise_sudoku::rules::{Board, Rules};
use arcwise_sudoku::variants::{AntiKing, Cage, Kropki};
use arcwise_sudoku::{Alphabet, Geometry, Puzzle, Solution, Solver, SolverBuilder};

use crate::common::{EASY, HARD};

const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn sent<T: Send>() {}
    shared::<(Puzzle, Solution, Solver, SolverBuilder, GeneratorBuilder, Explainer, Path, Step)>();
    shared::<(Board, Rules, Picture)>();
    sent::<Generator>();
};

#[test]
fn a_set_keeps_each_different_puzzle_once() {
    let [easy, again, hard] = [EASY, EASY, HARD].map(|text| text.parse::<Puzzle>().unwrap());
    let variant = easy.clone().with_variant(AntiKing).unwrap();
    assert_eq!(HashSet::from([easy, again, hard, variant]).len(), 3);
}

#[test]
fn an_alphabet_parses_from_what_it_displays() {
    for text in ["numbers", "1-9", "0-9A-F", "A-I", "WORDplay1"] {
        let alphabet: Alphabet = text.parse().unwrap();
        assert_eq!(alphabet.to_string().parse(), Ok(alphabet));
    }
}

#[test]
fn a_puzzles_variants_can_be_read_back() {
    let cells = Geometry::classic().parse_cells("r1c1 r1c2").unwrap();
    let puzzle = Puzzle::new(Geometry::classic()).with_variant(Cage::new(cells.clone(), 3)).unwrap();
    let puzzle = puzzle.with_variant(Kropki::black(cells[0], cells[1], 2)).unwrap();
    let cages: Vec<_> = puzzle.variants_of::<Cage>().map(|cage| (cage.cells(), cage.total())).collect();
    assert_eq!(cages, [(&cells[..], Some(3))]);
    let dots: Vec<_> = puzzle.variants_of::<Kropki>().map(|dot| (dot.difference(), dot.ratio())).collect();
    assert_eq!(dots, [(None, Some(2))]);
}
