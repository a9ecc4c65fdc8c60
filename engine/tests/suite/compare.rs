//! Comparisons and their reports.

use std::time::Duration;

use arcwise::compare::{Answer, Comparison, Goal, Plot, Run};
use arcwise::constraints::AllDifferent;
use arcwise::{Inference, Limits, Model, ModelError, Search, Solver, Statistics, Stopped};

const TIMEOUT: Answer = Answer::Stopped(Stopped::Timeout);

fn run(answer: Answer, millis: u64, guesses: u64) -> Run {
    let mut statistics = Statistics::default();
    (statistics.nodes, statistics.failures, statistics.guesses) = (2 * guesses, guesses, guesses);
    Run::new(answer, Duration::from_millis(millis), statistics)
}

fn recorded<const N: usize>(names: [&'static str; N], rows: &[[Run; N]]) -> Comparison<&'static str> {
    let mut comparison = Comparison::new(names);
    for (index, row) in rows.iter().enumerate() {
        let mut runs = row.iter();
        comparison.record(format!("p{index}"), |_| *runs.next().unwrap());
    }
    comparison
}

/// Arranges three of `values` things, perhaps with the first as large as can be.
fn arrangements(values: i64, maximize: bool, level: Inference) -> Result<Solver, ModelError> {
    let mut model = Model::new();
    let vars = model.int_vars(3, 1..=values);
    model.post(AllDifferent::new(&vars));
    if maximize {
        model.maximize(vars[0]);
    }
    Solver::new(&model, &Search::new().inference(level))
}

#[test]
fn goals_and_limits_reach_every_solver() {
    for (goal, limits, values, maximize, expected) in [
        (Goal::Count, Limits::new(), 4, false, Answer::Exactly(24)),
        (Goal::Count, Limits::new().solutions(5), 4, false, Answer::AtLeast(5)),
        (Goal::Count, Limits::new().nodes(3), 4, false, Answer::Stopped(Stopped::NodeLimit)),
        (Goal::Count, Limits::new().timeout(Duration::ZERO), 4, false, TIMEOUT),
        (Goal::Solve, Limits::new(), 4, false, Answer::AtLeast(1)),
        (Goal::Solve, Limits::new(), 2, false, Answer::Exactly(0)),
        (Goal::Solve, Limits::new(), 4, true, Answer::Optimum(4)),
    ] {
        let mut comparison =
            Comparison::new([Inference::Backtrack, Inference::Mac]).goal(goal).limits(limits);
        comparison.run("only", |&level| arrangements(values, maximize, level)).unwrap();
        let (name, runs) = comparison.instances().next().unwrap();
        assert_eq!((name, [runs[0].answer, runs[1].answer]), ("only", [expected; 2]));
    }
}

#[test]
fn a_faulty_model_adds_no_instance() {
    let mut comparison = Comparison::new([4, 0]);
    assert!(comparison.run("empty domain", |&values| arrangements(values, false, Inference::Mac)).is_err());
    assert_eq!(comparison.instances().len(), 0);
}

#[test]
fn time_outs_are_shown_and_make_figures_lower_bounds() {
    let one = Answer::Exactly(1);
    let comparison = recorded(
        ["quick", "slow", "picky"],
        &[
            [run(one, 1, 0), run(one, 30, 500), run(Answer::Unsupported, 0, 0)],
            [run(one, 2, 1), run(TIMEOUT, 100, 900), run(TIMEOUT, 100, 7)],
            [run(one, 9, 4), run(one, 10, 0), run(one, 4, 1)],
        ],
    );
    let expected = "\
strategy  solved  timed out    total    median    worst   nodes  failures  no guess
quick        3/3          0  12.0 ms   2.00 ms  9.00 ms      10         5     33.3%
slow         2/3          1  >140 ms   30.0 ms  >100 ms  >2,800    >1,400     33.3%
picky        1/3          1  >104 ms  >52.0 ms  >100 ms     >16        >8        0%

A figure after > is a lower bound: it counts unfinished runs up to their limit.
The row of picky leaves out 1 that it does not support.
The answers agree on the 2 of 3 that two or more strategies solved.";
    assert_eq!(comparison.to_string(), expected);
    assert!(comparison.svg(Plot::Time).contains(">timed out<"));
}

#[test]
fn answers_disagree_only_if_they_cannot_both_be_right() {
    use Answer::{AtLeast, Exactly, Optimum};
    let clash = |a, b| !recorded(["a", "b"], &[[a, b]]).disagreements().is_empty();
    for (a, b, expected) in [
        (Exactly(2), Exactly(2), false),
        (Exactly(2), Exactly(3), true),
        (Exactly(2), AtLeast(2), false),
        (Exactly(1), AtLeast(2), true),
        (AtLeast(1), AtLeast(9), false),
        (Optimum(3), Optimum(3), false),
        (Optimum(3), Optimum(4), true),
        (Optimum(0), Exactly(0), true),
        (TIMEOUT, Exactly(0), false),
    ] {
        let (a, b) = (run(a, 1, 0), run(b, 1, 0));
        assert_eq!([clash(a, b), clash(b, a)], [expected; 2], "{a:?} and {b:?}");
    }
    let (only, some) = (run(Exactly(1), 1, 0), run(AtLeast(1), 1, 0));
    assert!(clash(only.solution([1, 2]), only.solution([2, 1])));
    assert!(!clash(only.solution([1, 2]), only.solution([1, 2])));
    assert!(!clash(some.solution([1, 2]), some.solution([2, 1])));

    let comparison = recorded(["a", "b", "c"], &[[only; 3], [some, only, run(Exactly(2), 1, 0)]]);
    let sentence = "on instance 2 (p1), b found 1 solution but c found 2 solutions";
    assert!(comparison.to_string().contains(sentence) && comparison.html().contains(sentence));
}

#[test]
fn the_csv_has_every_run_and_names_stay_text() {
    let mut comparison = Comparison::new(["=1+1"]).noun("puzzle");
    comparison.record("a, \"b\"", |_| run(Answer::AtLeast(2), 1500, 3));
    comparison.record(" @sum;1", |_| run(TIMEOUT, 2, 0));
    comparison.record(-0.5, |_| run(Answer::Optimum(-7), 0, 0));
    comparison.record("-x\ny", |_| run(Answer::Exactly(0), 0, 0));
    let expected = "\
puzzle,name,strategy,status,solutions,exhausted,objective,seconds,nodes,failures,guesses
1,\"a, \"\"b\"\"\",'=1+1,solved,2,false,,1.500000000,6,3,3
2,\"' @sum;1\",'=1+1,timeout,,,,0.002000000,0,0,0
3,-0.5,'=1+1,solved,,,-7,0.000000000,0,0,0
4,\"'-x\ny\",'=1+1,impossible,0,true,,0.000000000,0,0,0
";
    assert_eq!(comparison.csv(), expected);
}

#[test]
fn names_stay_text_in_the_page_and_the_table() {
    let name = "<zz>&\"\u{1b}";
    let mut comparison = Comparison::new([name, "other"]).title(name).note(name).noun(name);
    comparison.record(name, |contender| run(Answer::Exactly(contender.len() as u64), 1, 1));
    let comparison = comparison.appendix(vec![vec![name.into()], vec![name.into(); 2]], name);
    let page = comparison.html();
    assert!(page.contains("&lt;zz&gt;&amp;&quot;") && !page.contains("<zz") && !page.contains('\u{1b}'));
    assert!(!comparison.to_string().contains('\u{1b}'));
}

#[test]
fn plots_survive_having_nothing_to_show() {
    for comparison in [
        recorded([], &[[]]),
        recorded(["no instance"], &[]),
        recorded(["never"], &[[run(TIMEOUT, 5, 5)]]),
        recorded(["at once"], &[[run(Answer::Exactly(1), 0, 0)]]),
    ] {
        let page = comparison.html();
        assert_eq!(page.matches("<svg").count(), Plot::ALL.len());
        assert!(!page.contains("NaN") && !page.contains(" inf ") && !page.contains("-inf"), "{page}");
    }
}

#[test]
fn marks_lie_at_their_value_on_the_log_axis() {
    let one = Answer::Exactly(1);
    let svg = recorded(["a"], &[1, 10, 1000].map(|millis| [run(one, millis, 0)])).svg(Plot::Time);
    // Three decades span the 300 units from 314 up to 14.
    assert!(svg.contains("M173.3 314.0L368.0 214.0L562.7 14.0"), "{svg}");
    assert!(svg.contains(r#"y="218.0" text-anchor="end">10 ms<"#), "{svg}");
}

#[test]
fn the_page_stays_light_and_keeps_a_lone_time_out() {
    let row = |index: u64| match index {
        7_777 => [run(TIMEOUT, 5_000, 1); 8],
        _ => [run(Answer::Exactly(1), index * 7_919 % 1_000, index % 97); 8],
    };
    let comparison = recorded(["name"; 8], &(0..10_000).map(row).collect::<Vec<_>>());
    assert!(comparison.html().len() < 150_000);
    assert!(comparison.svg(Plot::Nodes).contains(">timed out<"));
}

#[test]
fn checks_and_propagations_come_last() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(1..=3), model.int_var(1..=4));
    model.post(arcwise::constraints::NotEqual::new(x, y));
    let mut comparison = Comparison::new([Inference::Backtrack]).goal(Goal::Count);
    comparison.run("pair", |&level| Solver::new(&model, &Search::new().inference(level))).unwrap();
    // Backtracking tests each of the twelve pairs once.
    let (csv, table) = (comparison.csv(), comparison.to_string());
    assert!(csv.contains("guesses,checks,propagations,best\n") && csv.ends_with(",12,12,\n"), "{csv}");
    assert!(
        table.contains("no guess  checks  propagations\n") && table.ends_with(" 12            12"),
        "{table}"
    );
    assert!(comparison.html().contains(">checks</th>"));
}

#[test]
fn a_stopped_run_keeps_its_best_objective() {
    let mut model = Model::new();
    let x = model.int_var(3..=9);
    model.maximize(x);
    let search = Search::new().branch(arcwise::Branch::on([x]));
    let mut comparison = Comparison::new([Inference::Mac]).limits(Limits::new().solutions(2));
    comparison.run("climb", |&level| Solver::new(&model, &search.clone().inference(level))).unwrap();
    let run = comparison.instances().next().unwrap().1[0];
    assert_eq!((run.answer, run.best_objective()), (Answer::Stopped(Stopped::SolutionLimit), Some(4)));
    assert!(comparison.csv().ends_with(",4\n"));
    assert!(comparison.to_string().contains("On instance 1 (climb), mac had reached an objective of 4."));
}
