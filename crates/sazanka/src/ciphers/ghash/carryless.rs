//! Carry-less multiplication from integer multiplication, for CPUs that lack the instruction.
//!
//! Each operand is split into four parts that keep every fourth bit. In the integer product of two
//! parts a column sums fewer than 16 ones, so its carries die in the gap before the next column
//! (the method is described in Pornin, "Constant-Time Mul", bearssl.org). This is constant-time
//! wherever the multiplier is; the Cortex-M3's long multiply is not.

const EVERY_FOURTH: u128 = u128::MAX / 15;

/// The product of two polynomials over GF(2), with bit `i` the coefficient of x^i.
#[inline(always)]
pub(crate) fn multiply(a: u64, b: u64) -> u128 {
    if cfg!(target_pointer_width = "64") { by_wide_products(a, b) } else { by_halves(a, b) }
}

#[inline(always)]
fn by_wide_products(a: u64, b: u64) -> u128 {
    let comb = EVERY_FOURTH as u64;
    let mut product = 0;
    for column in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            // Without the low four bits of `a`, a column sums 15 ones at most.
            let (a, b) = (a & !15 & comb << i, b & comb << ((column + 4 - i) % 4));
            sum ^= u128::from(a) * u128::from(b);
        }
        product |= sum & EVERY_FOURTH << column;
    }
    // Four bits of `a` times a part of `b` never overlap, so nothing carries.
    for i in 0..4 {
        product ^= u128::from(a & 15) * u128::from(b & comb << i);
    }
    product
}

/// Karatsuba over 32-bit halves, since a narrow CPU would call a routine for a 128-bit product.
#[inline(always)]
fn by_halves(a: u64, b: u64) -> u128 {
    let (a_low, a_high, b_low, b_high) = (a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32);
    let (low, high) = (multiply_32(a_low, b_low), multiply_32(a_high, b_high));
    let middle = multiply_32(a_low ^ a_high, b_low ^ b_high) ^ low ^ high;
    u128::from(low) ^ u128::from(middle) << 32 ^ u128::from(high) << 64
}

#[inline(always)]
fn multiply_32(a: u32, b: u32) -> u64 {
    let comb = EVERY_FOURTH as u32;
    let mut product = 0;
    for column in 0..4 {
        let mut sum = 0;
        for i in 0..4 {
            sum ^= u64::from(a & comb << i) * u64::from(b & comb << ((column + 4 - i) % 4));
        }
        product |= sum & (EVERY_FOURTH as u64) << column;
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_methods_match_shift_and_add() {
        let edges = [0, 1, 15, 1 << 63, u64::MAX, u64::MAX / 15, !15];
        let mixed = (1..40u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let values = edges.into_iter().chain(mixed);
        for a in values.clone() {
            for b in values.clone() {
                let set_bits = (0..64).filter(|i| b >> i & 1 == 1);
                let expected = set_bits.fold(0, |sum, i| sum ^ u128::from(a) << i);
                assert_eq!(by_wide_products(a, b), expected, "{a:x} * {b:x}");
                assert_eq!(by_halves(a, b), expected, "{a:x} * {b:x}");
            }
        }
    }
}
