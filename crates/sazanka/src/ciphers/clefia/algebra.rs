//! The S-boxes and diffusion matrices in algebraic form. A 64-bit word holds the input of F0 and
//! then that of F1, and its bytes are numbered from the most significant.

use crate::arch::Lane;
use crate::ciphers::gf256::{EACH_BYTE, Matrix};

/// `S1(x) = AFTER * inv(BEFORE * x ^ BEFORE_CONSTANT) ^ AFTER_CONSTANT`, in the Rijndael field.
pub(super) const BEFORE: Matrix =
    Matrix::from_rows([0x18, 0x49, 0x19, 0x4e, 0x7d, 0x70, 0x1c, 0x96]);
pub(super) const BEFORE_CONSTANT: u8 = 0x18;
pub(super) const AFTER: Matrix =
    Matrix::from_rows([0x22, 0x3f, 0xb8, 0xa0, 0x50, 0xaa, 0x70, 0x0c]);
pub(super) const AFTER_CONSTANT: u8 = 0x69;

/// From AES's S-box to `S1`.
pub(super) const AFTER_AES: Matrix = Matrix::AES.inverse().then(AFTER);
pub(super) const AFTER_AES_CONSTANT: u8 = AFTER_AES.apply(Matrix::AES_CONSTANT) ^ AFTER_CONSTANT;

/// The bytes that go through `S1`; the others go through `S0`.
pub(super) const S1_BYTES: u64 = 0x00ff_00ff_ff00_ff00;
pub(super) const F1_BYTES: u64 = 0xffff_ffff;

/// The four-bit boxes of `S0`. With `u = SS[0][high]` and `v = SS[1][low]`, its output has the
/// nibbles `SS[2][u ^ 2v]` and `SS[3][2u ^ v]`.
pub(super) const SS: [Lane; 4] = [
    nibbles(0xe6ca_872f_b140_59d3),
    nibbles(0x640d_2ba3_9cef_8751),
    nibbles(0xb85e_a64c_f723_10d9),
    nibbles(0xa26d_345e_0789_bfc1),
];

const fn nibbles(digits: u64) -> Lane {
    let (mut table, mut index) = ([0; 16], 0);
    while index < 16 {
        table[index] = (digits >> (60 - 4 * index)) as u8 & 15;
        index += 1;
    }
    table
}

/// `table` with `map` applied to each entry.
pub(super) const fn mapped(mut table: Lane, map: Matrix) -> Lane {
    let mut index = 0;
    while index < 16 {
        table[index] = map.apply(table[index]);
        index += 1;
    }
    table
}

/// Doubling in GF(16), modulo x^4 + x + 1.
pub(super) const DOUBLE_NIBBLE: Matrix = Matrix::from_columns([2, 4, 8, 3, 0, 0, 0, 0]);

/// The low byte of the diffusion matrices' polynomial.
pub(super) const REDUCTION: u8 = 0x1d;

pub(super) const fn times(factor: u8) -> Matrix {
    Matrix::multiplication(factor, 0x100 | REDUCTION as u16)
}

/// With `t` the S-box outputs of one function, the matrices M0 and M1 are
/// `y[i] = t[i] ^ a (t[i ^ 1] ^ t[i ^ 3]) ^ b (t[i ^ 2] ^ t[i ^ 3])`, with `(a, b)` = (2, 4) and (8, 2).
/// These are the sums that are doubled, and those that are multiplied by 4 in F0 and by 8 in F1.
#[inline(always)]
pub(super) const fn sums(t: u64) -> [u64; 2] {
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const EVEN_PAIRS: u64 = 0x0000_ffff_0000_ffff;
    let one = (t & EVEN_BYTES) << 8 | t >> 8 & EVEN_BYTES;
    let two = (t & EVEN_PAIRS) << 16 | t >> 16 & EVEN_PAIRS;
    let three = (one & EVEN_PAIRS) << 16 | one >> 16 & EVEN_PAIRS;
    let exchanged = (one ^ two) & F1_BYTES;
    [one ^ three ^ exchanged, two ^ three ^ exchanged]
}

/// M0 and M1 on a word. Each is its own inverse.
pub(super) const fn diffuse(t: u64) -> u64 {
    const fn double(bytes: u64) -> u64 {
        (bytes << 1 & !EACH_BYTE) ^ ((bytes >> 7 & EACH_BYTE) * REDUCTION as u64)
    }
    let [once, more] = sums(t);
    t ^ double(once ^ double(more & !F1_BYTES ^ double(more) & F1_BYTES))
}
