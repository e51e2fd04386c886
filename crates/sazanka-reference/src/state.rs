//! The steps that Square, BKSQ and Rijndael have in common.

use crate::field;

pub(crate) fn add_key(state: &mut [u8], key: &[u8]) {
    assert_eq!(state.len(), key.len(), "wrong block length");
    state.iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
}

pub(crate) fn substitute(state: &mut [u8], sbox: &[u8; 256]) {
    state.iter_mut().for_each(|byte| *byte = sbox[usize::from(*byte)]);
}

/// Multiplies each run of `N` bytes by the circulant matrix whose first row is `row`.
pub(crate) fn mix<const N: usize>(state: &mut [u8], row: [u8; N], polynomial: u16) {
    for run in state.as_chunks_mut::<N>().0 {
        let old = *run;
        for (i, new) in run.iter_mut().enumerate() {
            *new = (0..N).fold(0, |sum, j| sum ^ field::mul(row[j], old[(i + j) % N], polynomial));
        }
    }
}

/// Gives each byte `i` the value that byte `source(i)` had.
pub(crate) fn permute(state: &mut [u8], source: impl Fn(usize) -> usize) {
    let old = state.to_vec();
    state.iter_mut().enumerate().for_each(|(i, new)| *new = old[source(i)]);
}

pub(crate) const fn invert(sbox: &[u8; 256]) -> [u8; 256] {
    let mut inverse = [0; 256];
    let mut x = 0;
    while x < 256 {
        inverse[sbox[x] as usize] = x as u8;
        x += 1;
    }
    inverse
}
