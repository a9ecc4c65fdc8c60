//! Runs batches on several threads, and writes their results in order, in bounded memory.
//!
//! Each worker takes a batch from the feed, works on it, and writes the result if it is next
//! in line, or else leaves it for whoever is. The main thread only watches: it can therefore
//! draw the progress and save the results on Ctrl-C while a worker waits for input.

mod feed;
mod page;
mod progress;
mod report;
mod sink;
mod worker;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use feed::Feed;
pub use page::Tally;
pub use report::Report;
pub use sink::Ending;

use crate::command::output::Output;
use crate::command::signals::{self, TICK, lock};
use crate::command::status::Fatal;
use sink::Sink;
use worker::Crew;

/// How long a stopped run waits for its workers to hand in what they have finished.
const GRACE: Duration = Duration::from_millis(25);

/// Works through `feed`. `hire` is called on each thread for what that thread does to a batch.
pub fn run<F, W>(
    feed: Arc<Mutex<F>>,
    output: Output,
    threads: usize,
    hire: impl Fn() -> Result<W, Fatal> + Send + Sync + 'static,
) -> Result<Ending, Fatal>
where
    F: Feed,
    W: FnMut(&F::Batch, &mut Report<'_>),
{
    let cancel = signals::cancel();
    let sink = Sink::new(output, threads, || lock(&feed).extent());
    let crew = Arc::new(Crew::new(feed, sink, threads, hire));
    let (alive, all_gone) = mpsc::channel();
    crew.spawn(alive)?;
    let mut stopped_at = None;
    loop {
        match all_gone.recv_timeout(if stopped_at.is_some() { TICK / 10 } else { TICK }) {
            Ok(fatal) => {
                cancel.cancel();
                crew.sink.close();
                return Err(fatal);
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) if cancel.is_cancelled() => {
                let waited = stopped_at.get_or_insert_with(Instant::now).elapsed();
                if crew.busy.load(Ordering::SeqCst) == 0 || waited > GRACE {
                    break;
                }
            }
            Err(RecvTimeoutError::Timeout) => crew.sink.progress.draw(),
        }
    }
    crew.sink.close().ok_or_else(|| "stopped while the output was blocked".into())
}
