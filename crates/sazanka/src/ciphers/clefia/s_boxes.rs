//! The two S-boxes on every byte of a vector. Each takes a lane of its own for one output table,
//! so that a caller can fold a constant into the result.

use super::algebra::{
    AFTER, AFTER_AES, AFTER_AES_CONSTANT, AFTER_CONSTANT, BEFORE, BEFORE_CONSTANT, DOUBLE_NIBBLE,
    SS, mapped,
};
use crate::arch::{Lane, Simd, Vector};
use crate::ciphers::gf256::Matrix;
use crate::ciphers::slicing::{Filter, UNSHIFT_ROWS, apply, apply_linear, filter, nibbles};

/// What [`s1`] needs XORed into its input.
pub(super) const S1_OFFSET: u8 = BEFORE.inverse().apply(BEFORE_CONSTANT);

/// The lane that [`s0`] takes for a constant of zero.
pub(super) const S0_LANE: Lane = SS[3];

/// Its other tables: those of the first layer, the same doubled, and that of the high nibble.
pub(super) const S0_TABLES: [Lane; 5] = [
    SS[0],
    SS[1],
    mapped(SS[0], DOUBLE_NIBBLE),
    mapped(SS[1], DOUBLE_NIBBLE),
    mapped(SS[2], Matrix::rotation(4)),
];

/// The filter after the inversion. [`s1`] takes its first lane for a constant of zero.
pub(super) const fn s1_filter(gfni: bool) -> Filter {
    if gfni {
        filter(true, AFTER, AFTER_CONSTANT)
    } else {
        filter(false, AFTER_AES, AFTER_AES_CONSTANT)
    }
}

/// Six nibble shuffles.
#[inline(always)]
pub(super) fn s0<S: Simd>(simd: S, x: S::V, lane: &Lane) -> S::V {
    let [low, high] = nibbles(simd, x);
    let [u, v, twice_u, twice_v, upper] = &S0_TABLES;
    let first = simd.broadcast(u).shuffle(high) ^ simd.broadcast(twice_v).shuffle(low);
    let second = simd.broadcast(twice_u).shuffle(high) ^ simd.broadcast(v).shuffle(low);
    simd.broadcast(upper).shuffle(first) ^ simd.broadcast(lane).shuffle(second)
}

/// An inversion between two filters.
#[inline(always)]
pub(super) fn s1<S: Simd>(simd: S, x: S::V, lane: &Lane) -> S::V {
    let [_, second] = const { &s1_filter(S::GFNI) };
    let input = apply_linear(simd, x, const { &filter(S::GFNI, BEFORE, 0) });
    if S::GFNI {
        input.invert_affine(simd.broadcast(second)) ^ simd.broadcast(lane)
    } else {
        let inverted = input.shuffle(simd.broadcast(&UNSHIFT_ROWS)).aes_last_round(simd.zero());
        apply(simd, inverted, lane, second)
    }
}
