//! Vector operations on little-endian 32- and 64-bit words.

use super::Simd;

/// Shift counts are public constants, below the word's width.
pub(crate) trait Words: Copy {
    /// This instruction set on two lanes at most, for work that comes 32 bytes at a time.
    type TwoLanes: Simd;

    /// Whether [`Self::clmul`] is one instruction, rather than one for each lane.
    const WIDE_CLMUL: bool;

    fn two_lanes(self) -> Self::TwoLanes;

    fn add32(self, other: Self) -> Self;
    fn add64(self, other: Self) -> Self;
    fn shl32(self, count: u32) -> Self;
    fn shr32(self, count: u32) -> Self;
    fn shl64(self, count: u32) -> Self;
    fn shr64(self, count: u32) -> Self;
    /// Rotates word `i` of each lane left by `counts[i]`, a public constant from 1 to 31.
    fn rotate_left32(self, counts: [u32; 4]) -> Self;

    /// Two words of `self`, then two of `other`, numbered by the bit pairs of `PICKS` from the lowest.
    fn pick32<const PICKS: i32>(self, other: Self) -> Self;

    /// The 128-bit carry-less product of one half of each lane of `self` and one of `other`.
    /// Bit 0 of `HALVES` picks the high half of `self`, and bit 4 that of `other`.
    fn clmul<const HALVES: i32>(self, other: Self) -> Self;
}
