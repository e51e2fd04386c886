//! Shares one long call among threads.

use super::io::Io;

/// A mode whose state further on in a message can be had without working up to there.
pub(super) trait Divisible: Sync {
    type State: Send;

    /// Does the work of one thread.
    fn run(&self, state: &mut Self::State, io: Io<'_>);

    /// The state from which to go on after `skipped`, a whole number of units of input.
    #[cfg_attr(not(feature = "threads"), allow(dead_code))]
    fn ahead(&self, state: &Self::State, skipped: &[u8]) -> Self::State;

    /// Brings `state` up to date with `later`, which came from `ahead` and has run over `len` bytes.
    #[cfg_attr(not(feature = "threads"), allow(dead_code))]
    fn join(&self, state: &mut Self::State, later: Self::State, _len: usize) {
        *state = later;
    }
}

/// Runs `job` over `io` on up to `threads` threads, this one included, cutting at multiples of `unit`.
#[inline]
#[cfg_attr(not(feature = "threads"), allow(unused_variables))]
pub(super) fn spread<J: Divisible>(
    job: &J,
    state: &mut J::State,
    io: Io<'_>,
    unit: usize,
    threads: usize,
) {
    #[cfg(feature = "threads")]
    if threads > 1 {
        return halve(job, state, io, unit, threads);
    }
    job.run(state, io);
}

#[cfg(feature = "threads")]
fn halve<J: Divisible>(job: &J, state: &mut J::State, mut io: Io<'_>, unit: usize, threads: usize) {
    /// A smaller share is done before its thread has started.
    const MIN_SHARE: usize = 128 << 10;

    // Shares are whole batches, and start where the counter kernels are fastest.
    let grain = if unit <= 32 { 256 * unit } else { unit };
    let threads = threads.min(io.len() / MIN_SHARE.max(grain));
    if threads < 2 {
        return job.run(state, io);
    }
    let here = threads / 2;
    let front = io.take(io.len() / grain / threads * here * grain);
    let mut later = job.ahead(state, front.input());
    let mut back = || halve(job, &mut later, io.reborrow(), unit, threads - here);
    let started = std::thread::scope(|scope| {
        let started = std::thread::Builder::new().spawn_scoped(scope, &mut back).is_ok();
        halve(job, state, front, unit, here);
        started
    });
    if !started {
        back();
    }
    job.join(state, later, io.len());
}
