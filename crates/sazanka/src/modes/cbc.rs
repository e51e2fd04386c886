//! CBC (NIST SP 800-38A, section 6.2), and ciphertext stealing (its addendum).

use super::Direction;
use super::io::Io;
use super::passes::{xor, xor_into};
use super::secret::{Secret, step_blocks, with_scratch};
use super::threads::{Divisible, spread};
use crate::ciphers::engine::{Chain, Engine, MAX_BLOCK};
use crate::{Error, Lengths};

/// The order of the last two ciphertext blocks when CBC steals instead of padding.
///
/// ```
/// use sazanka::hazmat::{Camellia, Cbc, Stealing};
///
/// let cipher = Camellia::new(&[7; 16])?;
/// let mut text = *b"seventeen letters";
/// Cbc::new(&cipher, &[1; 16])?.encrypt_stealing(Stealing::Cs3, &mut text)?;
/// Cbc::new(&cipher, &[1; 16])?.decrypt_stealing(Stealing::Cs3, &mut text)?;
/// assert_eq!(&text, b"seventeen letters");
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stealing {
    /// Never swapped. This is OpenSSL's default.
    Cs1,
    /// Swapped if the last block is partial.
    Cs2,
    /// Always swapped, as in Kerberos.
    Cs3,
}

#[derive(Clone)]
pub(crate) struct Cbc {
    /// The IV, and then the last ciphertext block.
    previous: [u8; MAX_BLOCK],
    block_len: usize,
}

impl Cbc {
    pub(crate) fn new(block_len: usize, iv: &[u8]) -> Result<Self, Error> {
        Lengths::exactly(block_len).check_iv("cbc", iv.len())?;
        Ok(Self::after(iv))
    }

    fn after(block: &[u8]) -> Self {
        let mut previous = [0; MAX_BLOCK];
        previous[..block.len()].copy_from_slice(block);
        Self { previous, block_len: block.len() }
    }

    pub(crate) fn iv(&self) -> &[u8] {
        &self.previous[..self.block_len]
    }

    /// Goes on over whole blocks.
    pub(crate) fn blocks(
        &mut self,
        engine: &dyn Engine,
        direction: Direction,
        io: Io<'_>,
        threads: usize,
    ) {
        let block_len = self.block_len;
        match direction {
            _ if io.is_empty() => {}
            Direction::Encrypt => {
                engine.chain(&mut self.previous[..block_len], Chain::Cbc(io.into_data()));
            }
            Direction::Decrypt => spread(&Decryption(engine), self, io, block_len, threads),
        }
    }

    /// Ends a message with one block or more. As in OpenSSL and Kerberos, a lone block is plain CBC.
    pub(crate) fn steal(
        &mut self,
        engine: &dyn Engine,
        direction: Direction,
        order: Stealing,
        mut io: Io<'_>,
        threads: usize,
    ) -> Result<(), Error> {
        let block_len = self.block_len;
        Lengths::at_least(block_len).check_data("cbc with ciphertext stealing", io.len())?;
        let partial = (io.len() - 1) % block_len + 1;
        let swapped = order == Stealing::Cs3 || (order == Stealing::Cs2 && partial < block_len);
        if io.len() == block_len || (partial == block_len && !swapped) {
            self.blocks(engine, direction, io, threads);
            return Ok(());
        }
        self.blocks(engine, direction, io.take(io.len() - block_len - partial), threads);

        let mut pair = Secret::<{ 2 * MAX_BLOCK }>::ZERO;
        let pair = &mut pair[..2 * block_len];
        let ending = io.into_copied();
        match direction {
            Direction::Encrypt => {
                pair[..ending.len()].copy_from_slice(ending);
                self.blocks(engine, direction, Io::in_place(pair), 1);
                ending[..partial].copy_from_slice(&pair[..partial]);
                ending[partial..].copy_from_slice(&pair[block_len..]);
                if swapped {
                    ending.rotate_left(partial);
                }
            }
            Direction::Decrypt => {
                if swapped {
                    ending.rotate_right(partial);
                }
                let (cut, whole) = ending.split_at(partial);
                let next = Self::after(whole);
                let (first, last) = pair.split_at_mut(block_len);
                // The last block decrypts to the plaintext, zero-padded, XOR the block before it.
                Direction::Decrypt.apply(engine, Io::apart(whole, last));
                first[..partial].copy_from_slice(cut);
                first[partial..].copy_from_slice(&last[partial..]);
                xor_into(last, cut);
                self.blocks(engine, direction, Io::in_place(first), 1);
                ending.copy_from_slice(&pair[..block_len + partial]);
                *self = next;
            }
        }
        Ok(())
    }
}

struct Decryption<'a>(&'a dyn Engine);

impl Divisible for Decryption<'_> {
    type State = Cbc;

    fn run(&self, state: &mut Cbc, io: Io<'_>) {
        let (engine, block_len) = (self.0, state.block_len);
        let step = step_blocks(block_len) * block_len;
        let (len, apart) = (io.len(), !io.is_in_place());
        let mut chunks = io.chunks(step);
        // In place, the ciphertext must be set aside before the cipher overwrites it.
        let mut work = |saved: &mut [u8]| {
            for mut chunk in &mut chunks {
                let next = self.ahead(state, chunk.input());
                let shifted = chunk.len() - block_len;
                let ciphertext = match chunk.parts() {
                    (Some(input), _) => input,
                    (None, buffer) => {
                        saved[..shifted].copy_from_slice(&buffer[..shifted]);
                        &*saved
                    }
                };
                engine.decrypt(chunk.reborrow().into_data());
                let (first, rest) = chunk.output().split_at_mut(block_len);
                xor_into(first, state.iv());
                xor(engine.cpu(), Io::in_place(rest), ciphertext);
                *state = next;
            }
        };
        if apart { work(&mut []) } else { with_scratch(len, work) }
    }

    fn ahead(&self, state: &Cbc, skipped: &[u8]) -> Cbc {
        Cbc::after(&skipped[skipped.len() - state.block_len..])
    }
}
