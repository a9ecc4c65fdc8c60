//! Ctrl-C, termination and hang-ups, which stop the searches but let finished results be saved.
//!
//! A signal sets the token of [`cancel`]. Work that does not look at it, such as waiting for input or laying
//! out a booklet, is ended by a watching thread, unless a [`Hold`] shows that there is a file to see to.

use std::ffi::c_int;
use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{fs, thread};

use arcwise::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::command::status::say;

/// How often a thread that waits looks for a signal.
pub const TICK: Duration = Duration::from_millis(10);
/// How long a command has to end by itself.
const GRACE: Duration = Duration::from_millis(50);
/// How long the last message may wait for a full pipe.
const LAST_WORD: Duration = Duration::from_millis(200);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCEL: LazyLock<Cancel> = LazyLock::new(|| Arc::clone(&CANCELLED).into());
static HOLDS: Mutex<usize> = Mutex::new(0);
/// Whether the user has been told of the interruption.
static TOLD: Mutex<bool> = Mutex::new(false);

/// From now on, signals set the token, and end the program only once its files are in order.
pub fn watch() {
    // Where a handler cannot be set, the signal ends the program as it would any other.
    for signal in caught() {
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
        let _ = flag::register(signal, Arc::clone(&CANCELLED));
    }
    // With a handler, passing a limit on file size is an error that can be reported.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    let _ = thread::Builder::new().spawn(|| {
        while !interrupted() {
            thread::sleep(TICK);
        }
        thread::sleep(GRACE);
        loop {
            if let holds = lock(&HOLDS)
                && *holds == 0
            {
                return end_if_interrupted();
            }
            thread::sleep(TICK);
        }
    });
}

/// The signals that ask for an end, but for those that the parent has us ignore, as `nohup` and `&` do.
fn caught() -> impl Iterator<Item = c_int> {
    // Only Linux tells which they are without unsafe code. Elsewhere, hang-ups are left alone for `nohup`.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let signals = [SIGINT, SIGTERM].into_iter();
    #[cfg(unix)]
    let signals = signals.chain(ignored.map(|_| signal_hook::consts::SIGHUP));
    signals.filter(move |signal| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0)
}

/// The token that stops all work.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Whether a signal has asked the program to end.
pub fn interrupted() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

/// Says that the run was interrupted, in words that take the place of the usual one.
pub fn tell(message: impl Display) {
    let mut told = lock(&TOLD);
    say(message);
    *told = true;
}

/// Says so, and ends by the signal that was received, so that a shell's loop ends too.
pub fn end_if_interrupted() {
    if interrupted() {
        let (sender, said) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn(move || {
            let mut told = lock(&TOLD);
            if !std::mem::replace(&mut *told, true) {
                say("interrupted");
            }
            drop(sender);
        });
        let _ = said.recv_timeout(LAST_WORD);
        let _ = low_level::emulate_default_handler(RECEIVED.load(Ordering::SeqCst) as c_int);
    }
}

/// While one exists, a signal does not end the program.
pub struct Hold(());

pub fn hold() -> Hold {
    *lock(&HOLDS) += 1;
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        *lock(&HOLDS) -= 1;
    }
}

/// A thread's panic is reported where it happens, so the others need not fail on its locks.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
