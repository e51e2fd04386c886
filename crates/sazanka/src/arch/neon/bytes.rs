//! Byte and AES operations.

use super::Quad;
use crate::arch::Vector;
use core::arch::aarch64::*;
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

/// Methods that are each one intrinsic on two vectors.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(proven!($intrinsic(self.0, other.0)))
        }
    )*};
}

macro_rules! zips {
    ($($name:ident = $low:ident, $high:ident, $to_words:ident, $to_bytes:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> [Self; 2] {
            let (a, b) = proven!(($to_words(self.0), $to_words(other.0)));
            proven!([Self($to_bytes($low(a, b))), Self($to_bytes($high(a, b)))])
        }
    )*};
}

impl BitXor for Quad {
    type Output = Self;
    binary! { bitxor = veorq_u8; }
}

impl BitXorAssign for Quad {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

impl BitAnd for Quad {
    type Output = Self;
    binary! { bitand = vandq_u8; }
}

impl BitOr for Quad {
    type Output = Self;
    binary! { bitor = vorrq_u8; }
}

// Arm's AES instructions XOR the key first. Each step below passes zero and XORs afterwards; the
// compiler moves that XOR into the next step's key operand.
impl Vector for Quad {
    binary! {
        and_not = vbicq_u8;
        shuffle = vqtbl1q_u8;
        add8 = vaddq_u8;
    }

    zips! {
        zip16 = vzip1q_u16, vzip2q_u16, vreinterpretq_u16_u8, vreinterpretq_u8_u16;
        zip32 = vzip1q_u32, vzip2q_u32, vreinterpretq_u32_u8, vreinterpretq_u8_u32;
        zip64 = vzip1q_u64, vzip2q_u64, vreinterpretq_u64_u8, vreinterpretq_u8_u64;
    }

    #[inline(always)]
    fn zip8(self, other: Self) -> [Self; 2] {
        proven!([Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))])
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: the slice has 16 bytes, and the store needs no alignment.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn pin(mut self) -> Self {
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags));
        }
        self
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(proven!(vbslq_u8(self.0, set.0, clear.0)))
    }

    #[inline(always)]
    fn sign_mask(self) -> Self {
        Self(proven!(vcltzq_s8(vreinterpretq_s8_u8(self.0))))
    }

    #[inline(always)]
    fn unless_negative(self, value: Self) -> Self {
        value.and_not(self.sign_mask())
    }

    #[inline(always)]
    fn high_nibbles(self, _: Self) -> Self {
        Self(proven!(vshrq_n_u8::<4>(self.0)))
    }

    #[inline(always)]
    fn bytes_from<const N: i32>(self, next: Self) -> Self {
        Self(proven!(vextq_u8::<N>(self.0, next.0)))
    }

    #[inline(always)]
    fn unzip_lanes(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn zip_lanes(self, odd: Self) -> [Self; 2] {
        [self, odd]
    }

    #[inline(always)]
    fn lanes_after(self, previous: Self) -> Self {
        previous
    }

    #[inline(always)]
    fn aes_round(self, key: Self) -> Self {
        Self(proven!(vaesmcq_u8(vaeseq_u8(self.0, vdupq_n_u8(0))))) ^ key
    }

    #[inline(always)]
    fn aes_last_round(self, key: Self) -> Self {
        Self(proven!(vaeseq_u8(self.0, vdupq_n_u8(0)))) ^ key
    }

    #[inline(always)]
    fn aes_inverse_round(self, key: Self) -> Self {
        Self(proven!(vaesimcq_u8(vaesdq_u8(self.0, vdupq_n_u8(0))))) ^ key
    }

    #[inline(always)]
    fn aes_inverse_last_round(self, key: Self) -> Self {
        Self(proven!(vaesdq_u8(self.0, vdupq_n_u8(0)))) ^ key
    }

    fn affine(self, _: Self) -> Self {
        unreachable!("kernels ask for this only where `Simd::GFNI` holds")
    }

    fn invert_affine(self, _: Self) -> Self {
        unreachable!("kernels ask for this only where `Simd::GFNI` holds")
    }
}
