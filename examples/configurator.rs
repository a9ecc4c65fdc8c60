//! A bicycle shop's order form, which offers only what can still be built and explains a refusal.
//!
//! `cargo run --example configurator -- frame=race tyres=wide`

use arcwise::{Diagnosis, IntVar, Model, Premise, Search, Session};
use arcwise_examples::Outcome;

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["frame=race"];

const PARTS: [(&str, [&str; 3]); 4] = [
    ("frame", ["city", "touring", "race"]),
    ("tyres", ["slim", "medium", "wide"]),
    ("brakes", ["rim", "disc", "coaster"]),
    ("gears", ["single", "hub", "derailleur"]),
];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// Each argument is a choice, such as `brakes=disc`.
pub fn solve(choices: &[&str]) -> Outcome {
    let mut model = Model::new();
    let parts = model.int_vars(PARTS.len(), 0..=2);
    let pick = |choice: &str| {
        let known = options(&parts).find(|(text, ..)| text == choice);
        known
            .map(|(_, var, value)| var.is(value))
            .ok_or(format!("there is no option {choice:?}; try frame=city"))
    };
    for (name, given, ruled_out) in [
        ("a race frame is narrow", "frame=race", "tyres=wide"),
        ("a race frame has no mount for a hub", "frame=race", "gears=hub"),
        ("a race frame needs gears", "frame=race", "gears=single"),
        ("a derailleur cannot pedal backwards", "gears=derailleur", "brakes=coaster"),
        ("rim brakes do not reach round wide tyres", "brakes=rim", "tyres=wide"),
    ] {
        model.post_named(name, pick(given)?.implies(!pick(ruled_out)?));
    }

    let mut session = Session::new(model, &Search::new())?;
    let chosen = choices.iter().map(|choice| pick(choice)).collect::<Result<Vec<_>, _>>()?;
    session.assume(chosen.clone())?;
    if let Some(open) = session.possible_values(&parts)? {
        let line = |((part, names), values): (&(&str, [&str; 3]), &arcwise::IntSet)| {
            format!("{part}: {}", Vec::from_iter(values.iter().map(|value| names[value as usize])).join(", "))
        };
        return Ok(Vec::from_iter(PARTS.iter().zip(&open).map(line)).join("\n"));
    }
    let Diagnosis::Minimal(reasons) = session.diagnose() else { return Err("no reason was found".into()) };
    let words = reasons.iter().filter_map(|reason| match reason {
        Premise::Rule(name) => Some(name.as_str()),
        Premise::Assumption(atom) => chosen.iter().position(|choice| choice == atom).map(|at| choices[at]),
        _ => None,
    });
    Ok(format!("These do not go together: {}", Vec::from_iter(words).join("; ")))
}

/// Every choice as it is typed, with its variable and value.
fn options(parts: &[IntVar]) -> impl Iterator<Item = (String, IntVar, i64)> {
    PARTS.iter().zip(parts).flat_map(|((part, names), &var)| {
        names.iter().zip(0..).map(move |(name, value)| (format!("{part}={name}"), var, value))
    })
}
