//! Signals end the process at once, except while there is a temporary name to remove first.
//!
//! A held signal only sets a flag. Reads and writes then fail, the failure unwinds through the
//! destructors, and `main` dies of the signal as it would have. No thread is needed.

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

/// The number of the signal that arrived while it was held, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether the signals kill at once. The first use installs their handlers.
static FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let fatal = Arc::new(AtomicBool::new(true));
    let handle = |signal: c_int| {
        // If this fails, the signal just kills at once.
        let _ = flag::register_conditional_default(signal, fatal.clone())
            .and_then(|_| flag::register_usize(signal, CAUGHT.clone(), signal as usize));
    };
    handle(signal::SIGINT);
    handle(signal::SIGTERM);
    // A handler would undo `nohup`, which is known by its leaving no terminal on standard error.
    #[cfg(unix)]
    if io::IsTerminal::is_terminal(&io::stderr()) {
        handle(signal::SIGHUP);
    }
    fatal
});

/// Holds back the signals that ask a process to end, until it is dropped.
pub(crate) struct Held {
    was_fatal: bool,
}

impl Held {
    pub(crate) fn new() -> Self {
        Self { was_fatal: FATAL.swap(false, SeqCst) }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        FATAL.fetch_or(self.was_fatal, SeqCst);
    }
}

/// Fails if a held signal has arrived.
pub(crate) fn check() -> io::Result<()> {
    match CAUGHT.load(SeqCst) {
        0 => Ok(()),
        _ => Err(io::Error::other("stopped by a signal")),
    }
}

/// Dies of the held signal, if one arrived.
pub(crate) fn obey_held() {
    if let signal @ 1.. = CAUGHT.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
}

/// Makes a write past `ulimit -f` fail with an error, where it would kill without a word.
pub(crate) fn report_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal::SIGXFSZ, Arc::default());
}
