//! POLYVAL's field on plain integers.

use super::carryless::multiply;
use crate::arch::opaque;

/// The modulus without its leading term.
const MODULUS: u128 = 0xc2 << 120 | 1;

pub(super) fn times_x(a: u128) -> u128 {
    // Hidden from the compiler, which would otherwise see a choice and might branch on it.
    let overflow = opaque(((a >> 96) as i32 >> 31) as u32) as i32;
    a << 1 ^ MODULUS & overflow as u128
}

/// a·b·x^-128.
#[inline]
pub(super) fn product(a: u128, b: u128) -> u128 {
    let (a_low, a_high, b_low, b_high) = (a as u64, (a >> 64) as u64, b as u64, (b >> 64) as u64);
    let (low, high) = (multiply(a_low, b_low), multiply(a_high, b_high));
    let middle = multiply(a_low ^ a_high, b_low ^ b_high) ^ low ^ high;
    high ^ over_x64(middle ^ over_x64(low))
}

/// a·x^-64, where x^-64 = x^64 + x^63 + x^62 + x^57.
#[inline(always)]
fn over_x64(a: u128) -> u128 {
    let low = u128::from(a as u64);
    a.rotate_left(64) ^ low << 63 ^ low << 62 ^ low << 57
}

/// The product of `a` and `exponent` factors `h`. The exponent is a length, so it is public.
pub(super) fn times_power(mut a: u128, mut h: u128, mut exponent: u64) -> u128 {
    while exponent != 0 {
        if exponent & 1 == 1 {
            a = product(a, h);
        }
        h = product(h, h);
        exponent >>= 1;
    }
    a
}
