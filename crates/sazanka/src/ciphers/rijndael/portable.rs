//! Rijndael's rounds, bit-sliced.

use super::row_shifts;
use crate::ciphers::bitslice::Planes;
use crate::ciphers::wide_trail::Job;
use crate::ciphers::wide_trail::grid::{Grid, mix_columns, substitute, xor};

const MODULUS: u16 = 0x11b;

pub(super) fn run(block_len: usize, keys: &[u8], job: Job<'_, '_>) {
    let grid = Grid { rows: 4, columns: block_len / 4 };
    if job.is_inverse() {
        grid.run(keys, &|keys, state| decrypt(grid, keys, state), job);
    } else {
        grid.run(keys, &|keys, state| encrypt(grid, keys, state), job);
    }
}

fn encrypt(grid: Grid, keys: &[Planes], mut state: Planes) -> Planes {
    let (shifts, last) = (row_shifts(grid.columns, false), keys.len() - 1);
    state = xor(state, keys[0]);
    for (round, &key) in keys.iter().enumerate().skip(1) {
        state = grid.shift_rows(substitute::<false>(state), shifts);
        if round != last {
            state = mix_columns::<MODULUS, false>(state);
        }
        state = xor(state, key);
    }
    state
}

fn decrypt(grid: Grid, keys: &[Planes], mut state: Planes) -> Planes {
    let (shifts, last) = (row_shifts(grid.columns, true), keys.len() - 1);
    state = xor(state, keys[last]);
    for (round, &key) in keys[..last].iter().enumerate().rev() {
        state = xor(grid.shift_rows(substitute::<true>(state), shifts), key);
        if round != 0 {
            state = mix_columns::<MODULUS, true>(state);
        }
    }
    state
}
