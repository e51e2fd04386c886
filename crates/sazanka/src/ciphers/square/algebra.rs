//! Square's S-box and θ as linear maps around Rijndael's inversion.
//!
//! The S-box is `B inv(A x) + b1`, where `A` carries Square's field onto Rijndael's. The vector
//! kernels keep the state ready for the next AES instruction: an entry map takes it there, an exit
//! map takes the instruction's output back, and between rounds the two merge with θ's multipliers.
//! The constants go into the round keys.

use crate::ciphers::gf256::Matrix;

pub(super) const MODULUS: u16 = 0x1f5;

pub(super) const A: Matrix = Matrix::from_rows([0xb0, 0xe4, 0xee, 0xa8, 0xa4, 0xd8, 0x72, 0xc7]);
pub(super) const B: Matrix = Matrix::from_rows([0x0a, 0x99, 0xa9, 0x05, 0xe3, 0x83, 0xfb, 0xed]);
pub(super) const CONSTANT: u8 = 0xb1;

/// From the output of Rijndael's S-box to that of Square's, but for [`OFFSET`].
const FROM_AES: Matrix = Matrix::AES.inverse().then(B);
pub(super) const OFFSET: u8 = FROM_AES.apply(Matrix::AES_CONSTANT) ^ CONSTANT;

/// The entry map of encryption, and of decryption. Each undoes the other direction's exit map.
const ENTRIES: [Matrix; 2] = [A, FROM_AES.inverse()];
const EXITS: [Matrix; 2] = [FROM_AES, A.inverse()];

pub(super) const fn entry(inverse: bool) -> Matrix {
    ENTRIES[inverse as usize]
}

pub(super) const fn exit(inverse: bool) -> Matrix {
    EXITS[inverse as usize]
}

pub(super) const fn times(factor: u8) -> Matrix {
    Matrix::multiplication(factor, MODULUS)
}

/// θ, or its inverse, between the exit and entry maps: byte `j` of a row becomes the sum of map `k`
/// of byte `j + k`.
pub(super) const fn theta(inverse: bool) -> [Matrix; 4] {
    let factors = if inverse { [0x0e, 0x0b, 0x0d, 0x09] } else { [2, 3, 1, 1] };
    let (mut maps, mut k) = ([Matrix::IDENTITY; 4], 0);
    while k < 4 {
        maps[k] = exit(inverse).then(times(factors[k])).then(entry(inverse));
        k += 1;
    }
    maps
}

/// π: byte `4 i + j` comes from byte `4 j + i`.
pub(super) const fn pi(index: usize) -> usize {
    index % 4 * 4 + index / 4
}
