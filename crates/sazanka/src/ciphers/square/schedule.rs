//! Square's key schedule, in the form that needs no inverse θ at the start: XOR θ(k0), then γ, π, σ
//! and θ in each round, with no θ in the last. Decryption has the same shape.

use super::algebra::{MODULUS, OFFSET, entry};
use super::{ROUNDS, RoundKeys};
use crate::arch::{Kernel, Lane, Simd, Vector};
use crate::ciphers::slicing::{apply_linear, filter};
use crate::ciphers::wide_trail::double_each;

/// Writes the keys of encryption and of decryption, as the back end's rounds take them.
pub(super) struct Expand<'a> {
    pub(super) key: &'a Lane,
    pub(super) keys: &'a mut [RoundKeys; 2],
}

impl Kernel for Expand<'_> {
    type Output = ();

    fn portable(self) {
        expand(self.key, self.keys);
    }

    /// The AES instruction adds all keys but the first, so they pass backwards through the exit
    /// map. Every key that meets the output side of an S-box also carries its constant.
    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        expand(self.key, self.keys);
        let simd = simd.one_lane();
        let undo_exits =
            &const { [filter(S::GFNI, entry(true), 0), filter(S::GFNI, entry(false), 0)] };
        for (direction, keys) in self.keys.iter_mut().enumerate() {
            for (round, key) in keys.iter_mut().enumerate() {
                let mut x = simd.broadcast(key);
                if round != direction * ROUNDS {
                    x ^= simd.splat(OFFSET);
                }
                if round != 0 {
                    x = apply_linear(simd, x, &undo_exits[direction]);
                }
                x.store(key);
            }
        }
    }
}

#[inline(always)]
fn expand(key: &Lane, [forward, backward]: &mut [RoundKeys; 2]) {
    let mut rows = [0; 4];
    for (row, &bytes) in rows.iter_mut().zip(key.as_chunks().0) {
        *row = u32::from_le_bytes(bytes);
    }
    for t in 0..=ROUNDS {
        for (i, &row) in rows.iter().enumerate() {
            forward[t].as_chunks_mut().0[i] = row.to_le_bytes();
            backward[ROUNDS - t].as_chunks_mut().0[i] = theta(row).to_le_bytes();
        }
        rows[0] ^= rows[3].rotate_right(8) ^ 1 << t;
        for i in 1..4 {
            rows[i] ^= rows[i - 1];
        }
    }
    forward[0] = backward[ROUNDS];
    backward[0] = forward[ROUNDS];
}

#[inline(always)]
fn theta(row: u32) -> u32 {
    let neighbours = row ^ row.rotate_right(8);
    double_each(neighbours, MODULUS) ^ row.rotate_right(8) ^ neighbours.rotate_right(16)
}
