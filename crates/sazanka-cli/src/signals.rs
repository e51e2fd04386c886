//! Signals end the process at once, except while there is something to tidy first.
//!
//! A held signal only sets a flag. Reads and writes then fail, the failure unwinds through the
//! destructors, and `main` dies of the signal as it would have. No thread is needed.

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// The number of the signal that arrived while it was held, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// For each signal that has a handler, whether it kills at once.
static FATAL: Mutex<Vec<(c_int, Arc<AtomicBool>)>> = Mutex::new(Vec::new());

/// Holds signals back until it is dropped.
pub(crate) struct Held(Vec<Arc<AtomicBool>>);

impl Held {
    /// Holds Ctrl-C.
    pub(crate) fn interrupt() -> Self {
        Self::new(&[signal::SIGINT])
    }

    /// Holds the signals that ask a process to end.
    pub(crate) fn termination() -> Self {
        // A handler would undo `nohup`, which is known by its leaving no terminal on stderr.
        #[cfg(unix)]
        if io::IsTerminal::is_terminal(&io::stderr()) {
            return Self::new(&[signal::SIGINT, signal::SIGTERM, signal::SIGHUP]);
        }
        Self::new(&[signal::SIGINT, signal::SIGTERM])
    }

    fn new(signals: &[c_int]) -> Self {
        let mut handled = FATAL.lock().unwrap_or_else(PoisonError::into_inner);
        for &signal in signals {
            if handled.iter().all(|(known, _)| *known != signal) {
                let fatal = Arc::new(AtomicBool::new(true));
                // If either fails, the signal just kills at once.
                let _ = flag::register_conditional_default(signal, fatal.clone())
                    .and_then(|_| flag::register_usize(signal, CAUGHT.clone(), signal as usize));
                handled.push((signal, fatal));
            }
        }
        // A signal that is held already stays with its first holder.
        let newly_held = handled
            .iter()
            .filter(|(signal, fatal)| signals.contains(signal) && fatal.swap(false, SeqCst));
        Self(newly_held.map(|(_, fatal)| fatal.clone()).collect())
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.iter().for_each(|fatal| fatal.store(true, SeqCst));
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
