//! The key schedule, over whichever F-function the back end has.

use crate::arch::wipe;

const SIGMA: [u64; 6] = [
    0xa09e_667f_3bcc_908b,
    0xb67a_e858_4caa_73b2,
    0xc6ef_372f_e94f_82be,
    0x54ff_53a5_f1d3_6f1c,
    0x10e5_27fa_de68_2d1d,
    0xb056_88c2_b3e6_c1fd,
];

/// The 34 subkeys of a long key, rounded up to whole vectors.
pub(super) const SUBKEY_ROOM: usize = 40;

/// The subkeys in the order of their use, each little-endian: two for whitening, then for each
/// group six round keys and two more, for FL or for the final whitening.
#[derive(Clone)]
pub(super) struct Subkeys {
    pub(super) words: [[u8; 8]; SUBKEY_ROOM],
    /// Groups of six rounds: three or four.
    pub(super) groups: usize,
}

/// The ten subkeys around one group, as a direction meets them.
#[derive(Clone, Copy)]
pub(super) struct Group<'a, const DECRYPT: bool>(&'a [[u8; 8]]);

impl<const DECRYPT: bool> Group<'_, DECRYPT> {
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        u64::from_le_bytes(self.0[if DECRYPT { 9 - index } else { index }])
    }

    #[inline(always)]
    pub(super) fn round(self, round: usize) -> u64 {
        self.word(2 + round)
    }

    /// The keys of FL and of its inverse, after the group.
    #[inline(always)]
    pub(super) fn layer(self) -> [u64; 2] {
        [self.word(8), self.word(9)]
    }
}

impl Subkeys {
    pub(super) const EMPTY: Self = Self { words: [[0; 8]; SUBKEY_ROOM], groups: 0 };

    #[inline(always)]
    pub(super) fn group<const DECRYPT: bool>(&self, step: usize) -> Group<'_, DECRYPT> {
        let group = if DECRYPT { self.groups.wrapping_sub(1 + step) } else { step };
        Group(&self.words[8 * (group & 3)..][..10])
    }

    /// The whitening of the input's two halves; then of the output's.
    #[inline(always)]
    pub(super) fn whitening<const DECRYPT: bool>(&self) -> [[u64; 2]; 2] {
        let first = self.group::<false>(0);
        let last = self.group::<false>(self.groups.wrapping_sub(1));
        let (plaintext, ciphertext) = ([first.word(0), first.word(1)], last.layer());
        if DECRYPT { [ciphertext, plaintext] } else { [plaintext, ciphertext] }
    }

    #[inline(always)]
    pub(super) fn expand(&mut self, key: &Key, f: impl FFunction) {
        let (kl, kr) = (key.left, key.right);
        let ka = two_rounds(f, two_rounds(f, kl ^ kr, 0) ^ kl, 2);
        if key.long {
            let kb = two_rounds(f, ka ^ kr, 4);
            #[rustfmt::skip]
            self.fill([
                (kl, 0), (kb, 0), (kr, 15), (ka, 15), (kr, 30), (kb, 30), (kl, 45), (ka, 45),
                (kl, 60), (kr, 60), (kb, 60), (kl, 77), (ka, 77), (kr, 94), (ka, 94), (kl, 111),
                (kb, 111),
            ]);
        } else {
            #[rustfmt::skip]
            self.fill([
                (kl, 0), (ka, 0), (kl, 15), (ka, 15), (ka, 30), (kl, 45), (ka, 45), (ka, 60),
                (kl, 77), (kl, 94), (ka, 94), (kl, 111), (ka, 111),
            ]);
            // k10 is the one subkey that does not pair with its neighbour.
            self.words[13] = (kl.rotate_left(60) as u64).to_le_bytes();
        }
    }

    /// Each pair of subkeys is the two halves of a value rotated left.
    #[inline(always)]
    fn fill<const PAIRS: usize>(&mut self, pairs: [(u128, u32); PAIRS]) {
        for (words, (value, count)) in self.words.as_chunks_mut().0.iter_mut().zip(pairs) {
            let rotated = value.rotate_left(count);
            *words = [((rotated >> 64) as u64).to_le_bytes(), (rotated as u64).to_le_bytes()];
        }
        self.groups = PAIRS / 4;
    }
}

impl Drop for Subkeys {
    fn drop(&mut self) {
        wipe(self.words.as_flattened_mut());
    }
}

/// The specification's KL and KR.
pub(super) struct Key {
    left: u128,
    right: u128,
    long: bool,
}

impl Key {
    /// `None` unless the key has 16, 24 or 32 bytes.
    #[inline]
    pub(super) fn new(key: &[u8]) -> Option<Self> {
        let (&left, rest) = key.split_first_chunk()?;
        let right = if let Ok(half) = rest.try_into().map(u64::from_be_bytes) {
            u128::from(half) << 64 | u128::from(!half)
        } else if rest.is_empty() {
            0
        } else {
            u128::from_be_bytes(rest.try_into().ok()?)
        };
        Some(Self { left: u128::from_be_bytes(left), right, long: !rest.is_empty() })
    }
}

/// The S-boxes and the P layer, on a word that already has its key.
pub(super) trait FFunction: Copy {
    fn f(self, word: u64) -> u64;
}

#[inline(always)]
fn two_rounds(f: impl FFunction, block: u128, first: usize) -> u128 {
    let left = (block >> 64) as u64;
    let right = block as u64 ^ f.f(left ^ SIGMA[first]);
    u128::from(left ^ f.f(right ^ SIGMA[first + 1])) << 64 | u128::from(right)
}
