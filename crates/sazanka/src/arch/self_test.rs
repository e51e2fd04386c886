//! The known answer that a back end must give before its first use.
//!
//! A CPU's word is not enough: QEMU 7.2 advertises VAES and computes the upper lane wrongly.

use super::{Backend, BackendError, Cpu};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const UNTESTED: u8 = 0;
const PASSED: u8 = 1;
const FAILED: u8 = 2;

/// One algorithm's test, with its verdict on each back end.
pub(crate) struct SelfTest {
    answer: fn(Cpu) -> u64,
    expected: u64,
    verdicts: [AtomicU8; Backend::FASTEST_FIRST.len()],
}

impl SelfTest {
    /// `answer` runs every kernel of the algorithm on public data that differs in every lane, and
    /// returns a [`Fingerprint`] of the output.
    pub(crate) const fn new(answer: fn(Cpu) -> u64, expected: u64) -> Self {
        Self { answer, expected, verdicts: [const { AtomicU8::new(UNTESTED) }; _] }
    }

    /// The back end that `wanted` or else `SAZANKA_BACKEND` names; without either, the fastest
    /// that passes.
    pub(crate) fn choose(&self, wanted: Option<Backend>) -> Result<Cpu, BackendError> {
        match wanted.map_or_else(Backend::from_environment, |backend| Ok(Some(backend)))? {
            Some(backend) => self.check(backend),
            None => Backend::FASTEST_FIRST
                .into_iter()
                .find_map(|backend| self.check(backend).ok())
                .ok_or(BackendError::Faulty(Backend::Portable)),
        }
    }

    #[inline]
    fn check(&self, backend: Backend) -> Result<Cpu, BackendError> {
        let cpu = Cpu::detect(backend).ok_or(BackendError::Unavailable(backend))?;
        // Small processors have no other back end to fall back on, and no stack for the test.
        if cfg!(target_os = "none") && backend == Backend::Portable {
            return Ok(cpu);
        }
        // Threads that race here each run the test, and store the same verdict.
        let verdict = &self.verdicts[backend as usize];
        if verdict.load(Relaxed) == UNTESTED {
            let passed = (self.answer)(cpu) == self.expected;
            verdict.store(if passed { PASSED } else { FAILED }, Relaxed);
        }
        match verdict.load(Relaxed) {
            PASSED => Ok(cpu),
            _ => Err(BackendError::Faulty(backend)),
        }
    }
}

/// A 64-bit digest of test output, in which every byte and its position count. Not cryptographic.
#[derive(Default)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }
}

/// Fills `bytes` with a fixed pattern in which no two blocks are alike.
pub(crate) fn fill_distinct(bytes: &mut [u8]) {
    let mut state = 1u32;
    for byte in bytes {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *byte = (state >> 24) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn right_only_in_portable(cpu: Cpu) -> u64 {
        u64::from(cpu.backend() == Backend::Portable)
    }

    #[test]
    fn a_wrong_answer_moves_on_to_the_next_back_end() {
        assert_eq!(Backend::from_environment(), Ok(None), "unset SAZANKA_BACKEND for this test");
        let test = SelfTest::new(right_only_in_portable, 1);
        assert_eq!(test.choose(None).map(Cpu::backend), Ok(Backend::Portable));
    }

    #[test]
    fn a_named_back_end_that_is_wrong_or_absent_is_an_error() {
        let test = SelfTest::new(right_only_in_portable, 1);
        for backend in Backend::FASTEST_FIRST {
            let expected = match Cpu::detect(backend) {
                None => Err(BackendError::Unavailable(backend)),
                Some(_) if backend == Backend::Portable => Ok(backend),
                Some(_) => Err(BackendError::Faulty(backend)),
            };
            assert_eq!(test.choose(Some(backend)).map(Cpu::backend), expected);
        }
    }
}
