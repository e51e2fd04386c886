//! PANAMA as a hash.

use super::kernels::{PullBlank, Push, Xor};
use super::state::{BLOCK, State};
use super::{BLANK_PULLS, ByteOrder, SELF_TEST};
use crate::arch::{Backend, Cpu, wipe};
use crate::error::Error;
use core::fmt;

/// The PANAMA hash, with a 32-byte digest. **It is broken**: a collision takes about 2^6 steps.
/// Use it only to match old data.
///
/// ```
/// use sazanka::{hazmat::ByteOrder, weak::PanamaHash};
///
/// let mut hash = PanamaHash::new(ByteOrder::Little)?;
/// hash.update(b"The quick brown fox ");
/// hash.update(b"jumps over the lazy dog");
/// assert_eq!(hash.finalize()[..4], [0x5f, 0x5c, 0xa3, 0x55]);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct PanamaHash {
    state: State,
    /// The first `filled` bytes wait for the rest of their block.
    block: [u8; BLOCK],
    filled: usize,
    order: ByteOrder,
    cpu: Cpu,
}

impl PanamaHash {
    /// Starts a hash. This fails only if `SAZANKA_BACKEND` names a back end that cannot be used.
    pub fn new(order: ByteOrder) -> Result<Self, Error> {
        Self::on(order, None)
    }

    /// Like [`Self::new`], on a named back end.
    pub fn with_backend(order: ByteOrder, backend: Backend) -> Result<Self, Error> {
        Self::on(order, Some(backend))
    }

    pub(crate) fn on(order: ByteOrder, backend: Option<Backend>) -> Result<Self, Error> {
        Ok(Self::start(SELF_TEST.choose(backend)?, order))
    }

    fn start(cpu: Cpu, order: ByteOrder) -> Self {
        Self { state: State::RESET, block: [0; _], filled: 0, order, cpu }
    }

    /// The back end in use.
    pub fn backend(&self) -> Backend {
        self.cpu.backend()
    }

    /// Hashes the next bytes of the message.
    pub fn update(&mut self, mut data: &[u8]) {
        if self.filled != 0 {
            let head;
            (head, data) = data.split_at(data.len().min(BLOCK - self.filled));
            self.block[self.filled..][..head.len()].copy_from_slice(head);
            self.filled += head.len();
            if self.filled < BLOCK {
                return;
            }
            self.push_block();
        }
        let (blocks, tail) = data.as_chunks();
        self.cpu.run(Push { state: &mut self.state, order: self.order, blocks });
        self.block[..tail.len()].copy_from_slice(tail);
        self.filled = tail.len();
    }

    /// The digest of the message.
    pub fn finalize(mut self) -> [u8; 32] {
        self.block[self.filled..].fill(0);
        self.block[self.filled] = 1;
        self.push_block();
        self.cpu.run(PullBlank { state: &mut self.state, steps: BLANK_PULLS });
        let mut digest = [0; BLOCK];
        let data = digest.as_mut_slice().into();
        self.cpu.run(Xor { state: &mut self.state, order: self.order, data });
        digest
    }

    /// Forgets the message so far.
    pub fn reset(&mut self) {
        *self = Self::start(self.cpu, self.order);
    }

    fn push_block(&mut self) {
        let blocks = core::slice::from_ref(&self.block);
        self.cpu.run(Push { state: &mut self.state, order: self.order, blocks });
    }
}

impl Drop for PanamaHash {
    fn drop(&mut self) {
        wipe(&mut self.block);
    }
}

impl fmt::Debug for PanamaHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PanamaHash").field("order", &self.order).finish_non_exhaustive()
    }
}
