//! The threads of a pipeline.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::{Feed, Report, Sink};
use crate::command::signals::{self, lock};
use crate::command::status::Fatal;

const MAX_BATCH: usize = 1024;
/// Long enough to hide the cost of a batch, short enough to keep the threads level.
const BATCH_TIME: Duration = Duration::from_millis(40);
/// Items that take longer gain nothing from company.
const SLOW_ITEM: Duration = Duration::from_micros(500);

pub(super) struct Crew<F, H> {
    feed: Arc<Mutex<F>>,
    pub(super) sink: Sink,
    hire: H,
    /// How many further threads may be started.
    vacancies: AtomicUsize,
    batches: AtomicU64,
    /// How many batches are being worked on.
    pub(super) busy: AtomicUsize,
}

impl<F, H, W> Crew<F, H>
where
    F: Feed,
    H: Fn() -> Result<W, Fatal> + Send + Sync + 'static,
    W: FnMut(&F::Batch, &mut Report<'_>),
{
    pub(super) fn new(feed: Arc<Mutex<F>>, sink: Sink, threads: usize, hire: H) -> Self {
        Self { feed, sink, hire, vacancies: (threads - 1).into(), batches: 0.into(), busy: 0.into() }
    }

    /// Starts a worker, which holds `alive` until it ends, and sends its failure through it.
    pub(super) fn spawn(self: &Arc<Self>, alive: Sender<Fatal>) -> io::Result<()> {
        let crew = Arc::clone(self);
        let work = move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| crew.work(&alive)));
            if let Err(fatal) = result.unwrap_or_else(|_| Err("an internal error stopped the run".into())) {
                let _ = alive.send(fatal);
            }
        };
        thread::Builder::new().spawn(work).map(drop)
    }

    fn work(self: &Arc<Self>, alive: &Sender<Fatal>) -> Result<(), Fatal> {
        let mut batch = F::Batch::default();
        let mut report = Report::new(&self.sink);
        let mut wanted = 1;
        let Some(mut count) = self.take(&mut batch, wanted, &mut report) else { return Ok(()) };
        // Each worker that finds work starts the next, so a small input starts few. If the
        // system has no more threads, those that run will do.
        if self.vacancies.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1)).is_ok()
        {
            let _ = self.spawn(alive.clone());
        }
        let mut work = (self.hire)()?;
        loop {
            let start = Instant::now();
            work(&batch, &mut report);
            wanted = next_size(wanted, start.elapsed() / count as u32);
            report.finish();
            self.busy.fetch_sub(1, Ordering::SeqCst);
            match self.take(&mut batch, wanted, &mut report) {
                Some(taken) => count = taken,
                None => return Ok(()),
            }
        }
    }

    fn take(&self, batch: &mut F::Batch, wanted: usize, report: &mut Report<'_>) -> Option<usize> {
        let mut feed = lock(&self.feed);
        if signals::cancel().is_cancelled() {
            return None;
        }
        let count = Some(feed.fill(batch, wanted)).filter(|&count| count > 0)?;
        self.busy.fetch_add(1, Ordering::SeqCst);
        report.start(self.batches.fetch_add(1, Ordering::SeqCst), feed.position());
        Some(count)
    }
}

fn next_size(last: usize, per_item: Duration) -> usize {
    if per_item > SLOW_ITEM {
        return 1;
    }
    let fitting = BATCH_TIME.as_nanos() / per_item.as_nanos().max(1);
    (fitting as usize).min(16 * last).min(MAX_BATCH)
}
