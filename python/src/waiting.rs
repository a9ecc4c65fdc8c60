//! Long work that leaves the interpreter free, and that Ctrl-C stops.
//!
//! Python handles signals only on its main thread, so the work goes to another while that one waits.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use arcwise::Cancel;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// How often a thread that waits looks for a signal.
pub const TICK: Duration = Duration::from_millis(10);

/// A thread with as much stack as a main one, since users' Python code runs on it.
pub fn worker() -> thread::Builder {
    thread::Builder::new().name("arcwise".into()).stack_size(16 << 20)
}

/// Runs `work`, which must heed `cancel`. The exception of a signal's handler sets that, and is returned.
pub fn wait<T: Send>(py: Python<'_>, cancel: &Cancel, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let thread = worker().spawn_scoped(scope, move || {
                let _alive = alive;
                work()
            })?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// A time limit in seconds. One too long to matter is none.
pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds < 1e9))
        }
        Some(seconds) => Err(PyValueError::new_err(format!("a timeout is 0 seconds or more, not {seconds}"))),
        None => Ok(None),
    }
}
