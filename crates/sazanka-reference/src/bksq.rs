//! BKSQ. Byte `3c + r` of a block is row `r` of column `c`.
//!
//! The paper fixes no field, S-box or first round constant. These are the choices of a TU München
//! course, the only version with outside vectors, and may differ from the designers' own code.

use crate::rijndael::S_INV;
pub use crate::rijndael::{POLYNOMIAL, S};
use crate::state::{add_key, mix, permute, substitute};
use crate::{BlockCipher, field};

/// First row of θ's circulant matrix.
pub const THETA: [u8; 3] = [0x03, 0x02, 0x02];
/// First row of its inverse.
pub const THETA_INV: [u8; 3] = [0xf6, 0xf7, 0xf7];

/// BKSQ with its round keys.
#[derive(Clone)]
pub struct Bksq {
    /// k0 to kR, as the key schedule gives them (without θ).
    pub round_keys: Vec<Vec<u8>>,
}

impl Bksq {
    /// Expands a key of 12, 18 or 24 bytes.
    pub fn new(key: &[u8]) -> Self {
        assert!(matches!(key.len(), 12 | 18 | 24), "BKSQ takes no key of {} bytes", key.len());
        let l = key.len() / 3;
        let rounds = 2 * l + 2;
        let mut w: Vec<[u8; 3]> = key.as_chunks().0.to_vec();
        for i in l..4 * (rounds + 1) {
            let mut t = w[i - 1];
            if i % l == 0 {
                t.rotate_left(1);
                substitute(&mut t, &S);
                t[0] ^= field::pow(2, i / l, POLYNOMIAL);
            } else if l == 8 && i % l == 4 {
                substitute(&mut t, &S);
            }
            add_key(&mut t, &w[i - l]);
            w.push(t);
        }
        Self { round_keys: w.chunks(4).map(<[_]>::concat).collect() }
    }

    /// Keeps the first `rounds` rounds.
    pub fn with_rounds(mut self, rounds: usize) -> Self {
        assert!((1..=self.rounds()).contains(&rounds), "no such round");
        self.round_keys.truncate(rounds + 1);
        self
    }
}

impl BlockCipher for Bksq {
    fn block_len(&self) -> usize {
        12
    }

    fn rounds(&self) -> usize {
        self.round_keys.len() - 1
    }

    fn trace(&self, block: &mut [u8], watch: &mut dyn FnMut(&[u8])) {
        mix(block, THETA_INV, POLYNOMIAL);
        add_key(block, &self.round_keys[0]);
        watch(block);
        for key in &self.round_keys[1..] {
            mix(block, THETA, POLYNOMIAL);
            substitute(block, &S);
            permute(block, pi);
            add_key(block, key);
            watch(block);
        }
    }

    fn decrypt(&self, block: &mut [u8]) {
        for key in self.round_keys[1..].iter().rev() {
            add_key(block, key);
            permute(block, |i| (i + 3 * (i % 3)) % 12);
            substitute(block, &S_INV);
            mix(block, THETA_INV, POLYNOMIAL);
        }
        add_key(block, &self.round_keys[0]);
        mix(block, THETA, POLYNOMIAL);
    }
}

/// π moves row `r` right by `r` columns: the position whose byte moves to position `i`.
pub fn pi(i: usize) -> usize {
    (i + 12 - 3 * (i % 3)) % 12
}
