//! ECB (NIST SP 800-38A, section 6.1).

use super::Direction;
use super::io::Io;
use super::threads::{Divisible, spread};
use crate::ciphers::engine::Engine;

/// Runs the cipher over whole blocks.
#[inline]
pub(crate) fn blocks(engine: &dyn Engine, direction: Direction, io: Io<'_>, threads: usize) {
    spread(&Job(engine, direction), &mut (), io, engine.block_len(), threads);
}

struct Job<'a>(&'a dyn Engine, Direction);

impl Divisible for Job<'_> {
    type State = ();

    fn run(&self, (): &mut (), io: Io<'_>) {
        self.1.apply(self.0, io);
    }

    fn ahead(&self, (): &(), _: &[u8]) {}
}
