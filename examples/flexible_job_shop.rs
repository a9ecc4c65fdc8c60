//! A flexible job shop: each step of a job runs on one of several machines, each at its own speed,
//! and the last job should end as early as it can.
//!
//! It reads Brandimarte's format, as the benchmarks of Hurink and others have it. The first line is
//! the numbers of jobs and machines. Each further line is a job: its number of steps, and for each
//! its number of machines and then each machine, from 1, with its time.
//! `cargo run --release --example flexible_job_shop -- Mk01.fjs gantt.svg 10`

use arcwise::constraints::{Alternative, Disjunctive, Interval};
use arcwise::{Model, Solution};
use arcwise_examples::{Job, Outcome, colour, number};

/// The arguments to use when none are given: a shop, then perhaps a picture and the seconds to take.
pub const DEFAULT: &[&str] = &[concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/shop.fjs")];

/// Each machine that can do it, with the time that it takes there.
type Step = Vec<(usize, i64)>;

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let job = Job::new(args)?;
    let (machine_count, jobs) = read(&job.text)?;
    let horizon = jobs.iter().flatten().filter_map(|step| step.iter().map(|mode| mode.1).max()).sum();

    let mut model = Model::new();
    let (makespan, mut machines) = (model.int_var(0..=horizon), vec![Vec::new(); machine_count]);
    for (job, steps) in (1..).zip(jobs) {
        let mut previous: Option<Interval> = None;
        for step in steps {
            let duration = model.int_var(Vec::from_iter(step.iter().map(|mode| mode.1)));
            let (task, mut modes) = (model.interval_var(0..=horizon, duration), Vec::new());
            for (machine, time) in step {
                let mode = model.interval(task.start(), time).optional(model.bool_var());
                machines[machine].push((job, mode));
                modes.push(mode);
            }
            model.post(Alternative::new(task, modes));
            previous.replace(task).into_iter().for_each(|previous| model.post(previous.before(task, 0)));
        }
        previous.into_iter().for_each(|last| model.post(last.end().le(makespan)));
    }
    machines.iter().for_each(|modes| model.post(Disjunctive::over(modes.iter().map(|&(_, mode)| mode))));
    model.minimize(makespan);

    let (best, verdict) = job.optimise(&model)?;
    let plan: Vec<_> = machines.iter().map(|modes| timetable(modes, &best)).collect();
    job.draw(&gantt(&plan, best[makespan]))?;
    let line = |(machine, runs): (usize, &Vec<_>)| {
        let runs = runs.iter().map(|(start, end, job)| format!("job {job} {start}-{end}"));
        format!("machine {machine}: {}", runs.collect::<Vec<_>>().join(", "))
    };
    Ok(format!("makespan {verdict}\n{}", (1..).zip(&plan).map(line).collect::<Vec<_>>().join("\n")))
}

/// The number of machines, and the jobs.
fn read(text: &str) -> Outcome<(usize, Vec<Vec<Step>>)> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    // A third number, the average choice of machines, is left unread.
    let mut head = lines.next().ok_or("the file is empty")?.1.split_whitespace();
    let mut count = |what| number(head.next().unwrap_or(""), what, 1..=10_000);
    let (job_count, machine_count) = (count("the number of jobs")?, count("the number of machines")?);
    let job = |(place, line): (usize, &str)| {
        let mut words = line.split_whitespace();
        let mut next =
            |what, range| number(words.next().unwrap_or(""), &format!("line {place}: {what}"), range);
        let mut steps = vec![Step::new(); next("the number of steps", 1..=10_000)? as usize];
        for step in &mut steps {
            for _ in 0..next("the number of machines", 1..=machine_count)? {
                step.push((
                    next("a machine", 1..=machine_count)? as usize - 1,
                    next("a time", 0..=1_000_000_000)?,
                ));
            }
        }
        words
            .next()
            .map_or(Ok(steps), |word| Err(format!("line {place}: '{word}' follows the last step").into()))
    };
    let jobs = lines.map(job).collect::<Outcome<Vec<_>>>()?;
    if jobs.len() as i64 != job_count {
        return Err(format!("the first line promises {job_count} jobs, but there are {}", jobs.len()).into());
    }
    Ok((machine_count as usize, jobs))
}

/// The start, the end and the job of all that one machine does.
fn timetable(modes: &[(usize, Interval)], best: &Solution) -> Vec<(i64, i64, usize)> {
    let chosen = modes.iter().filter(|(_, mode)| mode.presence().is_none_or(|atom| best[atom]));
    let mut runs: Vec<_> = chosen.map(|&(job, mode)| (best[mode.start()], best[mode.end()], job)).collect();
    runs.sort_unstable();
    runs
}

fn gantt(plan: &[Vec<(i64, i64, usize)>], makespan: i64) -> (usize, String) {
    let (x, bottom) = (|time: i64| 50.0 + 720.0 * time as f64 / makespan.max(1) as f64, 30 * plan.len() + 28);
    let mut shapes =
        format!(r#"<text x="50" y="{bottom}">0</text><text x="770" y="{bottom}">{makespan}</text>"#);
    for (row, runs) in plan.iter().enumerate() {
        let (top, baseline) = (30 * row + 10, 30 * row + 27);
        shapes += &format!(r#"<text x="25" y="{baseline}">M{}</text>"#, row + 1);
        for &(start, end, job) in runs {
            let (left, width, fill) = (x(start), x(end) - x(start), colour(job, 75));
            shapes += &format!(
                r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="24" fill="{fill}" stroke="white"/>"#
            );
            if width > 14.0 {
                shapes += &format!(r#"<text x="{:.1}" y="{baseline}">{job}</text>"#, left + width / 2.0);
            }
        }
    }
    (bottom + 10, shapes)
}
