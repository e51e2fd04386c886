//! How a block of each size lies in AES registers, and what its rows need beyond AES's ShiftRows.
//!
//! A wide block takes two lanes: its first four columns, and its last four. Under 256 bits these
//! overlap, and the shared columns are simply computed twice. Every step but ShiftRows works
//! within a column, so one byte permutation before each pair of AES rounds is all that differs.

use super::row_shifts;
use crate::arch::{Lane, Simd, Vector};
use crate::ciphers::wide_trail::NO_BYTE;

/// A block size whose blocks each take `H` lanes.
pub(super) trait Shape<const H: usize>: Copy {
    /// How many middle rounds to lay out in a straight line.
    const UNROLLED: usize = 0;

    fn block_len(self) -> usize;

    /// Moves the bytes so that the next AES round's ShiftRows completes this size's.
    fn prepare_rows<S: Simd>(self, simd: S, block: [S::V; H]) -> [S::V; H];

    /// One block to a lane, from the start of `bytes`.
    fn load<S: Simd>(self, simd: S, bytes: &[u8]) -> Option<[S::V; H]>;

    fn store<S: Simd>(self, simd: S, blocks: [S::V; H], bytes: &mut [u8]) -> Option<()>;
}

#[derive(Clone, Copy)]
pub(super) struct Aes;

impl Shape<1> for Aes {
    /// All of AES-128's. Arm merges a key into the next round only in straight-line code.
    const UNROLLED: usize = 9;

    #[inline(always)]
    fn block_len(self) -> usize {
        16
    }

    #[inline(always)]
    fn prepare_rows<S: Simd>(self, _: S, block: [S::V; 1]) -> [S::V; 1] {
        block
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, bytes: &[u8]) -> Option<[S::V; 1]> {
        Some([simd.load(bytes.get(..S::BYTES)?)])
    }

    #[inline(always)]
    fn store<S: Simd>(self, _: S, [blocks]: [S::V; 1], bytes: &mut [u8]) -> Option<()> {
        blocks.store(bytes.get_mut(..S::BYTES)?);
        Some(())
    }
}

/// Any wide block: each half gathers its bytes from both.
#[derive(Clone, Copy)]
pub(super) struct Gathered {
    len: usize,
    /// Shuffles, by the half that they fill and the half that they read.
    gathers: &'static [[Lane; 2]; 2],
}

impl Gathered {
    #[inline(always)]
    pub(super) fn new(len: usize, inverse: bool) -> Option<Self> {
        static GATHERS: [[[[Lane; 2]; 2]; 4]; 2] = [
            [gathers(5, false), gathers(6, false), gathers(7, false), gathers(8, false)],
            [gathers(5, true), gathers(6, true), gathers(7, true), gathers(8, true)],
        ];
        Some(Self { len, gathers: GATHERS[usize::from(inverse)].get((len / 4).wrapping_sub(5))? })
    }
}

impl Shape<2> for Gathered {
    #[inline(always)]
    fn block_len(self) -> usize {
        self.len
    }

    #[inline(always)]
    fn prepare_rows<S: Simd>(self, simd: S, [low, high]: [S::V; 2]) -> [S::V; 2] {
        let [[a, b], [c, d]] = self.gathers;
        [
            low.shuffle(simd.broadcast(a)) | high.shuffle(simd.broadcast(b)),
            low.shuffle(simd.broadcast(c)) | high.shuffle(simd.broadcast(d)),
        ]
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, bytes: &[u8]) -> Option<[S::V; 2]> {
        if const { S::LANES == 1 } {
            let block = bytes.get(..self.len)?;
            return Some([
                simd.broadcast(block.first_chunk()?),
                simd.broadcast(block.last_chunk()?),
            ]);
        }
        // A constant stride, or the loads would keep their bounds checks.
        match self.len {
            20 => load_halves::<S, 20>(simd, bytes),
            24 => load_halves::<S, 24>(simd, bytes),
            28 => load_halves::<S, 28>(simd, bytes),
            _ => None,
        }
    }

    #[inline(always)]
    fn store<S: Simd>(self, simd: S, blocks: [S::V; 2], bytes: &mut [u8]) -> Option<()> {
        if const { S::LANES == 1 } {
            let block = bytes.get_mut(..self.len)?;
            blocks[0].store(block.first_chunk_mut::<16>()?);
            blocks[1].store(block.last_chunk_mut::<16>()?);
            return Some(());
        }
        match self.len {
            20 => store_halves::<S, 20>(simd, blocks, bytes),
            24 => store_halves::<S, 24>(simd, blocks, bytes),
            28 => store_halves::<S, 28>(simd, blocks, bytes),
            _ => None,
        }
    }
}

/// Blocks of 256 bits in bulk. The halves mirror each other, so they take the same shuffle and
/// then trade bytes in place: four operations instead of six.
#[derive(Clone, Copy)]
pub(super) struct Mirrored {
    traded: &'static Lane,
    shuffle: &'static Lane,
}

impl Mirrored {
    #[inline(always)]
    pub(super) fn new(inverse: bool) -> Self {
        static TRADES: [[Lane; 2]; 2] = [trade(false), trade(true)];
        let [traded, shuffle] = &TRADES[usize::from(inverse)];
        Self { traded, shuffle }
    }
}

impl Shape<2> for Mirrored {
    #[inline(always)]
    fn block_len(self) -> usize {
        32
    }

    #[inline(always)]
    fn prepare_rows<S: Simd>(self, simd: S, [low, high]: [S::V; 2]) -> [S::V; 2] {
        // Pinned, or the compiler turns the constants back into the six-operation form.
        let (traded, shuffle) =
            (simd.broadcast(self.traded).pin(), simd.broadcast(self.shuffle).pin());
        let (low, high) = (low.shuffle(shuffle), high.shuffle(shuffle));
        [traded.select(high, low), traded.select(low, high)]
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, bytes: &[u8]) -> Option<[S::V; 2]> {
        load_halves::<S, 32>(simd, bytes)
    }

    #[inline(always)]
    fn store<S: Simd>(self, simd: S, blocks: [S::V; 2], bytes: &mut [u8]) -> Option<()> {
        store_halves::<S, 32>(simd, blocks, bytes)
    }
}

#[inline(always)]
fn load_halves<S: Simd, const LEN: usize>(simd: S, bytes: &[u8]) -> Option<[S::V; 2]> {
    let bytes = bytes.get(..S::LANES * LEN)?;
    Some([simd.load_strided(bytes, LEN), simd.load_strided(&bytes[LEN - 16..], LEN)])
}

#[inline(always)]
fn store_halves<S: Simd, const LEN: usize>(
    simd: S,
    [low, high]: [S::V; 2],
    bytes: &mut [u8],
) -> Option<()> {
    let bytes = bytes.get_mut(..S::LANES * LEN)?;
    simd.store_strided(low, bytes, LEN);
    simd.store_strided(high, &mut bytes[LEN - 16..], LEN);
    Some(())
}

const fn gathers(columns: usize, inverse: bool) -> [[Lane; 2]; 2] {
    let mut gathers = [[[NO_BYTE; 16]; 2]; 2];
    let mut index = 0;
    while index < 32 {
        // The byte that the round is to leave here comes from `source`; AES takes it from `slot`.
        let (half, column, row) = (index / 16, index / 4 % 4, index % 4);
        let (shift, aes_shift) = (row_shifts(columns, inverse)[row], row_shifts(4, inverse)[row]);
        let source = (half * (columns - 4) + column + shift) % columns;
        let slot = 4 * ((column + aes_shift) % 4) + row;
        let source_half = source / 4;
        gathers[half][source_half][slot] = (4 * (source - source_half * (columns - 4)) + row) as u8;
        index += 1;
    }
    gathers
}

/// The bytes that the halves of a 256-bit block trade, and the shuffle that comes first.
const fn trade(inverse: bool) -> [Lane; 2] {
    let [[mut shuffle, from_other_half], _] = gathers(8, inverse);
    let mut traded = [0; 16];
    let mut slot = 0;
    while slot < 16 {
        if from_other_half[slot] != NO_BYTE {
            shuffle[slot] = from_other_half[slot];
            traded[slot] = 0xff;
        }
        slot += 1;
    }
    [traded, shuffle]
}
