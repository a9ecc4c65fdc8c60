//! Ending the run on a signal or at the time limit, whatever it is doing.
//!
//! The search is asked to stop, so that it can report its statistics. Work that does not listen,
//! such as reading a huge file or waiting on a pipe, is cut short a moment later.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use std::{io, thread};

use arcwise::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::report::{Ending, Report};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// With the poll interval, well within the 200 ms that MiniZinc leaves between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_millis(80);

/// Returns the token that tells the search to stop. A limit of 0 is none.
pub(super) fn start(milliseconds: u64, report: Report) -> io::Result<Cancel> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    let limit = if milliseconds == 0 { Duration::MAX } else { Duration::from_millis(milliseconds) };
    let (cancel, start) = (Cancel::from(flag), Instant::now());
    let token = cancel.clone();
    thread::Builder::new().spawn(move || {
        while let Some(left) = limit.checked_sub(start.elapsed()).filter(|_| !cancel.is_cancelled()) {
            thread::sleep(left.min(POLL_INTERVAL));
        }
        cancel.cancel();
        thread::sleep(GRACE);
        report.finish(Ok(Ending::Open))
    })?;
    Ok(token)
}
