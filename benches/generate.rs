//! Generating on one thread. Where the program `qqwing` is installed, it runs alongside.

use std::process::Command;
use std::time::{Duration, Instant};

use arcwise_sudoku::generate::{Generator, GeneratorBuilder};
use arcwise_sudoku::logic::Level;
use arcwise_sudoku::rules::Rating;
use arcwise_sudoku::{Geometry, Puzzle};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

/// QQWing's difficulties, each with the tenths of the ratings that its puzzles mostly have.
const DIFFICULTIES: [(&str, u8, u8); 4] =
    [("any", 0, 255), ("easy", 0, 23), ("intermediate", 17, 34), ("expert", 34, 255)];

fn series(builder: GeneratorBuilder) -> impl FnMut() -> Puzzle {
    let mut generator = builder.build().expect("the request is sound");
    move || generator.generate().expect("there is no limit")
}

/// The time that QQWing takes for so many puzzles, if it runs. Starting it is not counted.
fn qqwing(difficulty: &str, count: u64) -> Option<Duration> {
    let run = |arguments: &[&str]| {
        let start = Instant::now();
        Command::new("qqwing").args(arguments).output().ok()?.status.success().then(|| start.elapsed())
    };
    let whole = run(&["--generate", &count.to_string(), "--difficulty", difficulty, "--one-line"])?;
    Some(whole.saturating_sub(run(&["--version"])?))
}

fn beside_qqwing(criterion: &mut Criterion) {
    for (difficulty, low, high) in DIFFICULTIES {
        let mut group = criterion.benchmark_group(difficulty);
        group.sampling_mode(SamplingMode::Flat);
        let mut builder = Generator::builder().minimal(true);
        if difficulty != "any" {
            builder = builder.ratings(Rating::from_tenths(low)..=Rating::from_tenths(high));
        }
        let mut next = series(builder);
        group.bench_function("arcwise", |bencher| bencher.iter(&mut next));
        if qqwing("any", 1).is_some() {
            group.bench_function("qqwing", |bencher| {
                bencher.iter_custom(|count| qqwing(difficulty, count).expect("it ran before"));
            });
        }
    }
}

fn levels_and_sizes(criterion: &mut Criterion) {
    let levels =
        Level::ALL.iter().map(|&level| (format!("level/{level}"), Generator::builder().level(level)));
    let sizes = [6, 16, 25].map(|size| {
        let grid = Puzzle::new(Geometry::new(size).expect("the size is allowed"));
        (format!("size/{size}"), Generator::builder().template(grid))
    });
    for (name, builder) in levels.chain(sizes) {
        let mut next = series(builder);
        criterion.bench_function(&name, |bencher| bencher.iter(&mut next));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(3));
    targets = beside_qqwing, levels_and_sizes
}
criterion_main!(benches);
