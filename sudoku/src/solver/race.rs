//! Two searches of one big grid, since the time to its first solution is largely luck.
//!
//! They advance in rounds of counted work, so the winner does not depend on the number of threads.

use std::thread;

use arcwise::{Progress, Solver, Statistics, Stopped, Task};

/// The work of a round, about a tenth of a second.
const ROUND: u64 = 5_000_000;

/// The solutions of whichever search gets to its first one, or to its end, sooner.
pub(super) struct Race {
    winner: Task,
    /// What ended the race, until it is taken.
    news: Option<Result<Progress, Stopped>>,
    lost: Statistics,
}

impl Race {
    /// The second joins in only if the first does not win the first round alone.
    pub fn run([first, second]: [&Solver; 2], threads: usize) -> Self {
        let is_paused = |news: &Result<Progress, Stopped>| matches!(news, Ok(Progress::Paused));
        let mut task = first.clone().into_solutions();
        let mut news = task.run(ROUND);
        if !is_paused(&news) {
            return Self { winner: task, news: Some(news), lost: Statistics::default() };
        }
        let mut rival = second.clone().into_solutions();
        while is_paused(&news) {
            let (first, second) = round(&mut task, &mut rival, threads);
            news = first;
            if is_paused(&news) && !is_paused(&second) {
                std::mem::swap(&mut task, &mut rival);
                news = second;
            }
        }
        Self { winner: task, news: Some(news), lost: rival.statistics() }
    }

    /// The effort of both searches.
    pub fn statistics(&self) -> [Statistics; 2] {
        [self.winner.statistics(), self.lost]
    }
}

impl Iterator for Race {
    type Item = Result<arcwise::Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.news.take().unwrap_or_else(|| self.winner.run(u64::MAX)) {
                Ok(Progress::Finished) => return None,
                Ok(Progress::Found(solution)) => return Some(Ok(solution)),
                Ok(_) => {}
                Err(stopped) => return Some(Err(stopped)),
            }
        }
    }
}

fn round(
    task: &mut Task,
    rival: &mut Task,
    threads: usize,
) -> (Result<Progress, Stopped>, Result<Progress, Stopped>) {
    let (first, second) = thread::scope(|scope| {
        let helper = (threads > 1).then(|| thread::Builder::new().spawn_scoped(scope, || rival.run(ROUND)));
        let first = task.run(ROUND);
        let joined = helper.and_then(Result::ok).map(|helper| helper.join());
        (first, joined.map(|second| second.unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    });
    (first, second.unwrap_or_else(|| rival.run(ROUND)))
}
