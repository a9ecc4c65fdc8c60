//! The 9×9 kernel on each instruction set: batches, single puzzles and counting.

use std::hint::black_box;
use std::time::Duration;

use arcwise_sudoku::{Count, Geometry, Puzzle, Simd, Solver};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

/// Arto Inkala's puzzle of 2012.
const HARD: &str = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

/// Too many for the branch predictor to learn.
const PUZZLES: usize = 1024;

struct Random(u64);

impl Random {
    fn permutation<const N: usize>(&mut self) -> [usize; N] {
        let mut items = std::array::from_fn(|index| index);
        for last in 1..N {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            items.swap(last, (self.0 >> 33) as usize % (last + 1));
        }
        items
    }

    /// An order of the rows, or of the columns, that keeps the boxes whole.
    fn lines(&mut self) -> Vec<usize> {
        let boxes = self.permutation::<3>();
        boxes.iter().flat_map(|group| self.permutation::<3>().map(|line| 3 * group + line)).collect()
    }

    /// The same puzzle with its rows, columns and digits permuted.
    fn disguise(&mut self, values: &[u8]) -> [u8; 81] {
        let (rows, columns, digits) = (self.lines(), self.lines(), self.permutation::<9>());
        std::array::from_fn(|cell| match values[9 * rows[cell / 9] + columns[cell % 9]] {
            0 => 0,
            digit => digits[usize::from(digit - 1)] as u8 + 1,
        })
    }

    /// Blanks cells in random order, as long as one solution remains.
    fn minimal(&mut self, solver: &mut Solver, solution: &[u8]) -> [u8; 81] {
        let mut values = self.disguise(solution);
        for cell in self.permutation::<81>() {
            let clue = std::mem::take(&mut values[cell]);
            if solver.count(&classic(values), Some(2)) != Ok(Count::Exactly(1)) {
                values[cell] = clue;
            }
        }
        values
    }
}

fn classic(values: [u8; 81]) -> Puzzle {
    Puzzle::from_values(Geometry::classic(), &values).expect("81 cells of 0 to 9")
}

fn solvers() -> impl Iterator<Item = (&'static str, Solver)> {
    [("avx512", Simd::Avx512), ("avx2", Simd::Avx2), ("portable", Simd::Portable)]
        .into_iter()
        .filter_map(|(name, simd)| Some((name, Solver::builder().simd(simd).build().ok()?)))
}

fn solving(criterion: &mut Criterion) {
    let (mut random, mut solver) = (Random(1), Solver::new());
    let seed: Puzzle = HARD.parse().expect("a puzzle");
    let solution = solver.first_solution(&seed).expect("no time limit").expect("a solution");
    let minimal: Vec<_> =
        (0..PUZZLES).map(|_| classic(random.minimal(&mut solver, solution.values()))).collect();
    let hard: Vec<_> = (0..PUZZLES).map(|_| classic(random.disguise(seed.values()))).collect();

    for (kind, puzzles) in [("minimal", minimal), ("hard", hard)] {
        let mut group = criterion.benchmark_group(kind);
        group.throughput(Throughput::Elements(PUZZLES as u64));
        for (name, mut solver) in solvers() {
            group.bench_function(format!("batch/{name}"), |bencher| {
                bencher.iter(|| solver.search_batch(&puzzles, Some(2)).map(black_box).count());
            });
            group.bench_function(format!("singly/{name}"), |bencher| {
                bencher.iter(|| puzzles.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle)))));
            });
        }
    }
}

fn counting(criterion: &mut Criterion) {
    const SOLUTIONS: u64 = 100_000;
    let empty = Puzzle::new(Geometry::classic());
    let mut group = criterion.benchmark_group("count");
    group.throughput(Throughput::Elements(SOLUTIONS));
    for (name, mut solver) in solvers() {
        group.bench_function(name, |bencher| bencher.iter(|| solver.count(&empty, Some(SOLUTIONS))));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = solving, counting
}
criterion_main!(benches);
