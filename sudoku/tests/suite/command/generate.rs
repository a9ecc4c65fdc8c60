use super::{Folder, sudoku};

fn generate(options: &str) -> super::Run {
    sudoku(&Vec::from_iter(["generate"].into_iter().chain(options.split(' '))), &[])
}

#[test]
fn the_options_reach_the_puzzles() {
    let run = generate("--count 4 --seed 1 --rating 2.6..3 --symmetry rotate-180 --threads 2");
    assert_eq!((run.status, run.lines().len(), run.err.as_str()), (Some(0), 4, ""));
    assert!(
        run.lines()
            .iter()
            .all(|line| line.chars().zip(line.chars().rev()).all(|(a, b)| (a == '.') == (b == '.')))
    );
    assert!(sudoku(&["rate"], &run.lines()).lines().iter().all(|line| ("2.6"..="3.0").contains(&&line[..3])));
    let tall = generate("--box 3x2 --alphabet A-F --seed 1");
    assert!(tall.out.trim().chars().all(|symbol| ".ABCDEF".contains(symbol)));
    assert_eq!(sudoku(&["count", "--box", "3x2"], &tall.lines()).lines(), ["1"]);
}

/// Pinned, so that every platform is held to the same lines, and no release changes them unnoticed.
#[test]
fn a_seed_means_the_same_on_every_machine() {
    assert_eq!(
        generate("--seed 1").lines(),
        [".38..2..56...........4..7...1.9.....3.78.....8.5...4...4...9.1..5.6.438....7....6"]
    );
    assert_eq!(generate("--seed 1 --size 6").lines(), [".3..512...3..........4...5.36...6..."]);
    assert_ne!(generate("-n 2").out, generate("-n 2").out, "without a seed, each run differs");
}

#[test]
fn an_unmet_request_keeps_what_was_found() {
    // A quarter turn leaves a 4×4 grid four sets of cells, and so fewer than 288 × 16 puzzles.
    let run = generate("--size 4 --symmetry rotate-90 --count 5000 --timeout 2");
    assert_eq!(run.status, Some(1));
    assert!(
        !run.out.is_empty() && run.err.contains(&format!("found {} of 5000", run.lines().len())),
        "{}",
        run.err
    );
    let folder = Folder::new("generate-nothing");
    let file = folder.write("old.txt", "old");
    assert_eq!(
        sudoku(&["generate", "--rating", "10.4..10.5", "--timeout", "0.2", "-o", &file], &[]).status,
        Some(1)
    );
    assert_eq!(folder.files(), [("old.txt".into(), "old".into())]);
}

#[test]
fn a_prime_size_is_told_how_to_read_it_back() {
    for options in ["--size 7", "--box 1x7", "--size 7 --format grid"] {
        let run = generate(options);
        assert!(run.err.contains("read it with --box 1x7"), "{options}: {}", run.err);
        assert_eq!(sudoku(&["count", "--box", "1x7"], &run.lines()).lines(), ["1"]);
    }
    let json = generate("--size 7 --format json");
    assert_eq!((json.err.as_str(), sudoku(&["count"], &json.lines()).lines()), ("", vec!["1"]));
}

#[test]
fn a_wrong_call_names_its_fault() {
    for (options, cause) in [
        ("--size 37", "37"),
        ("--size 9 --box 2x3", "size 6"),
        ("--variant samurai,disjoint-groups", "41 boxes and 9 digits"),
        ("--rating 5..4", "lowest rating"),
        ("--rating 2.55", "one decimal"),
        ("--level easy --technique x-wing", "3.2"),
        ("--technique y-fish", "y-fish"),
    ] {
        let run = generate(options);
        assert!(
            run.status == Some(2) && run.out.is_empty() && run.err.contains(cause),
            "{options}: {}",
            run.err
        );
    }
}

fn clues(line: &str) -> usize {
    line.chars().filter(|&symbol| symbol != '.').count()
}

#[test]
fn the_clues_are_as_many_and_stand_where_asked() {
    let pattern: String = crate::common::EASY.chars().map(|own| if own == '.' { own } else { 'x' }).collect();
    for (options, range) in [
        ("--clues 36..38", 36..=38),
        ("--clues ..22", 17..=22),
        ("--size 6 --level easy", 18..=20),
        (&format!("--pattern {pattern}"), 30..=30),
    ] {
        let run = generate(&format!("-n 3 --seed 1 {options}"));
        assert!(run.lines().iter().all(|line| range.contains(&clues(line))), "{options}: {}", run.out);
        assert_eq!(
            sudoku(&["count", "--strategy", "dlx", "--input-format", "line"], &run.lines()).lines(),
            ["1"; 3]
        );
        let is_placed =
            |line: &&str| line.chars().zip(pattern.chars()).all(|(a, b)| (a == '.') == (b == '.'));
        assert_eq!(run.lines().iter().all(is_placed), options.starts_with("--pattern"));
    }
    assert_eq!(generate("--clues ..16").status, Some(2));
}

#[test]
fn a_table_has_each_level_with_its_solution_rating_and_seed() {
    let run = generate("-n 2 --seed 5 --level easy,hard --format csv");
    assert_eq!(run.lines()[0], "puzzle,solution,rating,level,seed");
    let rows: Vec<Vec<_>> = run.lines()[1..].iter().map(|row| row.split(',').collect()).collect();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[3])), ["easy", "easy", "hard", "hard"]);
    for row in rows {
        assert_eq!(sudoku(&["solve", "--strategy", "dlx", row[0]], &[]).lines(), [row[1]]);
        assert!(sudoku(&["rate", row[0]], &[]).out.starts_with(row[2]) && row[4] == "5");
    }
}

#[test]
fn a_killer_has_no_cage_of_one_cell() {
    for line in generate("-n 4 --seed 1 --size 6 --variant killer").lines() {
        let puzzle: arcwise_sudoku::Puzzle = line.parse().unwrap();
        let sizes = puzzle.variants_of::<arcwise_sudoku::variants::Cage>().map(|cage| cage.cells().len());
        assert!(sizes.min().unwrap() > 1, "{line}");
    }
}
