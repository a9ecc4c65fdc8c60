//! Job-shop scheduling: each job visits machines in its own order, a machine does one task at a
//! time, and the last job should end as early as it can.
//!
//! Each argument is a job, as `MACHINE:DURATION` tasks. The default is Fisher and Thompson's 6×6.
//! `cargo run --release --example job_shop -- saw:3,drill:2 drill:4,saw:1`

use std::collections::BTreeMap;

use arcwise::constraints::Disjunctive;
use arcwise::{IntVar, Model};
use arcwise_examples::{Outcome, number};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &[
    "C:1,A:3,B:6,D:7,F:3,E:6",
    "B:8,C:5,E:10,F:10,A:10,D:4",
    "C:5,D:4,F:8,A:9,B:1,E:7",
    "B:5,A:5,C:5,D:3,E:8,F:9",
    "C:9,B:3,E:5,F:4,A:3,D:1",
    "B:3,D:3,F:9,A:10,E:4,C:1",
];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let jobs = args.iter().map(|job| job.split(',').map(task).collect()).collect::<Outcome<Vec<Vec<_>>>>()?;
    let horizon = jobs.iter().flatten().map(|&(_, duration)| duration).sum();

    let mut model = Model::new();
    let makespan = model.int_var(0..=horizon);
    let mut machines = BTreeMap::<_, Vec<_>>::new();
    for (job, tasks) in (1..).zip(jobs) {
        let mut ready = model.constant(0);
        for (machine, duration) in tasks {
            let start = model.int_var(0..=horizon);
            model.post(start.ge(ready));
            ready = start + duration;
            machines.entry(machine).or_default().push((start, duration, job));
        }
        model.post(ready.le(makespan));
    }
    for tasks in machines.values() {
        let durations = tasks.iter().map(|&(_, duration, _)| duration);
        model.post(Disjunctive::new(tasks.iter().map(|&(start, ..)| start), durations));
    }
    model.minimize(makespan);

    let solution = model.solver()?.solve()?.ok_or("the jobs have no schedule")?;
    let mut answer = format!("makespan {}", solution[makespan]);
    for (machine, mut tasks) in machines {
        tasks.sort_by_key(|&(start, ..)| solution[start]);
        let show = |(start, duration, job): (IntVar, i64, i32)| {
            format!("job {job} {}-{}", solution[start], solution[start + duration])
        };
        answer += &format!("\n{machine}: {}", tasks.into_iter().map(show).collect::<Vec<_>>().join(", "));
    }
    Ok(answer)
}

fn task(text: &str) -> Outcome<(&str, i64)> {
    let (machine, duration) =
        text.split_once(':').ok_or(format!("the task '{text}' is not MACHINE:DURATION"))?;
    Ok((machine.trim(), number(duration, "a duration", 1..=1_000_000)?))
}
