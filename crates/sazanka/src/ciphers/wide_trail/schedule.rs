//! Rijndael's key expansion, which BKSQ uses on columns of three bytes.

use super::grid;
use crate::arch::{Kernel, Simd, Vector};
use core::array::from_fn;

/// Room for the longest schedule, 15 keys of 32 bytes, rounded up to whole steps.
pub(crate) const MAX_LEN: usize = 512;

/// Writes at least `len` bytes of `w`. A column takes four bytes; where it has only three rows,
/// the fourth byte means nothing and affects no other.
pub(crate) struct Expand<'a> {
    /// From four to eight columns.
    pub(crate) key: &'a [u8],
    /// The row that each row takes its byte from when the last column is rotated.
    pub(crate) rotation: [u8; 4],
    pub(crate) first_constant: u8,
    pub(crate) len: usize,
    pub(crate) w: &'a mut [u8; MAX_LEN],
}

impl Kernel for Expand<'_> {
    type Output = Option<()>;

    fn portable(self) -> Option<()> {
        let Self { key, rotation, first_constant: mut constant, len, w } = self;
        w[..key.len()].copy_from_slice(key);
        let (w, key_columns) = (w.as_chunks_mut::<4>().0, key.len() / 4);
        let mut position = 0;
        for i in key_columns..len / 4 {
            let mut t = w[i - 1];
            if position == 0 {
                t = grid::substitute_column(from_fn(|row| t[usize::from(rotation[row])]));
                t[0] ^= constant;
                constant = next_constant(constant);
            } else if position == 4 && key_columns > 6 {
                t = grid::substitute_column(t);
            }
            w[i] = (u32::from_le_bytes(w[i - key_columns]) ^ u32::from_le_bytes(t)).to_le_bytes();
            position = if position + 1 == key_columns { 0 } else { position + 1 };
        }
        Some(())
    }

    /// Each step makes a key's length of columns: the first four in `head`, and the others at the
    /// end of `tail`. With one column in all four places ShiftRows does nothing, so the last AES
    /// round is the substitution.
    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Option<()> {
        const NONE_THEN_ALL: [[u8; 16]; 2] = [[0; 16], [0xff; 16]];
        const LAST_COLUMN: u32 = 0x0c0c_0c0c;
        let Self { key, rotation, first_constant: mut constant, len, w } = self;
        let simd = simd.one_lane();
        let last_rotated = simd.splat32(LAST_COLUMN + u32::from_le_bytes(rotation));
        let last = simd.splat32(LAST_COLUMN + u32::from_le_bytes([0, 1, 2, 3]));
        let beyond_head = NONE_THEN_ALL.as_flattened().get(..key.len())?;
        let beyond_head = simd.broadcast(beyond_head.last_chunk()?);

        let mut head = simd.broadcast(key.first_chunk()?);
        let mut tail = simd.broadcast(key.last_chunk()?);
        let mut written = 0;
        loop {
            let columns = w.get_mut(written..)?.get_mut(..key.len())?;
            tail.store(columns.last_chunk_mut::<16>()?);
            head.store(columns.first_chunk_mut::<16>()?);
            written += key.len();
            if written >= len {
                return Some(());
            }
            let t = tail.shuffle(last_rotated).aes_last_round(simd.splat32(constant.into()));
            constant = next_constant(constant);
            head = running_sums(simd, head) ^ t;
            tail = match key.len() {
                16 => head,
                ..=24 => running_sums(simd, tail & beyond_head) ^ head.shuffle(last),
                _ => head.shuffle(last).aes_last_round(running_sums(simd, tail & beyond_head)),
            };
        }
    }
}

/// Each column XORed with all those before it.
#[inline(always)]
fn running_sums<S: Simd>(simd: S, columns: S::V) -> S::V {
    let pairs = columns ^ simd.zero().bytes_from::<12>(columns);
    // Pinned, so that the slower substitution is XORed in last.
    (pairs ^ simd.zero().bytes_from::<8>(pairs)).pin()
}

#[inline(always)]
fn next_constant(constant: u8) -> u8 {
    (constant << 1) ^ ((constant >> 7) * 0x1b)
}
