//! BKSQ's rounds, bit-sliced.

use super::{THETA, THETA_INVERSE};
use crate::arch::Lane;
use crate::ciphers::bitslice::{Planes, affine};
use crate::ciphers::gf256::Matrix;
use crate::ciphers::wide_trail::Job;
use crate::ciphers::wide_trail::grid::{Grid, rotate_columns, substitute, xor};

const GRID: Grid = Grid { rows: 3, columns: 4 };

pub(super) fn run(keys: &[Lane], job: Job<'_, '_>) {
    GRID.run(keys.as_flattened(), if job.is_inverse() { &decrypt } else { &encrypt }, job);
}

fn encrypt(keys: &[Planes], mut state: Planes) -> Planes {
    state = xor(theta(state, THETA_INVERSE), keys[0]);
    for &key in &keys[1..] {
        let substituted = substitute::<false>(theta(state, THETA));
        state = xor(GRID.shift_rows(substituted, [0, 3, 2, 0]), key);
    }
    state
}

fn decrypt(keys: &[Planes], mut state: Planes) -> Planes {
    for &key in keys[1..].iter().rev() {
        let shifted = GRID.shift_rows(xor(state, key), [0, 1, 2, 0]);
        state = theta(substitute::<true>(shifted), THETA_INVERSE);
    }
    theta(xor(state, keys[0]), THETA)
}

/// Adds `factor` times each column's sum to its bytes. The unused fourth row stays out of the sum.
#[inline(always)]
fn theta(state: Planes, factor: Matrix) -> Planes {
    let three_rows = state.map(|plane| plane & u64::MAX >> 16);
    let pairs = xor(three_rows, rotate_columns(three_rows, 1));
    xor(state, affine(xor(pairs, rotate_columns(pairs, 2)), factor, 0))
}
