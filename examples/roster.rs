//! A week's roster that grants the most wishes, and among those shares the work most evenly.
//!
//! Each day needs one early and one late shift. Nobody works early after late, or on more than five
//! days. Each argument is a person and their wishes:
//! `cargo run --release --example roster -- Ann:mon=off,tue=early Bob:sun=off Cem`

use arcwise::constraints::{Clause, Occurrences};
use arcwise::{LinearExpr, Model};
use arcwise_examples::Outcome;

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &[
    "Ann:mon=late,tue=early,sun=off",
    "Bob:sat=off,sun=off",
    "Cem:wed=early,sun=off",
    "Dee:wed=early,fri=late",
];

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const SHIFTS: [&str; 3] = ["off", "early", "late"];
const OFF: i64 = 0;
const EARLY: i64 = 1;
const LATE: i64 = 2;

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The day and the shift of a wish such as `mon=off`.
fn wish(text: &str) -> Option<(usize, i64)> {
    let place =
        |names: &[&str], word: &str| names.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
    let (day, shift) = text.split_once('=')?;
    Some((place(&DAYS, day)?, place(&SHIFTS, shift)? as i64))
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let staff: Vec<_> = args.iter().map(|arg| arg.split_once(':').unwrap_or((arg, ""))).collect();
    let mut model = Model::new();
    let shifts = model.int_grid(staff.len(), DAYS.len(), OFF..=LATE);
    for day in 0..DAYS.len() {
        for shift in [EARLY, LATE] {
            let one = model.constant(1);
            model.post(Occurrences::new(shifts.iter().map(|week| week[day]), shift, one));
        }
    }
    let (fewest, most) = (model.int_var(2..=7), model.int_var(2..=7));
    let mut wishes = Vec::new();
    for (&(name, wanted), week) in staff.iter().zip(&shifts) {
        week.windows(2)
            .for_each(|days| model.post(Clause::new([days[0].is_not(LATE), days[1].is_not(EARLY)])));
        let days_off = model.int_var(2..=7);
        model.post(Occurrences::new(week, OFF, days_off));
        model.post(fewest.le(days_off));
        model.post(days_off.le(most));
        for text in wanted.split(',').filter(|text| !text.is_empty()) {
            let (day, shift) =
                wish(text).ok_or(format!("'{text}' must be a wish such as mon=off or tue=early"))?;
            wishes.push((format!("{name} {text}"), model.reify(week[day].is(shift))));
        }
    }
    model.maximize(LinearExpr::sum(wishes.iter().map(|&(_, granted)| granted)));
    model.then_minimize(most - fewest);

    let best = model.solver()?.solve()?.ok_or("the week needs at least three people")?;
    let width = staff.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let row = |name: &str, cells: Vec<&str>| {
        cells.iter().fold(format!("{name:width$}"), |line, cell| format!("{line} {cell:>5}"))
    };
    let mut lines = vec![row("", DAYS.to_vec())];
    for ((name, _), week) in staff.iter().zip(&shifts) {
        lines.push(row(name, week.iter().map(|&shift| SHIFTS[best[shift] as usize]).collect()));
    }
    lines.extend(
        wishes.iter().filter(|&&(_, granted)| !best[granted]).map(|(wish, _)| format!("denied: {wish}")),
    );
    Ok(lines.join("\n"))
}
