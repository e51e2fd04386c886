//! BKSQ in bulk. Vector `r` holds row `r` of four blocks in each lane, with column `c` of block `b`
//! at byte `4 b + c`, so no byte is idle and θ is five XORs and one multiplication.

use super::{BLOCK, Bksq, multiply_sum};
use crate::arch::{Lane, Simd, Vector};
use crate::ciphers::engine::Data;
use crate::ciphers::slicing::{SHIFT_ROWS, UNSHIFT_ROWS};
use crate::ciphers::wide_trail::{NO_BYTE, substitute, take};

/// The bytes of four blocks, which fill three lanes.
const GROUP: usize = 4 * BLOCK;

/// Shuffles, by the vector that they fill and the vector that they read.
type Gathers = [[Lane; 3]; 3];

/// Takes whole batches of `N` vectors of groups from the front of `data`.
#[inline(always)]
pub(super) fn batches<S: Simd, const N: usize, const INVERSE: bool>(
    simd: S,
    cipher: &Bksq,
    data: &mut Data<'_>,
) -> Option<()> {
    let stride = S::LANES * GROUP;
    while let Some(mut batch) = take(data, N * stride) {
        let key = key_rows(simd, cipher.key::<INVERSE>(0)?);
        let mut state = [key; N];
        for (i, rows) in state.iter_mut().enumerate() {
            let bytes = &batch.get_in()[i * stride..][..stride];
            let mut thirds = [simd.zero(); 3];
            for (third, vector) in thirds.iter_mut().enumerate() {
                *vector = simd.load_strided(&bytes[16 * third..], GROUP);
            }
            let [a, b, c] = gather(simd, thirds, &const { gathers(true) });
            *rows = [a ^ key[0], b ^ key[1], c ^ key[2]];
        }
        for round in 1..cipher.rounds {
            let key = key_rows(simd, cipher.key::<INVERSE>(round)?);
            for rows in &mut state {
                let [a, b, c] = gamma_pi_sigma::<S, INVERSE>(simd, *rows, key);
                let product = multiply_sum::<S, INVERSE>(simd, a ^ b ^ c);
                *rows = [a ^ product, b ^ product, c ^ product];
            }
        }
        let key = key_rows(simd, cipher.key::<INVERSE>(cipher.rounds)?);
        for (i, &rows) in state.iter().enumerate() {
            let rows = gamma_pi_sigma::<S, INVERSE>(simd, rows, key);
            let bytes = &mut batch.get_out()[i * stride..][..stride];
            for (third, &vector) in gather(simd, rows, &const { gathers(false) }).iter().enumerate()
            {
                simd.store_strided(vector, &mut bytes[16 * third..], GROUP);
            }
        }
    }
    Some(())
}

#[inline(always)]
fn gamma_pi_sigma<S: Simd, const INVERSE: bool>(
    simd: S,
    mut rows: [S::V; 3],
    key: [S::V; 3],
) -> [S::V; 3] {
    let shuffles = &const { pi(INVERSE) };
    for r in 0..3 {
        rows[r] = substitute::<_, INVERSE>(rows[r].shuffle(simd.broadcast(&shuffles[r])), key[r]);
    }
    rows
}

#[inline(always)]
fn key_rows<S: Simd>(simd: S, key: &Lane) -> [S::V; 3] {
    let mut rows = [simd.broadcast(key); 3];
    for (r, row) in rows.iter_mut().enumerate() {
        *row = row.shuffle(simd.splat32(0x0c08_0400 + 0x0101_0101 * r as u32));
    }
    rows
}

#[inline(always)]
fn gather<S: Simd>(simd: S, input: [S::V; 3], gathers: &Gathers) -> [S::V; 3] {
    let mut output = [simd.zero(); 3];
    for (sum, shuffles) in output.iter_mut().zip(gathers) {
        for (vector, shuffle) in input.iter().zip(shuffles) {
            *sum ^= vector.shuffle(simd.broadcast(shuffle));
        }
    }
    output
}

/// From a group as it lies in memory to its rows, or back.
const fn gathers(to_rows: bool) -> Gathers {
    let mut gathers = [[[NO_BYTE; 16]; 3]; 3];
    let mut index = 0;
    while index < GROUP {
        let (in_memory, in_rows) = ((index / 16, index % 16), (index % 3, index / 3));
        let (to, from) = if to_rows { (in_rows, in_memory) } else { (in_memory, in_rows) };
        gathers[to.0][from.0][to.1] = from.1 as u8;
        index += 1;
    }
    gathers
}

/// For each row, the shuffle that the AES instruction's own ShiftRows turns into π or its inverse.
const fn pi(inverse: bool) -> [Lane; 3] {
    let mut shuffles = [[0; 16]; 3];
    let mut index = 0;
    while index < 48 {
        let (row, position) = (index / 16, index % 16);
        let (order, left) = if inverse { (UNSHIFT_ROWS, row) } else { (SHIFT_ROWS, 4 - row) };
        shuffles[row][order[position] as usize] = (position / 4 * 4 + (position + left) % 4) as u8;
        index += 1;
    }
    shuffles
}
