//! Arithmetic in GF(2^8). Bit `i` is the coefficient of x^i, and `polynomial` includes x^8.

/// The product of `a` and `b`.
pub const fn mul(mut a: u8, mut b: u8, polynomial: u16) -> u8 {
    let mut product = 0;
    while a != 0 {
        if a & 1 == 1 {
            product ^= b;
        }
        a >>= 1;
        b = (b << 1) ^ ((b >> 7) * polynomial as u8);
    }
    product
}

/// `base` to the power `exponent`.
pub fn pow(base: u8, exponent: usize, polynomial: u16) -> u8 {
    (0..exponent).fold(1, |power, _| mul(base, power, polynomial))
}

/// The multiplicative inverse, with 0 mapped to 0.
pub fn inverse(x: u8, polynomial: u16) -> u8 {
    pow(x, 254, polynomial)
}
