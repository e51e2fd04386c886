//! CLEFIA's word-wise integrals. The last round has no word rotation.
//!
//! An input is four letters: the `A` words jointly take every value, and the `C` words stay fixed.
//! An output has `B` for a word that sums to zero, and `U` for one that does not.

use std::array::from_fn;

use sazanka_reference::BlockCipher;
use sazanka_reference::clefia::{self, Clefia};

use crate::jobs::{self, Random};

pub const REAL_ROUNDS: usize = 6;

/// A small network with random bijections as F, tried until a lucky `B` has chance 2^-40.
pub fn toy(input: &str, rounds: usize, word_bits: usize, seed: u32) -> String {
    let size = 1 << word_bits;
    let saturated: Vec<usize> = input.match_indices('A').map(|(word, _)| word).collect();
    let sums = jobs::run("saturation", 40_usize.div_ceil(word_bits), |trial| {
        let mut random = Random::new(seed, trial);
        let mut bijection = || {
            let mut table: [u8; 256] = from_fn(|x| x as u8);
            (1..size).rev().for_each(|i| table.swap(i, random.below(i + 1)));
            table
        };
        let f: Vec<[[u8; 256]; 2]> = (0..rounds).map(|_| [bijection(), bijection()]).collect();
        let mut text: [u32; 4] = from_fn(|_| random.below(size) as u32);
        (0..1_u32 << (word_bits * saturated.len())).fold([0; 4], |sum, count| {
            for (i, &word) in saturated.iter().enumerate() {
                text[word] = count >> (word_bits * i) & (size as u32 - 1);
            }
            xor(sum, network(text, rounds, |r, side, x| f[r][side][x as usize & 255].into()))
        })
    });
    letters(sums.into_iter().fold([0; 4], |any, sum| from_fn(|i| any[i] | sum[i])))
}

/// Six rounds of the real cipher under a random key, on all 2^32 values of word 1 or word 3.
pub fn real(input: &str, seed: u32) -> String {
    let mut random = Random::new(seed, 0);
    let cipher = Clefia::new(&random.bytes(16)).with_rounds(REAL_ROUNDS);
    let fixed: [u32; 4] = from_fn(|_| random.word());
    // F is a sum of one table for each byte; F(0) would enter four times, so once is put back.
    let tables: [[[u32; 256]; 4]; 2] = [clefia::f0, clefia::f1].map(|f| {
        from_fn(|j| from_fn(|x| f(0, (x as u32) << (8 * j)) ^ if j == 0 { 0 } else { f(0, 0) }))
    });
    let keys: [[u32; 2]; REAL_ROUNDS] = from_fn(|r| [cipher.rk[2 * r], cipher.rk[2 * r + 1]]);
    let f = |round: usize, side: usize, x: u32| {
        let (t, [a, b, c, d]) =
            (&tables[side], (x ^ keys[round][side]).to_le_bytes().map(usize::from));
        t[0][a] ^ t[1][b] ^ t[2][c] ^ t[3][d]
    };
    let whitened = xor(fixed, [0, cipher.wk[0], 0, cipher.wk[1]]);
    assert_eq!(
        network(whitened, REAL_ROUNDS, f).map(u32::to_be_bytes).concat(),
        cipher.round_states(fixed.map(u32::to_be_bytes).as_flattened())[REAL_ROUNDS],
        "the tables must compute CLEFIA"
    );
    let second_is_saturated = input.find('A') == Some(1);
    let sums = jobs::run("2^32 texts", 1 << 10, |high| {
        let values = (0..1 << 22).map(|low| (high as u32) << 22 | low);
        let [a, b, c, d] = whitened;
        match second_is_saturated {
            true => values.map(|x| network([a, x, c, d], REAL_ROUNDS, f)).fold([0; 4], xor),
            false => values.map(|x| network([a, b, c, x], REAL_ROUNDS, f)).fold([0; 4], xor),
        }
    });
    letters(sums.into_iter().fold([0; 4], xor))
}

#[inline(always)] // Lets the rounds that see only fixed words leave the loop over texts.
fn network(mut t: [u32; 4], rounds: usize, f: impl Fn(usize, usize, u32) -> u32) -> [u32; 4] {
    for round in 0..rounds {
        t = [t[1] ^ f(round, 0, t[0]), t[2], t[3] ^ f(round, 1, t[2]), t[0]];
    }
    [t[3], t[0], t[1], t[2]]
}

fn xor(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]]
}

fn letters(sums: [u32; 4]) -> String {
    sums.iter().map(|&sum| if sum == 0 { 'B' } else { 'U' }).collect()
}
