//! Square in bulk, byte-sliced: π only renames vectors.
//!
//! Each AES instruction also permutes the blocks of a lane, the same way in every vector. Four
//! ShiftRows cancel, so after the eight rounds the blocks are back in order.

use super::algebra::{entry, exit, pi, theta};
use super::{ROUNDS, RoundKeys};
use crate::arch::{Lane, Simd, Vector};
use crate::ciphers::engine::Data;
use crate::ciphers::slicing::{
    Filter, IN_ORDER, apply_linear, filter, load_half, store_halves, unslice_half,
};
use crate::ciphers::wide_trail::{substitute, take};

/// Takes whole batches from the front of `data`.
#[inline(always)]
pub(super) fn batches<S: Simd, const INVERSE: bool>(
    simd: S,
    keys: &RoundKeys,
    data: &mut Data<'_>,
) {
    let (entry, exit) =
        &const { (filter(S::GFNI, entry(INVERSE), 0), filter(S::GFNI, exit(INVERSE), 0)) };
    while let Some(mut batch) = take(data, 16 * S::BYTES) {
        let mut state = [simd.zero(); 16];
        for half in 0..2 {
            for (i, &bytes) in load_half(simd, batch.get_in(), half, IN_ORDER).iter().enumerate() {
                let index = 8 * half + i;
                state[index] = apply_linear(simd, bytes ^ simd.splat(keys[0][index]), entry);
            }
        }
        for key in &keys[1..ROUNDS] {
            let before = state;
            for (i, row) in state.as_chunks_mut().0.iter_mut().enumerate() {
                *row = mix::<S, INVERSE>(simd, gamma_pi_sigma::<S, INVERSE>(simd, &before, key, i));
            }
        }
        let mut halves = [[simd.zero(); 8]; 2];
        for (i, row) in halves.as_flattened_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
            *row = gamma_pi_sigma::<S, INVERSE>(simd, &state, &keys[ROUNDS], i);
            for bytes in row {
                *bytes = apply_linear(simd, *bytes, exit);
            }
        }
        let halves = [unslice_half(halves[0]), unslice_half(halves[1])];
        store_halves(simd, halves, [IN_ORDER; 2], &mut batch, false);
    }
}

/// Row `i` of the result.
#[inline(always)]
fn gamma_pi_sigma<S: Simd, const INVERSE: bool>(
    simd: S,
    state: &[S::V; 16],
    key: &Lane,
    i: usize,
) -> [S::V; 4] {
    let mut row = [simd.zero(); 4];
    for (j, bytes) in row.iter_mut().enumerate() {
        *bytes = substitute::<_, INVERSE>(state[pi(4 * i + j)], simd.splat(key[4 * i + j]));
    }
    row
}

/// θ on one row. A circulant is a polynomial in the rotation `R`, and so in `z = 1 + R`, whose
/// fourth power is zero. On the row's differences it is therefore triangular: ten maps instead of
/// sixteen, and seven for θ itself, which is `1 + 2 z + z^3`.
#[inline(always)]
fn mix<S: Simd, const INVERSE: bool>(simd: S, row: [S::V; 4]) -> [S::V; 4] {
    let maps = &const { in_powers_of_z(S::GFNI, INVERSE) };
    let (input, mut output) = (differences(row), [simd.zero(); 4]);
    for m in 0..4 {
        for power in 0..=m {
            if INVERSE || power != 2 {
                output[m - power] ^= apply_linear(simd, input[m], &maps[power]);
            }
        }
    }
    differences(output)
}

/// The first byte of the row times 1, `z`, `z^2` and `z^3`. This is its own inverse.
#[inline(always)]
fn differences<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    [a, a ^ b, a ^ c, (a ^ b) ^ (c ^ d)]
}

const fn in_powers_of_z(gfni: bool, inverse: bool) -> [Filter; 4] {
    let [c0, c1, c2, c3] = theta(inverse);
    [
        filter(gfni, c0.plus(c1).plus(c2).plus(c3), 0),
        filter(gfni, c1.plus(c3), 0),
        filter(gfni, c2.plus(c3), 0),
        filter(gfni, c3, 0),
    ]
}
