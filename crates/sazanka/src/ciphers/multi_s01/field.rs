//! GF(2^64) modulo x^64 + x^4 + x^3 + x + 1, with bit `i` the coefficient of x^i.

use crate::arch::{Lane, Simd, Vector, Words};
use crate::ciphers::ghash::carryless;

/// Multiplication, on integers or on the low half of a vector.
pub(super) trait Field: Copy {
    type Element: Copy;

    fn element(self, word: u64) -> Self::Element;
    fn word(self, element: Self::Element) -> u64;
    fn add(self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn multiply(self, a: Self::Element, b: Self::Element) -> Self::Element;

    /// a^(2^64 - 2), by the same 63 squarings and 10 multiplications for every `a` (Itoh-Tsujii).
    #[inline(always)]
    fn invert(self, a: Self::Element) -> Self::Element {
        // a^(2^k - 1), whose exponent is k ones, for k = 1, 3, 7, 15, 31, 63.
        let (mut ones, mut k) = (a, 1);
        while k < 63 {
            let mut shifted = ones;
            for _ in 0..k {
                shifted = self.multiply(shifted, shifted);
            }
            ones = self.multiply(shifted, ones);
            ones = self.multiply(self.multiply(ones, ones), a);
            k = 2 * k + 1;
        }
        self.multiply(ones, ones)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Integers;

impl Field for Integers {
    type Element = u64;

    #[inline(always)]
    fn element(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn word(self, element: u64) -> u64 {
        element
    }

    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline]
    fn multiply(self, a: u64, b: u64) -> u64 {
        let product = carryless::multiply(a, b);
        let (low, mut high) = (product as u64, (product >> 64) as u64);
        // x^64 = (1 + x)(1 + x^3). The bits that this would push past x^63 are folded in first.
        high ^= high >> 60 ^ high >> 61;
        high ^= high << 1;
        low ^ high ^ high << 3
    }
}

/// The field on every 64-bit word of a vector.
#[derive(Clone, Copy)]
pub(super) struct Vectors<S>(pub(super) S);

impl<S: Simd> Vectors<S> {
    /// The big-endian words at the start of `bytes`.
    #[inline(always)]
    pub(super) fn load(self, bytes: &[u8]) -> S::V {
        self.swap_bytes(self.0.load(bytes))
    }

    #[inline(always)]
    pub(super) fn swap_bytes(self, words: S::V) -> S::V {
        const SWAP: Lane = [7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8];
        // Pinned, or the compiler merges neighbouring shuffles into more than there were.
        words.pin().shuffle(self.0.broadcast(&SWAP)).pin()
    }

    /// Each word of `words` times the low half of its lane of `factor`.
    #[inline(always)]
    pub(super) fn scale(self, words: S::V, factor: S::V) -> S::V {
        self.reduce(words.clmul::<0x00>(factor), words.clmul::<0x01>(factor))
    }

    /// Reduces the products in each lane to a word each, as [`Integers::multiply`] does.
    #[inline(always)]
    pub(super) fn reduce(self, first: S::V, second: S::V) -> S::V {
        // n ^ n >> 1 for the top four bits of a product, of which the highest is never set.
        const OVERFLOW: Lane = [0, 1, 3, 2, 6, 7, 5, 4, 0, 0, 0, 0, 0, 0, 0, 0];
        let [low, mut high] = first.zip64(second);
        high ^= self.0.broadcast(&OVERFLOW).shuffle(high.shr64(60));
        high ^= high.add64(high);
        low ^ high ^ high.shl64(3)
    }
}

impl<S: Simd> Field for Vectors<S> {
    type Element = S::V;

    #[inline(always)]
    fn element(self, word: u64) -> S::V {
        self.0.splat64(word)
    }

    #[inline(always)]
    fn word(self, element: S::V) -> u64 {
        let mut lane = [0; 16];
        self.0.lane(element, 0).store(&mut lane);
        u128::from_le_bytes(lane) as u64
    }

    #[inline(always)]
    fn add(self, a: S::V, b: S::V) -> S::V {
        a ^ b
    }

    #[inline(always)]
    fn multiply(self, a: S::V, b: S::V) -> S::V {
        let product = a.clmul::<0x00>(b);
        self.reduce(product, product)
    }
}
