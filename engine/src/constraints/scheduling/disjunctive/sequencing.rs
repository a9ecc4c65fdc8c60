//! The rules on sets of tasks for one machine, after Vilím (2004).
//!
//! Each is written for one direction of time, and also runs on the mirror image. A task that may
//! yet be absent joins no set, and is ruled out where it would be pushed out of its window.

use std::sync::Arc;

use crate::constraints::scheduling::task::{Standing, Task, Window};
use crate::constraints::scheduling::theta::ThetaTree;
use crate::constraints::toolkit::Snapshot;
use crate::{Conflict, DeadEnd, Domains, Priority, Propagator, Setup, Status};

/// A task as one direction of time shows it.
#[derive(Clone, Copy)]
struct Job {
    window: Window,
    place: u32,
    standing: Standing,
}

impl Job {
    #[inline]
    fn mirrored(self) -> Self {
        Self { window: self.window.mirrored(), ..self }
    }

    #[inline]
    fn is_present(&self) -> bool {
        self.standing == Standing::Present
    }
}

/// A job's new bounds, and the job whose last end edge finding used.
#[derive(Clone, Copy)]
struct Finding {
    first_start: i64,
    last_end: i64,
    witness: u32,
}

#[derive(Clone, Default)]
pub(super) struct Sequencing {
    tasks: Arc<[Task]>,
    is_mirrored: bool,
    /// Every task, in the order of the last run, which is nearly sorted.
    all: Vec<Job>,
    /// Those that take time and may meet another, by their first start.
    jobs: Vec<Job>,
    /// The positions in `jobs`, each after the key that they are sorted by.
    by_last_end: Vec<(i64, u32)>,
    by_last_start: Vec<(i64, u32)>,
    by_first_end: Vec<(i64, u32)>,
    findings: Vec<Finding>,
    tree: ThetaTree,
}

impl Sequencing {
    /// Longer tasks count as this long, so that no sum overflows.
    pub fn longest(count: usize) -> i64 {
        (1 << 60) / count.max(1) as i64
    }

    pub fn new(tasks: Vec<Task>) -> Self {
        let job = |place| Job { window: Window::default(), place, standing: Standing::Absent };
        Self { all: (0..tasks.len() as u32).map(job).collect(), tasks: tasks.into(), ..Self::default() }
    }

    /// The job's task, with its start in the current direction of time.
    #[inline]
    fn task(&self, job: &Job) -> Task {
        let task = self.tasks[job.place as usize];
        if self.is_mirrored { Task { start: -task.start - job.window.length, ..task } } else { task }
    }

    fn load(&mut self, snapshot: &impl Snapshot) {
        let longest = Self::longest(self.all.len());
        for job in &mut self.all {
            let task = &self.tasks[job.place as usize];
            (job.window, job.standing) = (task.window(snapshot), task.standing(snapshot));
            job.window.length = job.window.length.min(longest);
        }
        self.all.sort_by_key(|job| (job.window.first_start, job.place));
    }

    /// False if it left out undecided jobs that have room after all the present ones, which no rule
    /// could rule out yet.
    fn select_jobs(&mut self) -> bool {
        self.jobs.clear();
        let present = self.all.iter().filter(|job| job.is_present());
        let all_done = present.fold(i64::MIN, |end, job| end.max(job.window.first_start) + job.window.length);
        let is_roomy = |job: &Job| job.standing == Standing::Undecided && job.window.last_start >= all_done;
        let solid = self
            .all
            .iter()
            .filter(|job| job.window.length > 0 && job.standing != Standing::Absent && !is_roomy(job));
        let (mut solid, mut busy_until) = (solid.peekable(), i64::MIN);
        while let Some(&job) = solid.next() {
            let Job { window, .. } = job;
            if window.first_start < busy_until
                || solid.peek().is_some_and(|next| next.window.first_start < window.last_end())
            {
                self.jobs.push(job);
            }
            busy_until = busy_until.max(window.last_end());
        }
        !self.all.iter().any(is_roomy)
    }

    fn clear_tree(&mut self) {
        self.tree.clear(self.jobs.len(), self.jobs[0].window.first_start);
    }

    /// Applies every rule in one direction. True if a bound moved.
    fn narrow(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        sort_by(&mut self.by_last_end, &self.jobs, |job| Some(job.window.last_end()));
        sort_by(&mut self.by_last_start, &self.jobs, |job| job.is_present().then_some(job.window.last_start));
        sort_by(&mut self.by_first_end, &self.jobs, |job| Some(job.window.first_end()));
        self.findings.clear();
        self.findings.extend(self.jobs.iter().map(|&Job { window, place, .. }| Finding {
            first_start: window.first_start,
            last_end: window.last_end(),
            witness: place,
        }));
        let side = u64::from(self.is_mirrored);
        let note = |place: u32, witness: u32| u64::from(witness) << 32 | u64::from(place) << 1 | side;
        if let Err(place) = self.find_edges() {
            domains.note(note(place, place));
            return Err(Conflict);
        }
        self.detect_precedences();
        self.find_not_last();
        // The ends move last, so that an explanation sees the witness's end as it was.
        let mut changed = false;
        for (job, finding) in self.jobs.iter().zip(&self.findings) {
            if finding.first_start > job.window.first_start {
                domains.note(note(job.place, finding.witness));
                if job.is_present() {
                    changed |= domains.set_min(self.task(job).start, finding.first_start)?;
                } else if finding.first_start > job.window.last_start {
                    changed |= self.task(job).rule_out(domains)?;
                }
            }
        }
        for (job, finding) in self.jobs.iter().zip(&self.findings) {
            if finding.last_end < job.window.last_end() {
                domains.note(note(job.place, job.place));
                changed |= domains.set_max(self.task(job).start, finding.last_end - job.window.length)?;
            }
        }
        Ok(changed)
    }

    /// A job that does not fit in with those due by some time comes after them all.
    /// The error has a job by whose last end too much is due.
    fn find_edges(&mut self) -> Result<(), u32> {
        self.clear_tree();
        self.tree
            .fill(self.jobs.iter().map(|job| (job.window.first_start, job.window.length, job.is_present())));
        for &(deadline, leaf) in self.by_last_end[1..].iter().rev() {
            let witness = self.jobs[leaf as usize].place;
            if self.tree.end() > deadline {
                return Err(witness);
            }
            while let Some(late) = self.tree.take_late(deadline) {
                let (job, finding) = (&self.jobs[late], &mut self.findings[late]);
                let is_due = !job.is_present() && job.window.last_end() <= deadline;
                let first_start = if is_due { i64::MAX } else { self.tree.end() };
                if first_start > finding.first_start {
                    (finding.first_start, finding.witness) = (first_start, witness);
                }
            }
            if self.jobs[leaf as usize].is_present() {
                self.tree.make_optional(leaf as usize);
            }
        }
        Ok(())
    }

    /// A job comes after all those that must start before it can end.
    fn detect_precedences(&mut self) {
        self.clear_tree();
        let mut waiting = self.by_last_start.iter().peekable();
        for &(end, leaf) in &self.by_first_end {
            while let Some(&(_, other)) = waiting.next_if(|&&(start, _)| start < end) {
                let window = self.jobs[other as usize].window;
                self.tree.insert(other as usize, window.first_start, window.length);
            }
            let finding = &mut self.findings[leaf as usize];
            if self.tree.end() > finding.first_start {
                finding.first_start = finding.first_start.max(self.tree.end_without(leaf as usize));
            }
        }
    }

    /// A job that cannot come after all of some others ends before one of them starts.
    fn find_not_last(&mut self) {
        self.clear_tree();
        let mut count = 0;
        for &(end, leaf) in
            self.by_last_end.iter().filter(|&&(_, leaf)| self.jobs[leaf as usize].is_present())
        {
            while let Some(&(_, other)) = self.by_last_start.get(count).filter(|&&(start, _)| start < end) {
                let window = self.jobs[other as usize].window;
                self.tree.insert(other as usize, window.first_start, window.length);
                count += 1;
            }
            let last_start = self.jobs[leaf as usize].window.last_start;
            if self.tree.end() > last_start
                && self.tree.end_without(leaf as usize) > last_start
                && let Some(&(start, _)) =
                    self.by_last_start[..count].iter().rfind(|&&(_, other)| other != leaf)
            {
                self.findings[leaf as usize].last_end = start;
            }
        }
    }

    /// The fewest of the `eligible` jobs, taken by latest first start, that cannot all end by
    /// `deadline`; and the earliest start from which that holds.
    fn crowd(
        &self,
        deadline: i64,
        eligible: impl Fn(&Job) -> bool + Copy,
    ) -> Option<(impl Iterator<Item = &Job>, i64)> {
        let candidates = move || self.jobs.iter().rev().filter(move |job| eligible(job));
        let mut work = 0;
        let last = candidates().position(|job| {
            work += job.window.length;
            job.window.first_start + work > deadline
        })?;
        Some((candidates().take(last + 1), deadline + 1 - work))
    }

    /// Blames jobs that start by `time`, which `job` ends after, and that keep it from starting.
    fn blame_predecessors(&self, dead_end: &mut DeadEnd<'_>, job: Job, time: i64) -> Option<()> {
        let precedes = |other: &Job| other.place != job.place && other.window.last_start <= time;
        let (others, first_start) = self.crowd(job.window.last_start, precedes)?;
        others.for_each(|other| {
            self.task(other).blame(dead_end, Window { first_start, last_start: time, ..other.window })
        });
        dead_end.blame(self.task(&job).start.at_most(job.window.last_start));
        Some(())
    }

    fn blame_rule(&self, dead_end: &mut DeadEnd<'_>, place: u32, witness: u32) -> Option<()> {
        let find = |place: u32| {
            let job = *self.all.iter().find(|job| job.place == place)?;
            Some(if self.is_mirrored { job.mirrored() } else { job })
        };
        let job = find(place)?;
        if job.is_present() && self.blame_predecessors(dead_end, job, job.window.first_end() - 1).is_some() {
            self.task(&job).blame(dead_end, job.window);
            return Some(());
        }
        let deadline = find(witness)?.window.last_end();
        let (crowd, first_start) =
            self.crowd(deadline, |other| other.place == place || other.window.last_end() <= deadline)?;
        let mut overloaded = true;
        for other in crowd {
            let due = other.window.last_end() <= deadline;
            let last_start = if due { deadline - other.window.length } else { other.window.last_start };
            self.task(other).blame(dead_end, Window { first_start, last_start, ..other.window });
            overloaded &= due;
        }
        if overloaded { Some(()) } else { self.blame_predecessors(dead_end, job, deadline) }
    }
}

#[inline]
fn sort_by(order: &mut Vec<(i64, u32)>, jobs: &[Job], key: impl Fn(&Job) -> Option<i64>) {
    order.clear();
    order.extend(jobs.iter().zip(0..).filter_map(|(job, leaf)| Some((key(job)?, leaf))));
    order.sort_unstable_by_key(|&(key, _)| key);
}

impl Propagator for Sequencing {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Disjunctive");
        setup.priority(Priority::QUADRATIC);
        self.tasks.iter().for_each(|task| task.watch(setup));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        self.is_mirrored = false;
        self.load(domains);
        if self.select_jobs() && self.jobs.is_empty() {
            let is_settled = |job: &Job| domains.max(self.task(job).duration) <= job.window.length;
            return Ok(if self.all.iter().all(is_settled) { Status::Entailed } else { Status::Fixpoint });
        } else if !self.jobs.iter().any(Job::is_present) {
            return Ok(Status::Fixpoint);
        }
        if !self.narrow(domains)? {
            self.is_mirrored = true;
            let count = self.jobs.len();
            for &(_, leaf) in self.by_last_end.iter().rev() {
                self.jobs.push(self.jobs[leaf as usize].mirrored());
            }
            self.jobs.drain(..count);
            self.narrow(domains)?;
        }
        Ok(Status::Unfinished)
    }

    /// The note has a job that can be neither last among some others nor before one of them.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        let note = dead_end.note();
        self.load(dead_end);
        self.jobs.clear();
        self.jobs.extend(self.all.iter().filter(|job| job.window.length > 0 && job.is_present()));
        self.is_mirrored = note & 1 == 1;
        if self.is_mirrored {
            self.jobs.iter_mut().for_each(|job| *job = job.mirrored());
            self.jobs.sort_unstable_by_key(|job| (job.window.first_start, job.place));
        }
        if self.blame_rule(dead_end, note as u32 >> 1, (note >> 32) as u32).is_none() {
            dead_end.blame_all();
        }
    }
}
