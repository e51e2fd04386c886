//! The key schedule, over whichever F-functions the back end has.

use crate::arch::wipe;

pub(super) const MOST_ROUNDS: usize = 26;

/// A block as the two words that the F-functions read, and the two that they are XORed into.
#[inline(always)]
pub(super) const fn unzip(block: u128) -> [u64; 2] {
    let (first, second) = ((block >> 64) as u64, block as u64);
    [first >> 32 << 32 | second >> 32, first << 32 | second & 0xffff_ffff]
}

#[inline(always)]
pub(super) const fn zip([sources, targets]: [u64; 2]) -> u128 {
    // Exchanging the two middle words undoes itself.
    let [first, second] = unzip((sources as u128) << 64 | targets as u128);
    (first as u128) << 64 | second as u128
}

/// Pairs of keys, for F0 and F1 or for the two whitened words, each a big-endian word.
#[derive(Clone)]
pub(super) struct RoundKeys {
    pub(super) keys: [[u8; 8]; MOST_ROUNDS],
    pub(super) whitening: [[u8; 8]; 2],
    pub(super) rounds: usize,
}

/// F0 and F1 side by side, on a word that already has its keys.
pub(super) trait FFunctions: Copy {
    fn f(self, word: u64) -> u64;
}

impl RoundKeys {
    pub(super) const EMPTY: Self =
        Self { keys: [[0; 8]; MOST_ROUNDS], whitening: [[0; 8]; 2], rounds: 0 };

    #[inline(always)]
    pub(super) fn used(&self) -> &[[u8; 8]] {
        &self.keys[..self.rounds.min(MOST_ROUNDS)]
    }

    #[inline(always)]
    pub(super) fn expand(&mut self, key: &Key, f: impl FFunctions) {
        let Key { left, right, constants, rounds } = *key;
        let long = rounds > 18;
        let (setup, constants) = constants.split_at(if long { 20 } else { 12 });
        let mut intermediate =
            if long { gfn8(f, [left, right], setup) } else { [gfn4(f, left, setup), 0] };

        // Chained iterators here compile to dead paths that the disassembly check cannot rule out.
        for pass in 0..rounds.min(MOST_ROUNDS) / 2 {
            let (high, low) = (constants[2 * pass], constants[2 * pass + 1]);
            let side = if long { pass / 2 % 2 } else { 0 };
            let key = if long && side == 0 { right } else { left };
            let value = intermediate[side] ^ if pass % 2 == 1 { key } else { 0 };
            self.keys[2 * pass] = ((value >> 64) as u64 ^ high).to_be_bytes();
            self.keys[2 * pass + 1] = (value as u64 ^ low).to_be_bytes();
            intermediate[side] = double_swap(intermediate[side]);
        }
        self.whitening.as_flattened_mut().copy_from_slice(&(left ^ right).to_be_bytes());
        self.rounds = rounds;
    }
}

impl Drop for RoundKeys {
    fn drop(&mut self) {
        wipe(self.keys.as_flattened_mut());
        wipe(self.whitening.as_flattened_mut());
    }
}

/// The specification's KL and KR, with what else follows from the key's length.
pub(super) struct Key {
    left: u128,
    right: u128,
    constants: &'static [u64; 46],
    rounds: usize,
}

impl Key {
    /// `None` unless the key has 16, 24 or 32 bytes.
    pub(super) fn new(key: &[u8]) -> Option<Self> {
        let (&left, rest) = key.split_first_chunk()?;
        let left = u128::from_be_bytes(left);
        let (right, constants, rounds) = if rest.is_empty() {
            (0, const { &constants(0x428a) }, 18)
        } else if let Ok(half) = rest.try_into().map(u64::from_be_bytes) {
            (u128::from(half) << 64 | !left >> 64, const { &constants(0x7137) }, 22)
        } else {
            (u128::from_be_bytes(rest.try_into().ok()?), const { &constants(0xb5c0) }, 26)
        };
        Some(Self { left, right, constants, rounds })
    }
}

/// The specification's CON, two to a word.
const fn constants(mut t: u16) -> [u64; 46] {
    let (mut words, mut index) = ([0; 46], 0);
    while index < 46 {
        let first = ((t ^ 0xb7e1) as u64) << 16 | (!t).rotate_left(1) as u64;
        let second = ((!t ^ 0x243f) as u64) << 16 | t.rotate_left(8) as u64;
        words[index] = first << 32 | second;
        t = (t >> 1) ^ ((t & 1) * 0xd418);
        index += 1;
    }
    words
}

/// DoubleSwap: bits 7-63, 121-127, 0-6 and 64-120, numbered from the top.
#[inline(always)]
fn double_swap(value: u128) -> u128 {
    let (high, low) = ((value >> 64) as u64, value as u64);
    u128::from(high << 7 | low & 0x7f) << 64 | u128::from(high >> 57 << 57 | low >> 7)
}

#[inline(always)]
fn gfn4(f: impl FFunctions, block: u128, keys: &[u64]) -> u128 {
    let [mut sources, mut targets] = unzip(block);
    for key in keys {
        (sources, targets) = (targets ^ f.f(sources ^ key), sources.rotate_left(32));
    }
    // The last round has no rotation.
    zip([sources, targets]).rotate_right(32)
}

#[inline(always)]
fn gfn8(f: impl FFunctions, [left, right]: [u128; 2], keys: &[u64]) -> [u128; 2] {
    let [mut first, mut second] = [unzip(left), unzip(right)];
    let mut output = [left, right];
    for [first_key, second_key] in keys.as_chunks().0 {
        let ([a, b], [c, d]) = (first, second);
        let (b, d) = (b ^ f.f(a ^ first_key), d ^ f.f(c ^ second_key));
        output = [zip([a, b]), zip([c, d])];
        (first, second) = ([b, a << 32 | c >> 32], [d, c << 32 | a >> 32]);
    }
    output
}
