//! Camellia (RFC 3713).

mod algebra;
mod counter;
mod lane;
mod portable;
mod schedule;
mod single;
mod sliced;
mod tables;
#[cfg(test)]
mod tests;

use super::engine::{Chain, Data, Engine};
use super::slicing::{batch_len, padded};
use super::{known_answer, layered};
use crate::arch::{Backend, Cpu, Lazy, SelfTest};
use crate::error::Error;
use core::fmt;
use counter::Counter;
use schedule::Key;
use single::{Expand, Few, Keys, One, Serial};
use sliced::Batches;
use tables::Tables;

const BLOCK: usize = 16;
/// The longest batch, and the longest input of the few-block kernel, on any back end.
const WIDEST_BATCH: usize = 1024;
const WIDEST_FEW: usize = 128;

const SELF_TEST_KEY: &[u8] = b"Camellia's own first-use test...";
const SELF_TEST_ANSWER: u64 = 0x1b6a_a586_9096_a3de;
static SELF_TEST: SelfTest = SelfTest::new(
    |cpu| Camellia::on(cpu, SELF_TEST_KEY).map_or(0, |cipher| known_answer::exercise(&cipher)),
    SELF_TEST_ANSWER,
);

/// The Camellia block cipher, with a 128-, 192- or 256-bit key.
///
/// ```
/// use sazanka::hazmat::{BlockCipher, Camellia};
///
/// // The first example of RFC 3713.
/// let key = 0x0123456789abcdef_fedcba9876543210_u128.to_be_bytes();
/// let mut block = key;
/// Camellia::new(&key)?.encrypt_blocks(&mut block)?;
/// assert_eq!(u128::from_be_bytes(block), 0x6767313854966973_0857065648eabe43);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Camellia {
    cpu: Cpu,
    keys: Keys,
    tables: Lazy<Tables>,
}

impl Camellia {
    /// The key lengths, in bytes.
    pub const KEY_LENS: &[usize] = &[16, 24, 32];

    /// Expands `key` for the fastest back end, or the one that `SAZANKA_BACKEND` names.
    #[inline]
    pub fn new(key: &[u8]) -> Result<Self, Error> {
        Self::on(SELF_TEST.choose(None)?, key)
    }

    /// Expands `key` for `backend`.
    #[inline]
    pub fn with_backend(key: &[u8], backend: Backend) -> Result<Self, Error> {
        Self::on(SELF_TEST.choose(Some(backend))?, key)
    }

    #[inline]
    fn on(cpu: Cpu, key: &[u8]) -> Result<Self, Error> {
        // Expanded apart from the room for the tables, so that the compiler need not copy that.
        let keys = Self::expand(cpu, key)?;
        Ok(Self { cpu, keys, tables: Lazy::new() })
    }

    fn expand(cpu: Cpu, key: &[u8]) -> Result<Keys, Error> {
        let Some(key) = Key::new(key) else {
            let (given, valid) = (key.len(), Self::KEY_LENS);
            return Err(Error::KeyLength { cipher: "camellia", given, valid });
        };
        let mut keys = Keys::EMPTY;
        cpu.run(Expand(&mut keys, &key));
        Ok(keys)
    }

    /// The few-block kernel's input length.
    fn few_len(&self) -> usize {
        2 * BLOCK * self.cpu.lanes()
    }

    /// The bulk kernel's tables, and how many of `len` bytes it should take. A padded batch costs
    /// about as much as two runs of the few-block kernel.
    fn bulk(&self, len: usize) -> Option<(&Tables, usize)> {
        let tail = len & (batch_len(self.cpu) - 1);
        let bulk = if tail < 2 * self.few_len() { len - tail } else { len };
        if bulk == 0 || self.cpu.backend() == Backend::Portable {
            return None;
        }
        let build = if self.cpu.has_gfni() { Tables::new::<true> } else { Tables::new::<false> };
        Some((self.tables.get(|| build(&self.keys.natural))?, bulk))
    }

    /// Runs `kernel` on the whole batches of `data`, and then on its tail padded to one. The kernel
    /// also gets the number of blocks before its part.
    fn in_batches(&self, data: Data<'_>, kernel: impl Fn(usize, Data<'_>)) {
        let batch = batch_len(self.cpu);
        let whole = data.len() & !(batch - 1);
        let (head, tail) = data.split_at(whole);
        if !head.is_empty() {
            kernel(0, head);
        }
        if !tail.is_empty() {
            padded::<WIDEST_BATCH>(tail, batch, |tail| kernel(whole / BLOCK, tail));
        }
    }

    fn crypt<const DECRYPT: bool>(&self, mut data: Data<'_>) {
        if self.cpu.backend() == Backend::Portable {
            return portable::crypt::<DECRYPT>(&self.keys.natural, data);
        }
        if let Some((tables, len)) = self.bulk(data.len()) {
            let (bulk, rest) = data.split_at(len);
            self.in_batches(bulk, |_, part| self.cpu.run(Batches::<DECRYPT>(tables, part)));
            data = rest;
        }
        let few = |part: Data<'_>| self.cpu.run(Few::<DECRYPT>(&self.keys, part));
        while !data.is_empty() {
            let len = data.len().min(self.few_len());
            let (part, rest) = data.split_at(len);
            if len == BLOCK {
                self.cpu.run(One::<DECRYPT>(&self.keys, part));
            } else if len == self.few_len() {
                few(part);
            } else {
                padded::<WIDEST_FEW>(part, self.few_len(), few);
            }
            data = rest;
        }
    }
}

/// `counter` with `blocks` added to its last 32 bits.
fn advanced(counter: &[u8; BLOCK], blocks: usize) -> [u8; BLOCK] {
    let counter = u128::from_be_bytes(*counter);
    (counter >> 32 << 32 | u128::from((counter as u32).wrapping_add(blocks as u32))).to_be_bytes()
}

impl Engine for Camellia {
    fn block_len(&self) -> usize {
        BLOCK
    }

    fn cpu(&self) -> Cpu {
        self.cpu
    }

    fn encrypt(&self, data: Data<'_>) {
        self.crypt::<false>(data);
    }

    fn decrypt(&self, data: Data<'_>) {
        self.crypt::<true>(data);
    }

    fn xor_counter_stream(&self, counter: &[u8], mut data: Data<'_>) {
        let Some(counter) = counter.first_chunk() else { return };
        let mut done = 0;
        while let Some((tables, len)) = self.bulk(data.len().min(counter::MOST_BLOCKS * BLOCK)) {
            let (bulk, rest) = data.split_at(len);
            self.in_batches(bulk, |before, data| {
                self.cpu.run(Counter { tables, first: &advanced(counter, done + before), data });
            });
            (data, done) = (rest, done + len / BLOCK);
        }
        if !data.is_empty() {
            layered::xor_counter_stream(self, &advanced(counter, done), data);
        }
    }

    fn chain(&self, state: &mut [u8], chain: Chain<'_>) {
        let Some(state) = state.first_chunk_mut() else { return };
        if let Some(chain) = self.cpu.run(Serial { keys: &self.keys, state, chain }) {
            layered::chain(self, state, chain);
        }
    }
}

impl fmt::Debug for Camellia {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Camellia").finish_non_exhaustive()
    }
}
