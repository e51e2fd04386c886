//! Bit slicing for the portable back end: 64 bytes as eight planes, and S-boxes as circuits.

use super::gf256::Matrix;

/// Plane `b` holds bit `b` of each of 64 bytes.
pub(crate) type Planes = [u64; 8];

/// From the Rijndael field to the tower of [`invert`]: GF(16) is GF(2)[a] modulo a^4 + a + 1, and
/// a byte with nibbles `h` and `l` is `h b + l`, where b^2 = b + 9.
pub(crate) const TO_TOWER: Matrix =
    Matrix::from_rows([0xa0, 0x72, 0xac, 0xdc, 0x1a, 0x6c, 0x20, 0xff]);
pub(crate) const FROM_TOWER: Matrix = TO_TOWER.inverse();

/// Turns eight words into planes, and back. Bit `j` of byte `i` of plane `b` is bit `b` of byte `i`
/// of word `j`, so a shift or mask of whole bytes means the same on a plane as on a word.
#[inline(always)]
pub(crate) fn transpose(mut words: [u64; 8]) -> Planes {
    let steps =
        [(1, 0x5555_5555_5555_5555), (2, 0x3333_3333_3333_3333), (4, 0x0f0f_0f0f_0f0f_0f0f)];
    for (distance, mask) in steps {
        for low in 0..8 {
            if low & distance == 0 {
                let swapped = (words[low] >> distance ^ words[low | distance]) & mask;
                words[low | distance] ^= swapped;
                words[low] ^= swapped << distance;
            }
        }
    }
    words
}

/// `matrix * x ^ constant` on every byte. With constant arguments this compiles to bare XORs.
#[inline(always)]
pub(crate) fn affine(planes: Planes, matrix: Matrix, constant: u8) -> Planes {
    let mut output = [0; 8];
    for (row, sum) in output.iter_mut().enumerate() {
        *sum = 0u64.wrapping_sub(u64::from(constant >> row & 1));
        for (column, plane) in planes.iter().enumerate() {
            *sum ^= plane & 0u64.wrapping_sub(u64::from(matrix.column(column) >> row & 1));
        }
    }
    output
}

/// Inversion in the tower field, with zero mapped to zero: `(h b + l)^-1 = (h b + h + l) / d`,
/// where `d = 9 h^2 + l (h + l)`.
#[inline(always)]
pub(crate) fn invert([l0, l1, l2, l3, h0, h1, h2, h3]: Planes) -> Planes {
    let sum = [h0 ^ l0, h1 ^ l1, h2 ^ l2, h3 ^ l3];
    let [p0, p1, p2, p3] = multiply16([l0, l1, l2, l3], sum);
    let inverse = invert16([p0 ^ h0, p1 ^ h1 ^ h3, p2 ^ h3, p3 ^ h0 ^ h2]);
    let [a, b, c, d] = multiply16(inverse, sum);
    let [e, f, g, h] = multiply16(inverse, [h0, h1, h2, h3]);
    [a, b, c, d, e, f, g, h]
}

#[inline(always)]
fn multiply16([a0, a1, a2, a3]: [u64; 4], [b0, b1, b2, b3]: [u64; 4]) -> [u64; 4] {
    let (a03, a23, a12) = (a0 ^ a3, a2 ^ a3, a1 ^ a2);
    [
        (a0 & b0) ^ (a3 & b1) ^ (a2 & b2) ^ (a1 & b3),
        (a1 & b0) ^ (a03 & b1) ^ (a23 & b2) ^ (a12 & b3),
        (a2 & b0) ^ (a1 & b1) ^ (a03 & b2) ^ (a23 & b3),
        (a3 & b0) ^ (a2 & b1) ^ (a1 & b2) ^ (a03 & b3),
    ]
}

/// The algebraic normal form of inversion in GF(16), with common factors drawn out.
#[inline(always)]
fn invert16([a0, a1, a2, a3]: [u64; 4]) -> [u64; 4] {
    let (a01, a12) = (a0 & a1, a1 ^ a2);
    let shared = a12 ^ a3 ^ (a1 & a2 & a3);
    [
        shared ^ a0 ^ (a2 & (a0 | a1)),
        a01 ^ (a2 & (a0 ^ a1)) ^ a3 ^ (a3 & (a1 ^ a01)),
        a01 ^ a2 ^ a3 ^ (a0 & (a2 | a3)),
        shared ^ (a3 & (a0 ^ a12)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_circuit_gives_rijndaels_s_box_on_all_inputs() {
        for byte in 0..=255u8 {
            let planes = affine(transpose([u64::from(byte); 8]), TO_TOWER, 0);
            let output = affine(invert(planes), FROM_TOWER.then(Matrix::AES), Matrix::AES_CONSTANT);
            assert_eq!(
                transpose(output)[5] as u8,
                sazanka_reference::rijndael::S[usize::from(byte)]
            );
        }
    }
}
