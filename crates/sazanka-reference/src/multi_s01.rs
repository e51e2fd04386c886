//! MULTI-S01 (Hitachi's 2001 version) over big-endian PANAMA. No outside vector exists for it.
//!
//! The key and Q are 32 bytes and R is 8. Zero padding loses the message's length.

use crate::panama::{Order, Panama};

/// The product in GF(2^64) modulo x^64 + x^4 + x^3 + x + 1.
pub fn mul(a: u64, b: u64) -> u64 {
    (0..64).rev().fold(0, |sum, i| (sum << 1) ^ ((sum >> 63) * 0x1b) ^ ((a >> i & 1) * b))
}

/// `a` to the power 2^64 - 2.
pub fn inverse(a: u64) -> u64 {
    let power = (0..63).fold(1, |power, _| mul(mul(power, power), a));
    mul(power, power)
}

/// The endless keystream, as words.
pub fn keystream(key: &[u8], q: &[u8]) -> impl Iterator<Item = u64> + use<> {
    let mut panama = Panama::keyed(Order::Big, key, Some(q));
    std::iter::repeat_with(move || words(&panama.pull())).flatten()
}

/// The ciphertext: 16 bytes longer than the padded message.
pub fn encrypt(key: &[u8], q: &[u8], r: &[u8], message: &[u8]) -> Vec<u8> {
    encrypt_with(keystream(key, q), r, message)
}

/// The padded message, or `None` for a forgery.
pub fn decrypt(key: &[u8], q: &[u8], r: &[u8], ciphertext: &[u8]) -> Option<Vec<u8>> {
    decrypt_with(keystream(key, q), r, ciphertext)
}

/// [`encrypt`] under a chosen keystream.
pub fn encrypt_with(keystream: impl Iterator<Item = u64>, r: &[u8], message: &[u8]) -> Vec<u8> {
    let mut padded = message.to_vec();
    padded.resize(message.len().next_multiple_of(8), 0);
    let mut p = words(&padded);
    let (a, b, s) = draw(keystream, p.len() + 2);
    p.extend([s, redundancy(r)]);
    let mut previous = 0;
    let mut ciphertext = Vec::new();
    for (p, b) in p.into_iter().zip(b) {
        let f = p ^ b;
        ciphertext.extend((mul(a, f) ^ previous).to_be_bytes());
        previous = f;
    }
    ciphertext
}

/// [`decrypt`] under a chosen keystream.
pub fn decrypt_with(
    keystream: impl Iterator<Item = u64>,
    r: &[u8],
    ciphertext: &[u8],
) -> Option<Vec<u8>> {
    if ciphertext.len() < 16 || !ciphertext.len().is_multiple_of(8) {
        return None;
    }
    let n = ciphertext.len() / 8;
    let (a, b, s) = draw(keystream, n);
    let a_inverse = inverse(a);
    let mut f = 0;
    let mut p = Vec::new();
    for (c, b) in words(ciphertext).into_iter().zip(b) {
        f = mul(a_inverse, c ^ f);
        p.push(f ^ b);
    }
    let (message, check) = p.split_at(n - 2);
    (check == [s, redundancy(r)]).then(|| message.iter().flat_map(|p| p.to_be_bytes()).collect())
}

/// A, then B1 to Bn, then S.
fn draw(mut keystream: impl Iterator<Item = u64>, n: usize) -> (u64, Vec<u64>, u64) {
    let a = keystream.find(|&word| word != 0).expect("keystream too short");
    let b = keystream.by_ref().take(n).collect();
    (a, b, keystream.next().expect("keystream too short"))
}

fn redundancy(r: &[u8]) -> u64 {
    u64::from_be_bytes(r.try_into().expect("R is 8 bytes"))
}

fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.as_chunks().0.iter().copied().map(u64::from_be_bytes).collect()
}
