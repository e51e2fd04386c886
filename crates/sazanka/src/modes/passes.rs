//! The passes that modes make over data before and after a batch.
//!
//! They are bound by stores, so each writes the data once, a row of vectors at a time.

#![allow(clippy::needless_range_loop, reason = "an index picks a vector and its bytes alike")]

use super::io::Io;
use super::{Block, xor_blocks};
use crate::arch::{Cpu, Kernel, Simd, Vector};

/// The bytes that a pass loads, works on and stores at once.
pub(super) const ROW: usize = 128;

/// The data that a mode masks, ciphers and masks again in one step, while it stays in the
/// first-level cache.
pub(super) const PIECE_LEN: usize = 16 << 10;

/// [`ROW`] bytes in vectors. Wide vectors leave the end of the array unused.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Simd>(pub(super) [S::V; ROW / 16]);

impl<S: Simd> Row<S> {
    pub(super) const VECTORS: usize = ROW / S::BYTES;

    /// The row at offset `at`.
    #[inline(always)]
    pub(super) fn load(simd: S, bytes: &[u8], at: usize) -> Self {
        let bytes = &bytes[at..at + ROW];
        let mut row = [simd.zero(); ROW / 16];
        for i in 0..Self::VECTORS {
            row[i] = simd.load(&bytes[i * S::BYTES..]);
        }
        Self(row)
    }

    #[inline(always)]
    pub(super) fn store(self, bytes: &mut [u8], at: usize) {
        let bytes = &mut bytes[at..at + ROW];
        for i in 0..Self::VECTORS {
            self.0[i].store(&mut bytes[i * S::BYTES..]);
        }
    }

    #[inline(always)]
    pub(super) fn xor(mut self, other: Self) -> Self {
        for i in 0..Self::VECTORS {
            self.0[i] ^= other.0[i];
        }
        self
    }

    /// The XOR of its vectors.
    #[inline(always)]
    pub(super) fn sum(self) -> S::V {
        let mut sum = self.0[0];
        for i in 1..Self::VECTORS {
            sum ^= self.0[i];
        }
        sum
    }
}

/// A vector's first lane, as bytes.
#[inline(always)]
pub(super) fn first_lane<S: Simd>(simd: S, vector: S::V) -> Block {
    let mut block = [0; 16];
    simd.lane(vector, 0).store(&mut block);
    block
}

/// XORs `mask` into as much of `bytes` as it covers. For a block or so.
#[inline(always)]
pub(super) fn xor_into(bytes: &mut [u8], mask: &[u8]) {
    let len = bytes.len().min(mask.len());
    xor_short(Io::in_place(&mut bytes[..len]), mask);
}

/// Writes the input XOR the start of `mask`, without vectors.
#[inline(always)]
pub(super) fn xor_short(mut io: Io<'_>, mask: &[u8]) {
    let (blocks, rest) = mask[..io.len()].as_chunks();
    for (i, mask) in blocks.iter().enumerate() {
        let block = xor_blocks(io.input_block(i), mask);
        *io.output_block(i) = block;
    }
    for (at, mask) in (16 * blocks.len()..).zip(rest) {
        io.output()[at] = io.input()[at] ^ mask;
    }
}

/// Writes the input XOR the start of `mask`.
#[inline]
pub(super) fn xor(cpu: Cpu, io: Io<'_>, mask: &[u8]) {
    if io.len() < ROW { xor_short(io, mask) } else { cpu.run(Xor { io, mask }) }
}

struct Xor<'a> {
    io: Io<'a>,
    mask: &'a [u8],
}

impl Kernel for Xor<'_> {
    type Output = ();

    #[inline(always)]
    fn portable(self) {
        xor_short(self.io, self.mask);
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        let Self { mut io, mask } = self;
        let mut rows = io.take_whole(ROW);
        for i in 0..rows.len() / ROW {
            let at = i * ROW;
            Row::load(simd, rows.input(), at)
                .xor(Row::load(simd, mask, at))
                .store(rows.output(), at);
        }
        xor_short(io, &mask[rows.len()..]);
    }
}
