//! Random binary constraint problems, swept from loose to tight.
//!
//! Loose problems have many solutions, and tight ones plainly have none. The hard ones lie at the
//! transition, and there forward checking and MAC trade places.
//!
//! `cargo run --release --example phase_transition [FOLDER]` prints a table, and writes a report,
//! its plots and every run to the folder.

mod reporting;

use std::error::Error;
use std::time::Duration;

use arcwise::compare::{Answer, Comparison, Run};
use arcwise::constraints::Binary;
use arcwise::{Branch, Inference, Limits, Model, Search, Solver, VariableChoice};
use fastrand::Rng;

const VARIABLES: usize = 60;
const VALUES: usize = 10;
const CONSTRAINTS: usize = 150;
const SAMPLES: usize = 21;

/// "Model B": random pairs of variables, each with `forbidden` random pairs of values.
fn random_problem(forbidden: usize, random: &mut Rng) -> (Model, Search) {
    let mut model = Model::new();
    let vars = model.int_vars(VARIABLES, 0..=VALUES as i64 - 1);
    let pairs = (0..VARIABLES).flat_map(|x| (0..x).map(move |y| (x, y)));
    for (x, y) in random.choose_multiple(pairs, CONSTRAINTS) {
        let mut allowed: Vec<bool> = (0..VALUES * VALUES).map(|pair| pair >= forbidden).collect();
        random.shuffle(&mut allowed);
        model.post(Binary::new(vars[x], vars[y], |a, b| allowed[a as usize * VALUES + b as usize]));
    }
    (model, Search::new().branch(Branch::on(vars).variable(VariableChoice::MostConstrained)))
}

/// The name, the share of soluble problems, and each contender's median time.
fn row(samples: &[(&str, &[Run])]) -> Vec<String> {
    let soluble = samples.iter().filter(|(_, runs)| runs.iter().any(|run| run.answer == Answer::AtLeast(1)));
    let mut row = vec![samples[0].0.to_owned(), format!("{}/{SAMPLES}", soluble.count())];
    for contender in 0..samples[0].1.len() {
        let mut times: Vec<_> = samples.iter().map(|(_, runs)| runs[contender].time).collect();
        times.sort();
        row.push(format!("{:.3}", times[SAMPLES / 2].as_secs_f64() * 1e3));
    }
    row
}

fn main() -> Result<(), Box<dyn Error>> {
    let levels = [Inference::ForwardChecking, Inference::Mac, Inference::Probing];
    let mut comparison = Comparison::new(levels)
        .limits(Limits::new().timeout(Duration::from_secs(2)))
        .title("Random binary problems across the phase transition")
        .note(format!(
            "{VARIABLES} variables, {VALUES} values, {CONSTRAINTS} constraints, and 2 s for each run. \
             The tightness is the share of pairs of values that a constraint forbids."
        ))
        .noun("tightness");

    let mut random = Rng::with_seed(1);
    for percent in (30..=78).step_by(3) {
        for _ in 0..SAMPLES {
            let (model, search) = random_problem(VALUES * VALUES * percent / 100, &mut random);
            // Samples of one name share a column in the plots.
            let name = format!("{percent}%");
            comparison.run(name, |&level| Solver::new(&model, &search.clone().inference(level)))?;
        }
    }

    let header = ["tightness", "soluble"].map(String::from).into_iter().chain(levels.map(|l| l.to_string()));
    let instances: Vec<_> = comparison.instances().collect();
    let rows = [header.collect()].into_iter().chain(instances.chunks(SAMPLES).map(row)).collect();
    reporting::publish(&comparison.appendix(rows, "Median times in milliseconds."))
}
