//! The kernel against plain backtracking, on every instruction set that this processor has.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::lanes::Lanes;
use super::search::LEAVES_BEFORE_SHARING;
use super::step::Step;
use super::{Found, Kernel, Simd};
use crate::simd::InstructionSet;
use crate::simd::spread;

type Digits = [u8; 81];

/// Arto Inkala's puzzle of 2012.
const HARD: &str = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

const NEVER: &dyn Fn() -> bool = &|| false;

fn kernels() -> impl Iterator<Item = Kernel> {
    [Simd::Avx512, Simd::Avx2, Simd::Portable].into_iter().filter_map(Kernel::new)
}

fn parse(line: &str) -> Digits {
    std::array::from_fn(|cell| line.as_bytes()[cell] - b'0')
}

fn marks(puzzle: &Digits) -> [u16; 81] {
    puzzle.map(|cell| if cell == 0 { 0x1ff } else { 1 << (cell - 1) })
}

fn solve(kernel: &mut Kernel, puzzles: &[Digits], limit: u64) -> Vec<Found> {
    let mut found = vec![Found::default(); 3];
    kernel.solve_batch(puzzles, limit, NEVER, &mut found);
    assert_eq!(found.len(), puzzles.len());
    found
}

fn enumerate(kernel: &mut Kernel, marks: &[u16; 81]) -> Vec<Digits> {
    let mut solutions = Vec::new();
    let found = kernel.for_each_solution(marks, NEVER, &mut |solution| {
        solutions.push(*solution);
        ControlFlow::Continue(())
    });
    assert_eq!(found.count, solutions.len() as u64);
    solutions
}

/// Up to `limit` solutions in sorted order, by filling the most constrained cell first.
fn brute_force(marks: &[u16; 81], limit: usize) -> Vec<Digits> {
    fn fill(marks: &[u16; 81], grid: &mut Digits, used: [u16; 27], limit: usize, all: &mut Vec<Digits>) {
        let houses = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        let free = |cell: usize| houses(cell).iter().fold(marks[cell], |free, &house| free & !used[house]);
        let open = (0..81).filter(|&cell| grid[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| free(cell).count_ones()) else {
            return all.push(*grid);
        };
        for digit in (0..9).filter(|digit| free(cell) >> digit & 1 == 1) {
            if all.len() < limit {
                let mut used = used;
                houses(cell).iter().for_each(|&house| used[house] |= 1 << digit);
                grid[cell] = digit + 1;
                fill(marks, grid, used, limit, all);
            }
        }
        grid[cell] = 0;
    }
    let mut all = Vec::new();
    fill(marks, &mut [0; 81], [0; 27], limit, &mut all);
    all.sort_unstable();
    all
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn full_grid(&mut self) -> Digits {
        // The boxes on the diagonal share no house, so any filling of them can be completed.
        let mut grid = [0; 81];
        for corner in [0, 30, 60] {
            let mut digits: Vec<u8> = (1..=9).collect();
            for i in 0..9 {
                grid[corner + i / 3 * 9 + i % 3] = digits.swap_remove(self.below(9 - i));
            }
        }
        brute_force(&marks(&grid), 1)[0]
    }

    /// Clues of a full grid. One may be overwritten, which tends to clash or to leave no solution.
    fn puzzle(&mut self) -> Digits {
        let clues = 28 + self.below(25);
        let mut puzzle = self.full_grid().map(|digit| digit * u8::from(self.below(81) < clues));
        if self.below(3) == 0 {
            puzzle[self.below(81)] = 1 + self.below(9) as u8;
        }
        puzzle
    }
}

/// Puzzles with all their solutions: none, one or many.
fn cases() -> (Vec<Digits>, Vec<Vec<Digits>>) {
    let mut random = Random(1);
    let (puzzles, solutions): (Vec<_>, Vec<_>) = (0..500)
        .map(|_| random.puzzle())
        .map(|puzzle| (puzzle, brute_force(&marks(&puzzle), 300)))
        .filter(|(_, solutions)| solutions.len() < 300)
        .unzip();
    for kind in [0..1, 1..2, 2..10, 10..300] {
        assert!(solutions.iter().filter(|all| kind.contains(&all.len())).count() >= 30);
    }
    (puzzles, solutions)
}

#[test]
fn counts_match_brute_force_and_the_solution_depends_on_the_puzzle_alone() {
    let (puzzles, solutions) = cases();
    let reference = solve(&mut Kernel::new(Simd::Portable).unwrap(), &puzzles, 1000);
    for mut kernel in kernels() {
        for (size, limit) in [(1, 1), (1, 2), (1, 1000), (3, 7), (31, 1), (33, 2), (997, 1000)] {
            let found = puzzles.chunks(size).flat_map(|batch| solve(&mut kernel, batch, limit));
            for ((found, all), reference) in found.zip(&solutions).zip(&reference) {
                assert_eq!(found.count, limit.min(all.len() as u64));
                assert!(all.is_empty() || all.contains(&found.solution));
                assert_eq!(found.solution, reference.solution);
                assert!(!found.stopped);
                if found.count < limit {
                    assert_eq!(found, *reference);
                }
            }
        }
    }
}

/// The first solution that one lane reaches by itself, and its failures on the way.
fn leftmost(marks: &[u16; 81]) -> (Digits, u64) {
    let (mut lanes, mut failures) = (Lanes::new(), 0);
    lanes.start(0, |cell| spread(marks[cell]));
    loop {
        let outcome = InstructionSet::Portable.run(Step { lanes: &mut lanes, busy: 1 });
        if outcome.solved != 0 {
            return (lanes.solution(0), failures);
        }
        if outcome.failed != 0 {
            failures += 1;
            assert!(lanes.backtrack(0));
        }
    }
}

#[test]
fn sharing_a_tree_among_lanes_keeps_its_leftmost_solution() {
    let (hard, mut shared) = (marks(&parse(HARD)), 0);
    for cell in (0..81).filter(|&cell| hard[cell].is_power_of_two()) {
        for digit in 0..9 {
            // Loosening one clue adds solutions, but keeps them far apart.
            let mut marks = hard;
            marks[cell] |= 1 << digit;
            let (expected, failures) = leftmost(&marks);
            for mut kernel in kernels() {
                for limit in [1, 2, 50] {
                    let found = kernel.solve_candidates(&marks, limit, NEVER);
                    assert_eq!(found.solution, expected);
                    shared += u32::from(found.count > 1 && failures > LEAVES_BEFORE_SHARING);
                }
            }
        }
    }
    assert!(shared > 50);
}

#[test]
fn pencil_marks_give_every_solution_once_in_one_order() {
    let mut random = Random(2);
    let mut counts = Vec::new();
    for _ in 0..150 {
        let mut marks =
            marks(&random.full_grid()).map(|digit| digit | (random.below(512) & random.below(512)) as u16);
        marks[random.below(81)] &= random.below(512) as u16;
        let expected = brute_force(&marks, usize::MAX);
        let mut orders: Vec<_> = kernels().map(|mut kernel| enumerate(&mut kernel, &marks)).collect();
        orders.dedup();
        assert_eq!(orders.len(), 1);
        orders[0].sort_unstable();
        assert_eq!(orders[0], expected);
        for mut kernel in kernels() {
            assert_eq!(kernel.solve_candidates(&marks, 2, NEVER).count, expected.len().min(2) as u64);
        }
        counts.push(expected.len().min(2));
    }
    assert!((0..=2).all(|count| counts.contains(&count)));
}

#[test]
fn a_hard_puzzle_has_the_same_tree_alone_and_in_a_batch() {
    let puzzle = parse(HARD);
    let solution = brute_force(&marks(&puzzle), 1)[0];
    for mut kernel in kernels() {
        let alone = kernel.solve_candidates(&marks(&puzzle), 2, NEVER);
        assert_eq!((alone.count, alone.solution), (1, solution));
        // A binary tree has one more leaf than it has branchings.
        assert!(alone.guesses > 0 && alone.failures == alone.guesses);
        assert!(solve(&mut kernel, &[puzzle; 45], 2).iter().all(|found| *found == alone));
    }
}

#[test]
fn three_digits_with_two_places_fail_without_a_guess() {
    // Peter Norvig's impossible puzzle, where singles and locked candidates need many guesses.
    let puzzle = parse("000005080000601043000000000010500000000106000300000005530000061000000004000000000");
    for mut kernel in kernels() {
        for size in [1, 32] {
            assert!(
                solve(&mut kernel, &vec![puzzle; size], 1)
                    .iter()
                    .all(|found| (found.count, found.guesses) == (0, 0))
            );
        }
    }
}

#[test]
fn any_two_clashing_clues_fail_without_a_guess() {
    let mut puzzles = Vec::new();
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3) {
            let mut puzzle = [0; 81];
            (puzzle[a], puzzle[b]) = (5, 5);
            puzzles.push(puzzle);
        }
    }
    for mut kernel in kernels() {
        for size in [1, puzzles.len()] {
            let mut found = puzzles.chunks(size).flat_map(|batch| solve(&mut kernel, batch, 1));
            assert!(found.all(|found| (found.count, found.guesses) == (0, 0)));
        }
    }
}

#[test]
fn a_cell_without_candidates_fails_without_a_guess() {
    for mut kernel in kernels() {
        for cell in 0..81 {
            let mut marks = [u16::MAX; 81];
            marks[cell] = 0;
            let found = kernel.solve_candidates(&marks, 1, NEVER);
            assert_eq!((found.count, found.guesses), (0, 0));
        }
    }
}

#[test]
fn overfull_and_underfull_cells_fail_without_a_guess() {
    let mut two_digits_for_three_cells = [0x1ff; 81];
    two_digits_for_three_cells[..3].fill(0b11);
    let mut one_cell_for_two_digits = [0x1ff; 81];
    for cell in [1, 2, 9, 10, 11, 18, 19, 20] {
        one_cell_for_two_digits[cell] = !0b11;
    }
    for mut kernel in kernels() {
        for marks in [two_digits_for_three_cells, one_cell_for_two_digits] {
            let found = kernel.solve_candidates(&marks, 1, &|| true);
            assert_eq!((found.count, found.guesses), (0, 0));
        }
    }
}

#[test]
fn stopping_marks_only_unfinished_puzzles_and_leaves_the_kernel_usable() {
    let full = Random(3).full_grid();
    let mut puzzles = [[0; 81]; 40];
    puzzles[0] = full;
    for mut kernel in kernels() {
        let (polls, mut found) = (Cell::new(0), Vec::new());
        kernel.solve_batch(&puzzles, u64::MAX, &|| polls.replace(polls.get() + 1) == 2, &mut found);
        assert_eq!((found[0].count, found[0].stopped), (1, false));
        assert!(found[1..].iter().all(|found| found.stopped));
        assert!(solve(&mut kernel, &[full; 40], 9).iter().all(|found| found.count == 1));
        assert!(solve(&mut kernel, &[], 1).is_empty());
    }
}

#[test]
fn a_visitor_can_end_the_search() {
    for mut kernel in kernels() {
        let mut seen = 0;
        let found = kernel.for_each_solution(&marks(&[0; 81]), NEVER, &mut |_| {
            seen += 1;
            if seen < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((seen, found.count, found.stopped), (100, 100, false));
    }
}
