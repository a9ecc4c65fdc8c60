//! The examples, against published answers or the rules of their puzzles.

use std::collections::BTreeSet;

use arcwise::testing::{Consistency, Harness};

#[path = "../examples/configurator.rs"]
mod configurator;
#[path = "../examples/cryptarithm.rs"]
mod cryptarithm;
#[path = "../examples/delivery_routes.rs"]
mod delivery_routes;
#[path = "../examples/flexible_job_shop.rs"]
mod flexible_job_shop;
#[path = "../examples/golomb.rs"]
mod golomb;
#[path = "../examples/job_shop.rs"]
mod job_shop;
#[path = "../examples/kakuro.rs"]
mod kakuro;
#[path = "../examples/kenken.rs"]
mod kenken;
#[path = "../examples/knights_tour.rs"]
mod knights_tour;
#[path = "../examples/map_colouring.rs"]
mod map_colouring;
#[path = "../examples/nonogram.rs"]
mod nonogram;
#[path = "../examples/queens.rs"]
mod queens;
#[path = "../examples/roster.rs"]
mod roster;
#[path = "../examples/slitherlink.rs"]
mod slitherlink;
#[path = "../examples/square_sums.rs"]
mod square_sums;
#[path = "../examples/zebra.rs"]
mod zebra;

/// Each word of `text` with its row and column.
fn cells(text: &str) -> impl Iterator<Item = (&str, i64, i64)> {
    text.lines()
        .zip(0..)
        .flat_map(|(line, y)| line.split_whitespace().zip(0..).map(move |(cell, x)| (cell, y, x)))
}

#[track_caller]
fn assert_refused(outcome: arcwise_examples::Outcome, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn no_queen_attacks_another() {
    let board = queens::solve(queens::DEFAULT).unwrap();
    for (a, b) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let lines: BTreeSet<_> =
            cells(&board).filter(|cell| cell.0 == "Q").map(|(_, y, x)| a * y + b * x).collect();
        assert_eq!(lines.len(), 8);
    }
    assert_eq!(queens::solve(&["3"]).unwrap(), "no solution");
    assert_refused(queens::solve(&["eight"]), "not 'eight'");
}

#[test]
fn cryptarithms() {
    assert!(cryptarithm::solve(cryptarithm::DEFAULT).unwrap().ends_with("9567 + 1085 = 10652"));
    assert!(cryptarithm::solve(&["donald+gerald=robert"]).unwrap().ends_with("526485+197485=723970"));
    assert_eq!(cryptarithm::solve(&["A+B=CDE"]).unwrap(), "no solution");
    assert_refused(cryptarithm::solve(&["A+1=B"]), "'1' is not a word");
}

#[test]
fn the_japanese_owns_the_zebra() {
    let answer = zebra::solve(zebra::DEFAULT).unwrap();
    assert!(
        answer.ends_with("zebra: the Japanese, in house 5\nwater: the Norwegian, in house 1"),
        "{answer}"
    );
    assert_refused(zebra::solve(&["cat"]), "'cat' is none of");
}

#[test]
fn maps_get_the_fewest_colours() {
    assert_eq!(map_colouring::solve(map_colouring::DEFAULT).unwrap().lines().count(), 3);
    let odd_wheel = ["hub:a,b,c,d,e", "a:b,e", "c:b,d", "d:e"];
    assert_eq!(map_colouring::solve(&odd_wheel).unwrap().lines().count(), 4);
    assert_eq!(map_colouring::solve(&["b:a,c"]).unwrap(), "colour 1: b\ncolour 2: a c");
    assert_refused(map_colouring::solve(&["a:a"]), "other regions");
}

#[test]
fn kenken_cages() {
    assert_eq!(kenken::solve(kenken::DEFAULT).unwrap(), "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1");
    assert_refused(kenken::solve(&["aa/ab", "a=1-", "b=1"]), "a cage of 3 cells");
    assert_refused(kenken::solve(&["aa/bb", "a=3+"]), "cage b has no clue");
}

#[test]
fn kakuro_runs() {
    assert_eq!(kakuro::solve(kakuro::DEFAULT).unwrap(), "# # # #\n# 9 4 #\n# 7 1 3\n# # 2 1");
    assert_refused(kakuro::solve(&["# 4:", ":46 ."]), "row 2, column 1");
}

#[test]
fn nonogram_pictures() {
    let heart = ".##.##.\n#######\n#######\n.#####.\n..###..\n...#...";
    assert_eq!(nonogram::solve(nonogram::DEFAULT).unwrap().replace(' ', ""), heart);
    assert_eq!(nonogram::solve(&["0/1", "1/0"]).unwrap(), ". .\n# .");
    assert_eq!(nonogram::solve(&["3", "1/1"]).unwrap(), "no solution");
}

#[test]
fn the_knight_visits_every_square_and_returns() {
    let board = knights_tour::solve(knights_tour::DEFAULT).unwrap();
    let square = |step: i64| cells(&board).find(|cell| cell.0.parse() == Ok(step)).unwrap();
    for step in 1..=64 {
        let (from, to) = (square(step), square(step % 64 + 1));
        assert_eq!((from.1 - to.1).pow(2) + (from.2 - to.2).pow(2), 5);
    }
    assert_eq!(knights_tour::solve(&["4"]).unwrap(), "no solution");
}

#[test]
fn the_order_form_follows_a_chain_of_rules() {
    let open = "frame: race\ntyres: slim, medium\nbrakes: rim, disc\ngears: derailleur";
    assert_eq!(configurator::solve(configurator::DEFAULT).unwrap(), open);
    let refusal = configurator::solve(&["frame=race", "brakes=disc", "tyres=wide"]).unwrap();
    assert_eq!(refusal, "These do not go together: a race frame is narrow; frame=race; tyres=wide");
}

#[test]
fn the_optimal_ruler_of_eight_marks() {
    assert!(golomb::solve(golomb::DEFAULT).unwrap().ends_with("[0, 1, 4, 9, 15, 22, 32, 34] is optimal"));
}

#[test]
fn fisher_and_thompsons_shop_takes_55() {
    assert!(job_shop::solve(job_shop::DEFAULT).unwrap().starts_with("makespan 55\n"));
    assert_refused(job_shop::solve(&["saw"]), "MACHINE:DURATION");
}

#[test]
fn square_sums_start_at_fifteen() {
    let row = square_sums::solve(square_sums::DEFAULT).unwrap();
    let mut row: Vec<i64> = cells(&row).map(|cell| cell.0.parse().unwrap()).collect();
    if row[0] == 9 {
        row.reverse();
    }
    assert_eq!(row, [8, 1, 15, 10, 6, 3, 13, 12, 4, 5, 11, 14, 2, 7, 9]);
    assert_eq!(square_sums::solve(&["14"]).unwrap(), "no solution");
    let is_square = |x: &[i64]| (x[0] + x[1]).isqrt().pow(2) == x[0] + x[1];
    let harness = Harness::new([1..=63, 1..=63]).claims(Consistency::Domain).rounds(10);
    harness.check(|model, x| model.post(square_sums::SquareSum(x[0], x[1])), is_square).unwrap();
}

#[test]
fn the_roster_keeps_the_rules_and_denies_only_wishes_that_clash() {
    let answer = roster::solve(roster::DEFAULT).unwrap();
    let weeks = Vec::from_iter(
        answer.lines().skip(1).take(4).map(|line| Vec::from_iter(line.split_whitespace().skip(1))),
    );
    for (day, shift) in (0..7).flat_map(|day| [(day, "early"), (day, "late")]) {
        assert_eq!(weeks.iter().filter(|week| week[day] == shift).count(), 1);
    }
    for week in &weeks {
        assert!(!week.windows(2).any(|days| days == ["late", "early"]));
        // Fourteen shifts among four people.
        assert!((3..=4).contains(&week.iter().filter(|&&shift| shift != "off").count()));
    }
    // Ann wants early after late, two want Wednesday early, and three want Sunday off.
    assert_eq!(answer.matches("denied").count(), 3);
    assert_refused(roster::solve(&["Ann", "Bob"]), "three people");
    assert_refused(roster::solve(&["Ann:monday"]), "'monday'");
}

/// Runs an example on `text` as a file.
fn solve_file(
    solve: fn(&[&str]) -> arcwise_examples::Outcome,
    name: &str,
    text: &str,
) -> arcwise_examples::Outcome {
    let file = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&file, text)?;
    solve(&[&file, &format!("{file}.svg"), "600"])
}

fn as_saved_on_windows(file: &str) -> String {
    format!(
        "\u{feff}{}\r\n",
        std::fs::read_to_string(file).unwrap().replace('\n', "\r\n").replace(' ', "\t ")
    )
}

/// CP-SAT finds the same optimum.
#[test]
fn the_flexible_shop_takes_14() {
    let solve = |text: &str| solve_file(flexible_job_shop::solve, "shop.fjs", text);
    let answer = solve(&as_saved_on_windows(flexible_job_shop::DEFAULT[0])).unwrap();
    assert!(answer.starts_with("makespan 14 (optimal)\n") && answer.matches("job").count() == 11, "{answer}");
    let picture = std::fs::read_to_string(format!("{}/shop.fjs.svg", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    assert_eq!(picture.matches("<rect x=").count(), 11);
    assert_refused(solve("1 2\n1 1 3 5"), "line 2: a machine must be a number from 1 to 2");
    assert_refused(solve("2 2\n1 1 2 5"), "promises 2 jobs");
}

/// Dynamic programming over the sets of customers gives the same optimum.
#[test]
fn the_vans_drive_495() {
    let solve = |text: &str| solve_file(delivery_routes::solve, "town.vrp", text);
    let answer = solve(&as_saved_on_windows(delivery_routes::DEFAULT[0])).unwrap();
    assert!(answer.starts_with("distance 495 (optimal)\n"), "{answer}");
    let stops =
        answer.lines().skip(1).flat_map(|line| line.split(' ').skip(2).map(|stop| stop.parse().unwrap()));
    assert!(BTreeSet::<i64>::from_iter(stops).into_iter().eq(2..=12));
    assert_refused(solve("TYPE : CVRP\nEDGE_WEIGHT_TYPE : GEO"), "line 2: 'EDGE_WEIGHT_TYPE : GEO'");
}

#[test]
fn the_loop_has_as_many_sides_of_each_cell_as_it_says() {
    let picture = slitherlink::solve(slitherlink::DEFAULT).unwrap();
    let is_line = |y: usize, x: usize| {
        picture.lines().nth(y).and_then(|line| line.chars().nth(x)).is_some_and(|mark| "-|".contains(mark))
    };
    for (y, row) in slitherlink::DEFAULT.iter().enumerate() {
        for (x, count) in row.chars().enumerate().filter_map(|(x, cell)| Some((x, cell.to_digit(4)?))) {
            let sides =
                [(0, 2), (2, 2), (1, 0), (1, 4)].map(|(down, across)| is_line(2 * y + down, 4 * x + across));
            assert_eq!(sides.map(u32::from).iter().sum::<u32>(), count);
        }
    }
    assert_eq!(slitherlink::solve(&["33"]).unwrap(), "+---+---+\n| 3   3 |\n+---+---+");
    // Only two loops would do.
    assert_eq!(slitherlink::solve(&["33.0.33"]).unwrap(), "no solution");
}
