//! Saved games, a player's mistakes, and slips in copying.

use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::{Digit, DigitSet, Game, Puzzle, ReadOptions, Reader, Slip, Solver};

use crate::collecting::count;
use crate::common::{EASY, HARD, LOOSE, impossible, put};

fn rows(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

/// [`EASY`] in some file's form, with a text for a clue, for the wrong 1 in r1c3, and for a blank.
fn cells(clue: impl Fn(char) -> String, entry: &str, blank: &str) -> Vec<String> {
    let cell = |(index, symbol)| match symbol {
        _ if index == 2 => entry.into(),
        '.' => blank.into(),
        _ => clue(symbol),
    };
    EASY.chars().enumerate().map(cell).collect()
}

#[test]
fn every_saved_game_keeps_its_entries_apart() {
    let lines = |cells: Vec<String>, gap: &str| Vec::from_iter(cells.chunks(9).map(|row| row.join(gap)));
    let fpuzzles = cells(|clue| format!(r#"{{"value":{clue},"given":true}}"#), r#"{"value":1}"#, "{}");
    let open = cells(|clue| format!("{clue}|0||0|"), "1|0||1|", "0|0||1|").concat();
    for text in [
        format!("[Puzzle]\n{}[State]\n{}", rows(EASY), rows(&impossible())),
        lines(cells(String::from, "u1", "123456789"), " ").join("\n"),
        format!(":0000:x:{}:::", cells(String::from, "+1", ".").concat()),
        format!(r#"{{"size":9,"grid":[[{}]]}}"#, lines(fpuzzles, ",").join("],[")),
        format!(
            r#"<opensudoku version="2"><folder name="a"><game data="version: 2&#10;{open}"/></folder></opensudoku>"#
        ),
    ] {
        let options = ReadOptions::default().await_progress(true);
        let records: Vec<_> = Reader::with_options(text.as_bytes(), options).map(Result::unwrap).collect();
        let game = records[0].game().unwrap_or_else(|| panic!("{text}"));
        assert_eq!((records.len(), game.puzzle().values()), (1, EASY.parse::<Puzzle>().unwrap().values()));
        let mistakes = Explainer::new().mistakes(game).unwrap();
        let found = Vec::from_iter(mistakes.iter().map(|mistake| (mistake.cell().index(), mistake.entry())));
        assert_eq!(found, [(2, Digit::new(1))], "{text}");
    }
}

#[test]
fn marks_in_some_cells_are_wrong_only_without_the_true_digit() {
    let mut game = Game::new(EASY.parse().unwrap());
    let cells = game.puzzle().geometry().cells().to_vec();
    game.mark(cells[2], DigitSet::from_bits(0b1010));
    game.mark(cells[3], DigitSet::from_bits(0b0011));
    game.enter(cells[5], Digit::new(8));
    game.enter(cells[6], Digit::new(1));
    let mistakes = Explainer::new().mistakes(&game).unwrap();
    assert_eq!(Vec::from_iter(mistakes.iter().map(|mistake| mistake.cell().index())), [6, 3]);
    assert!(Game::at(EASY.parse().unwrap(), &put(EASY, 0, "1").parse().unwrap()).is_err());
}

#[test]
fn a_loose_puzzle_has_no_mistake_while_a_solution_fits() {
    let puzzle: Puzzle = LOOSE.parse().unwrap();
    let solution = Solver::new().first_solution(&puzzle).unwrap().unwrap();
    assert_eq!(Explainer::new().mistakes(&Game::at(puzzle, solution.as_puzzle()).unwrap()), Ok(Vec::new()));
}

#[test]
fn the_steps_to_the_next_digit_place_just_one() {
    let path = Explainer::new().next_digit(&HARD.parse().unwrap()).unwrap();
    let (last, before) = path.steps().split_last().unwrap();
    assert!(last.placement().is_some() && !last.is_guess());
    assert!(!before.is_empty() && before.iter().all(|step| step.placement().is_none()));
    assert!(path.steps().iter().flat_map(|step| step.text().lines()).all(|line| line.len() < 400));
}

#[test]
fn the_slips_are_all_the_single_changes_that_leave_one_solution() {
    for text in ["1.....2..3......", "14....2..3.....4", "1..3..2..3..3..4"] {
        let puzzle: Puzzle = text.parse().unwrap();
        let slips = Solver::new().slips(&puzzle).unwrap();
        let mut mended: Vec<_> = slips.iter().map(|slip| slip.mend(&puzzle).values().to_vec()).collect();
        assert!(!mended.is_empty() && mended.iter_mut().all(|grid| count(grid) == 1), "{text}");
        for (cell, value) in (0..80).map(|at| (at / 5, at as u8 % 5)) {
            let mut changed = puzzle.values().to_vec();
            changed[cell] = value;
            assert_eq!(mended.contains(&changed), count(&mut changed) == 1, "{text}: {changed:?}");
        }
    }
}

#[test]
fn the_likeliest_slip_restores_a_printed_symmetry() {
    let puzzle: Puzzle = put(&put(EASY, 1, "."), 2, "3").parse().unwrap();
    let cells = puzzle.geometry().cells();
    assert_eq!(Solver::new().slips(&puzzle).unwrap()[0], Slip::Misplaced(cells[2], cells[1]));
}

#[test]
fn rules_that_clash_are_named_without_the_others() {
    let puzzle = ".Cage~3~R1C1~R1C2.Cage~17~R5C1~R5C2.Thermo~R1C3~R1C4~R1C1".parse().unwrap();
    let contradiction = Solver::new().contradiction(&puzzle).unwrap().unwrap();
    let rules = Vec::from_iter(contradiction.rules.iter().map(|rule| (rule.name, rule.cells[0].row())));
    assert_eq!((rules, contradiction.clues), (vec![("killer-cage", 0), ("thermometer", 0)], vec![]));
}
