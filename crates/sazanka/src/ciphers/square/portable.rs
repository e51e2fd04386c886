//! Square's rounds, bit-sliced. Its rows are what the grid calls columns.

use super::algebra::{A, B, CONSTANT, MODULUS};
use crate::arch::Lane;
use crate::ciphers::bitslice::{FROM_TOWER, Planes, TO_TOWER, affine, invert};
use crate::ciphers::gf256::Matrix;
use crate::ciphers::wide_trail::Job;
use crate::ciphers::wide_trail::grid::{Grid, mix_columns, xor};

pub(super) fn run(keys: &[Lane], job: Job<'_, '_>) {
    let rounds = if job.is_inverse() { rounds::<true> } else { rounds::<false> };
    Grid { rows: 4, columns: 4 }.run(keys.as_flattened(), &rounds, job);
}

fn rounds<const INVERSE: bool>(keys: &[Planes], mut state: Planes) -> Planes {
    state = xor(state, keys[0]);
    for (round, &key) in keys.iter().enumerate().skip(1) {
        state = gamma::<INVERSE>(state);
        for bit in 0..8 {
            state[bit] = pi(state[bit]) ^ key[bit];
        }
        if round + 1 != keys.len() {
            state = mix_columns::<MODULUS, INVERSE>(state);
        }
    }
    state
}

#[inline(always)]
fn gamma<const INVERSE: bool>(state: Planes) -> Planes {
    const IN: Matrix = A.then(TO_TOWER);
    const OUT: Matrix = FROM_TOWER.then(B);
    if INVERSE {
        let tower = affine(state, const { OUT.inverse() }, const { OUT.inverse().apply(CONSTANT) });
        affine(invert(tower), const { IN.inverse() }, 0)
    } else {
        affine(invert(affine(state, IN, 0)), OUT, CONSTANT)
    }
}

/// Transposes four by four nibbles: within each quarter, then the quarters.
#[inline(always)]
fn pi(mut plane: u64) -> u64 {
    for (distance, mask) in [(12, 0x0000_f0f0_0000_f0f0), (24, 0x0000_0000_ff00_ff00)] {
        let swapped = (plane ^ plane >> distance) & mask;
        plane ^= swapped ^ swapped << distance;
    }
    plane
}
