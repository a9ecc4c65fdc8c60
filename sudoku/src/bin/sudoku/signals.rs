//! Ctrl-C and termination, which stop the searches but let finished results be saved.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use arcwise::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let cancelled = Arc::new(AtomicBool::new(false));
    // Where a handler cannot be set, the signal ends the program as it would any other.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
        let _ = flag::register(signal, Arc::clone(&cancelled));
    }
    // With a handler, passing a limit on file size is an error that can be reported.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    cancelled.into()
});

/// The token that stops all work. From its first use, signals set it and do not end the program.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Whether a signal has asked the program to end.
pub fn interrupted() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

/// Ends by the signal that was received, so that a shell's loop ends too.
pub fn end_if_interrupted() {
    if interrupted() {
        let _ = low_level::emulate_default_handler(RECEIVED.load(Ordering::SeqCst) as i32);
    }
}
