//! Rijndael, with blocks and keys of 128, 160, 192, 224 or 256 bits.

mod portable;
mod shape;
#[cfg(test)]
mod tests;
mod vector;

use super::engine::{Chain, Data, Engine};
use super::known_answer::exercise;
use super::wide_trail::schedule::{Expand, MAX_LEN};
use super::wide_trail::{Job, finished};
use crate::arch::{Backend, Cpu, Kernel, Lazy, SelfTest, Simd, fill_distinct, wipe};
use crate::error::Error;
use core::fmt;
use zeroize::Zeroize;

/// Of keys and of blocks, in bytes.
const LENS: &[usize] = &[16, 20, 24, 28, 32];

static SELF_TEST: SelfTest = SelfTest::new(
    |cpu| known_answer(|block_len, key| exercise(&AnySize::expand(cpu, block_len, key))),
    KNOWN_ANSWER,
);
const KNOWN_ANSWER: u64 = 0xa859_5afa_2677_a8da;

/// Each shape of block, with each kind of key schedule.
fn known_answer(exercise: impl Fn(usize, &[u8]) -> u64) -> u64 {
    let mut key = [0; 32];
    fill_distinct(&mut key);
    [16, 24, 32].into_iter().fold(0, |sum, len| sum ^ exercise(len, &key[..len]))
}

/// Rijndael with a block of `BLOCK` bytes: 16 (which is AES), 20, 24, 28 or 32.
///
/// The key's length is independent of the block's. Key setup allocates nothing and costs about as
/// much as two blocks, so a new key for every block is reasonable.
///
/// ```
/// use sazanka::hazmat::{BlockCipher, Rijndael};
///
/// let mut block = [0; 32];
/// Rijndael::<32>::new(&[0; 32])?.encrypt_blocks(&mut block)?;
/// assert_eq!(block[..4], [0xc6, 0x22, 0x7e, 0x77]);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Rijndael<const BLOCK: usize>(AnySize);

impl<const BLOCK: usize> Rijndael<BLOCK> {
    /// The key lengths, in bytes.
    pub const KEY_LENS: &[usize] = LENS;

    /// Expands `key` for the fastest back end.
    ///
    /// # Errors
    ///
    /// If the key's length is not in [`Self::KEY_LENS`], or `SAZANKA_BACKEND` names a back end
    /// that cannot be used.
    #[inline]
    pub fn new(key: &[u8]) -> Result<Self, Error> {
        Self::on(key, None)
    }

    /// Expands `key` for `backend`.
    ///
    /// # Errors
    ///
    /// If the key's length is not in [`Self::KEY_LENS`], or the back end cannot be used.
    #[inline]
    pub fn with_backend(key: &[u8], backend: Backend) -> Result<Self, Error> {
        Self::on(key, Some(backend))
    }

    #[inline]
    pub(crate) fn on(key: &[u8], backend: Option<Backend>) -> Result<Self, Error> {
        const { assert!(matches!(BLOCK, 16 | 20 | 24 | 28 | 32), "BLOCK is 16, 20, 24, 28 or 32") };
        if !LENS.contains(&key.len()) {
            return Err(Error::KeyLength { cipher: "rijndael", given: key.len(), valid: LENS });
        }
        Ok(Self(AnySize::expand(SELF_TEST.choose(backend)?, BLOCK, key)))
    }
}

impl<const BLOCK: usize> Engine for Rijndael<BLOCK> {
    fn block_len(&self) -> usize {
        BLOCK
    }

    fn cpu(&self) -> Cpu {
        self.0.cpu
    }

    fn encrypt(&self, data: Data<'_>) {
        self.0.encrypt(data);
    }

    fn decrypt(&self, data: Data<'_>) {
        self.0.decrypt(data);
    }

    fn xor_counter_stream(&self, counter: &[u8], data: Data<'_>) {
        self.0.xor_counter_stream(counter, data);
    }

    fn chain(&self, state: &mut [u8], chain: Chain<'_>) {
        self.0.chain(state, chain);
    }
}

impl<const BLOCK: usize> fmt::Debug for Rijndael<BLOCK> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rijndael").field("block_len", &BLOCK).finish_non_exhaustive()
    }
}

/// The cipher with its block length as a value, so that the five types share their code.
#[derive(Clone)]
struct AnySize {
    cpu: Cpu,
    block_len: usize,
    rounds: usize,
    keys: RoundKeys,
    /// What the vector back ends decrypt with. Most modes never ask for it.
    unmixed: Lazy<RoundKeys>,
}

/// The specification's `W`: one key after another, a block's length each.
#[derive(Clone)]
#[repr(align(16))]
struct RoundKeys([u8; MAX_LEN]);

impl Zeroize for RoundKeys {
    fn zeroize(&mut self) {
        wipe(&mut self.0);
    }
}

impl AnySize {
    #[inline]
    fn expand(cpu: Cpu, block_len: usize, key: &[u8]) -> Self {
        let rounds = block_len.max(key.len()) / 4 + 6;
        let mut cipher =
            Self { cpu, block_len, rounds, keys: RoundKeys([0; _]), unmixed: Lazy::new() };
        cipher.fill_keys(key);
        cipher
    }

    fn fill_keys(&mut self, key: &[u8]) {
        let (len, w) = ((self.rounds + 1) * self.block_len, &mut self.keys.0);
        finished(self.cpu.run(Expand { key, rotation: [1, 2, 3, 0], first_constant: 1, len, w }));
    }

    #[inline]
    fn run(&self, middle: &RoundKeys, job: Job<'_>) {
        finished(self.cpu.run(Crypt { cipher: self, middle, job }));
    }
}

impl Engine for AnySize {
    fn block_len(&self) -> usize {
        self.block_len
    }

    fn cpu(&self) -> Cpu {
        self.cpu
    }

    fn encrypt(&self, data: Data<'_>) {
        self.run(&self.keys, Job::Encrypt(data));
    }

    fn decrypt(&self, data: Data<'_>) {
        let unmixed = self.unmixed.get(|| {
            let mut keys = self.keys.clone();
            self.cpu.run(vector::Unmix(&mut keys.0));
            keys
        });
        self.run(unmixed.unwrap_or(&self.keys), Job::Decrypt(data));
    }

    fn xor_counter_stream(&self, counter: &[u8], data: Data<'_>) {
        self.run(&self.keys, Job::Counter(counter, data));
    }

    fn chain(&self, state: &mut [u8], chain: Chain<'_>) {
        self.run(&self.keys, Job::Chain(state, chain));
    }
}

impl Drop for AnySize {
    fn drop(&mut self) {
        self.keys.zeroize();
    }
}

struct Crypt<'a, 'j> {
    cipher: &'a AnySize,
    /// Where the vector rounds find all keys but the first and the last.
    middle: &'a RoundKeys,
    job: Job<'j>,
}

impl Kernel for Crypt<'_, '_> {
    type Output = Option<()>;

    fn portable(self) -> Option<()> {
        let AnySize { block_len, rounds, keys, .. } = self.cipher;
        portable::run(*block_len, keys.0.get(..(rounds + 1) * block_len)?, self.job);
        Some(())
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Option<()> {
        let AnySize { block_len, rounds, keys, .. } = self.cipher;
        let (first, last) = (&keys.0[..], keys.0.get(rounds * block_len..)?);
        let ends = if self.job.is_inverse() { [last, first] } else { [first, last] };
        let middle = self.middle.0.get(*block_len..rounds * block_len)?;
        vector::run(simd, *block_len, vector::Keys { ends, middle }, self.job)
    }
}

/// How far ShiftRows, or its inverse, rotates each row to the left.
const fn row_shifts(columns: usize, inverse: bool) -> [usize; 4] {
    let [c2, c3] = match columns {
        ..=6 => [2, 3],
        7 => [2, 4],
        _ => [3, 4],
    };
    if inverse { [0, columns - 1, columns - c2, columns - c3] } else { [0, 1, c2, c3] }
}
