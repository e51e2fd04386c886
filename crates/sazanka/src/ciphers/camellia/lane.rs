//! One half block in one lane: the round with the shortest latency, for serial modes, short
//! messages and the key schedule.
//!
//! A half is the low 64-bit word of its lane, so byte `i` is at position `7 - i`. The high word
//! holds leftovers that nothing reads.

use super::algebra::{Basis, INPUT_ROTATION, OUTPUT_ROTATION, S4_BYTES, f_constant, p_row};
use crate::arch::{Lane, Simd, Vector, Words};
use crate::ciphers::gf256::Matrix;
use crate::ciphers::slicing::{Filter, UNSHIFT_ROWS, apply_linear, filter};

/// Both bases store a half alike; they differ in what follows the S-box instruction.
pub(super) const fn basis(gfni: bool) -> Basis {
    if gfni { Basis::INVERSION } else { Basis::AES }
}

/// How an S-box's output can be rotated by the time that it enters the next one.
const ROTATIONS: [u32; 4] = [0, 1, 7, 2];

// Sets of S-boxes, numbered from 1 as in the specification. Those in a set have the same output
// rotation, so their outputs are added before the filter.
const T1: u8 = 1 << 0;
const T2: u8 = 1 << 1;
const T3: u8 = 1 << 2;
const T4: u8 = 1 << 3;
const T5: u8 = 1 << 4;
const T6: u8 = 1 << 5;
const T7: u8 = 1 << 6;
const T8: u8 = 1 << 7;

/// The round as shuffles: 16 sums of S-box outputs go through one filter for each rotation, and
/// each output byte takes at most one sum from each filter, besides the one at its own position.
struct Plan {
    addends: [Lane; 2],
    filters: [Filter; 4],
    picks: [Lane; 4],
    constant: u64,
}

impl Plan {
    /// For a target half that is `stored` in the basis, or in its natural form.
    const fn new(gfni: bool, stored: bool) -> Self {
        // `s4` rotates its input, which changes the sums that reach bytes 4 and 7 unrotated.
        let (fourth, seventh, last) =
            if stored { (T3 | T6, T3 | T6, T4 | T8) } else { (T4 | T7, T4 | T8, T3 | T6) };
        #[rustfmt::skip]
        let sums = [
            T4 | T7, seventh, T7 | T8, T1 | T8, fourth, T1 | T8, T1 | T8, T1 | T8,
            T2 | T5, T1, T2, T3, T5, T6, T7, last,
        ];

        let basis = basis(gfni);
        let constant = f_constant(basis.output_constant);
        let mut plan = Self {
            addends: [[0x80; 16]; 2],
            filters: [[[0; 16]; 2]; 4],
            picks: [[0x80; 16]; 4],
            constant: if stored { basis.store(constant) } else { constant },
        };

        let mut position = 0;
        while position < 16 {
            let (mut left, mut addend) = (sums[position], 0);
            while left != 0 {
                let source = 7 - left.trailing_zeros() as usize;
                plan.addends[addend][position] =
                    if gfni { source as u8 } else { UNSHIFT_ROWS[source] };
                (left, addend) = (left & (left - 1), addend + 1);
            }
            position += 1;
        }

        let mut index = 0;
        while index < 4 {
            let rotated = basis.output.then(Matrix::rotation(ROTATIONS[index]));
            let map = if stored { rotated.then(basis.plain) } else { rotated };
            plan.filters[index] = filter(gfni, map, 0);
            let mut byte = 0;
            while byte < 8 {
                let own = if index == 0 { sums[7 - byte] } else { 0 };
                let needed = sources(byte, ROTATIONS[index], stored) ^ own;
                if needed != 0 {
                    let mut position = 0;
                    while sums[position] != needed {
                        position += 1;
                    }
                    plan.picks[index][7 - byte] = position as u8;
                }
                byte += 1;
            }
            index += 1;
        }
        plan
    }
}

/// The S-boxes whose output reaches `byte` rotated by `rotation`.
const fn sources(byte: usize, rotation: u32, stored: bool) -> u8 {
    let (mut set, mut source) = (0, 0);
    while source < 8 {
        let total = OUTPUT_ROTATION[source] + if stored { INPUT_ROTATION[byte] } else { 0 };
        set |= ((total % 8 == rotation) as u8) << source;
        source += 1;
    }
    set & p_row(byte)
}

/// `target ^ offset ^ F(source)`, for a stored `source` that has its key and the basis's constant.
#[inline(always)]
pub(super) fn round<S: Simd, const STORED: bool>(
    simd: S,
    source: S::V,
    target: S::V,
    offset: S::V,
) -> S::V {
    let plan = const { &Plan::new(S::GFNI, STORED) };
    let outputs = if S::GFNI {
        source.invert_affine(simd.splat64(const { Matrix::IDENTITY.gfni() }))
    } else {
        source.aes_last_round(simd.zero())
    };
    let sums = pick(simd, outputs, &plan.addends[0]) ^ pick(simd, outputs, &plan.addends[1]);

    // The pins keep each XOR where its operands arrive in time.
    let early = (target ^ offset ^ simd.splat64(plan.constant)).pin();
    let unrotated = apply_linear(simd, sums, &plan.filters[0]);
    let left = apply_linear(simd, sums, &plan.filters[1]);
    let right = apply_linear(simd, sums, &plan.filters[2]);
    let first = (early ^ unrotated).pin();
    let second = (pick(simd, unrotated, &plan.picks[0]) ^ pick(simd, left, &plan.picks[1])).pin();
    let third = (first ^ pick(simd, right, &plan.picks[2])).pin();
    if STORED {
        let twice = apply_linear(simd, sums, &plan.filters[3]);
        (second ^ pick(simd, twice, &plan.picks[3])).pin() ^ third
    } else {
        second ^ third
    }
}

#[inline(always)]
fn pick<S: Simd>(simd: S, vector: S::V, positions: &Lane) -> S::V {
    // Pinned, or the compiler may trade the one shuffle for several of its own.
    vector.shuffle(simd.broadcast(positions).pin())
}

/// Both words of each lane into the basis.
#[inline(always)]
pub(super) fn to_stored<S: Simd>(simd: S, words: S::V) -> S::V {
    let plain = const { &filter(S::GFNI, basis(S::GFNI).map(0), 0) };
    let rotated = const { &filter(S::GFNI, basis(S::GFNI).map(1), 0) };
    convert(simd, words, plain, rotated)
}

#[inline(always)]
pub(super) fn to_natural<S: Simd>(simd: S, words: S::V) -> S::V {
    let plain = const { &filter(S::GFNI, basis(S::GFNI).map(0).inverse(), 0) };
    let rotated = const { &filter(S::GFNI, basis(S::GFNI).map(1).inverse(), 0) };
    convert(simd, words, plain, rotated)
}

#[inline(always)]
fn convert<S: Simd>(simd: S, words: S::V, plain: &Filter, rotated: &Filter) -> S::V {
    let s4_bytes = simd.splat64(S4_BYTES);
    s4_bytes.select(apply_linear(simd, words, rotated), apply_linear(simd, words, plain))
}

/// FL's `low ^= (high & key) <<< 1`, on a natural half.
#[inline(always)]
pub(super) fn and_step<S: Simd>(simd: S, half: S::V, key: S::V) -> S::V {
    let masked = half & (key & simd.splat64(0x7fff_ffff << 32)).pin();
    (half ^ (half & key).shr64(63)).pin() ^ masked.shr64(31)
}

/// FL's `high ^= low | key`.
#[inline(always)]
pub(super) fn or_step<V: Vector>(half: V, key: V) -> V {
    half ^ (half | key).shl64(32)
}
