//! Camellia (RFC 3713). Everything is big-endian.

use crate::BlockCipher;

/// Camellia with its subkeys, numbered from 0 where the specification counts from 1.
#[derive(Clone)]
pub struct Camellia {
    /// Whitening keys.
    pub kw: [u64; 4],
    /// One key for each round.
    pub k: Vec<u64>,
    /// Keys of the FL and FL⁻¹ layers.
    pub ke: Vec<u64>,
}

impl Camellia {
    /// Expands a key of 16, 24 or 32 bytes.
    pub fn new(key: &[u8]) -> Self {
        let (kl, kr) = kl_kr(key);
        let (ka, kb) = ka_kb(key);
        let subkeys = |list: &[(u128, u32)]| -> Vec<u64> {
            list.iter().flat_map(|&(value, count)| halves(value.rotate_left(count))).collect()
        };
        #[rustfmt::skip]
        let (kw, k, ke) = if key.len() == 16 {
            let mut k = subkeys(&[
                (ka, 0), (kl, 15), (ka, 15),
                (kl, 45), (ka, 45), (ka, 60),
                (kl, 94), (ka, 94), (kl, 111),
            ]);
            // k9 and k10 are the one pair that comes from two values.
            k[9] = halves(kl.rotate_left(60))[1];
            (subkeys(&[(kl, 0), (ka, 111)]), k, subkeys(&[(ka, 30), (kl, 77)]))
        } else {
            let k = subkeys(&[
                (kb, 0), (kr, 15), (ka, 15),
                (kb, 30), (kl, 45), (ka, 45),
                (kr, 60), (kb, 60), (kl, 77),
                (kr, 94), (ka, 94), (kl, 111),
            ]);
            (subkeys(&[(kl, 0), (kb, 111)]), k, subkeys(&[(kr, 30), (kl, 60), (ka, 77)]))
        };
        Self { kw: [kw[0], kw[1], kw[2], kw[3]], k, ke }
    }

    /// Keeps the first `rounds` rounds, the FL layers between them and both whitenings.
    pub fn with_rounds(mut self, rounds: usize) -> Self {
        assert!((1..=self.rounds()).contains(&rounds), "no such round");
        self.k.truncate(rounds);
        self.ke.truncate(2 * ((rounds - 1) / 6));
        self
    }
}

impl BlockCipher for Camellia {
    fn block_len(&self) -> usize {
        16
    }

    fn rounds(&self) -> usize {
        self.k.len()
    }

    /// A state is `L | R` after the round's swap, and after the FL layer if one follows.
    fn trace(&self, block: &mut [u8], watch: &mut dyn FnMut(&[u8])) {
        let [mut l, mut r] = halves(read(block) ^ join(self.kw[0], self.kw[1]));
        watch(&join(l, r).to_be_bytes());
        for (round, &k) in (1..).zip(&self.k) {
            (l, r) = (r ^ f(l, k), l);
            if round % 6 == 0 && round < self.rounds() {
                l = fl(l, self.ke[round / 3 - 2]);
                r = fl_inv(r, self.ke[round / 3 - 1]);
            }
            watch(&join(l, r).to_be_bytes());
        }
        block.copy_from_slice(&join(r ^ self.kw[2], l ^ self.kw[3]).to_be_bytes());
    }

    fn decrypt(&self, block: &mut [u8]) {
        let [mut r, mut l] = halves(read(block) ^ join(self.kw[2], self.kw[3]));
        for round in (1..=self.rounds()).rev() {
            if round % 6 == 0 && round < self.rounds() {
                l = fl_inv(l, self.ke[round / 3 - 2]);
                r = fl(r, self.ke[round / 3 - 1]);
            }
            (l, r) = (r, l ^ f(r, self.k[round - 1]));
        }
        block.copy_from_slice(&join(l ^ self.kw[0], r ^ self.kw[1]).to_be_bytes());
    }
}

/// The F-function.
pub fn f(x: u64, k: u64) -> u64 {
    let sboxes = [&S1, &S2, &S3, &S4, &S2, &S3, &S4, &S1];
    let x = (x ^ k).to_be_bytes();
    u64::from_be_bytes(p(std::array::from_fn(|i| sboxes[i][usize::from(x[i])])))
}

/// The P-function, F's linear layer.
pub fn p([t1, t2, t3, t4, t5, t6, t7, t8]: [u8; 8]) -> [u8; 8] {
    [
        t1 ^ t3 ^ t4 ^ t6 ^ t7 ^ t8,
        t1 ^ t2 ^ t4 ^ t5 ^ t7 ^ t8,
        t1 ^ t2 ^ t3 ^ t5 ^ t6 ^ t8,
        t2 ^ t3 ^ t4 ^ t5 ^ t6 ^ t7,
        t1 ^ t2 ^ t6 ^ t7 ^ t8,
        t2 ^ t3 ^ t5 ^ t7 ^ t8,
        t3 ^ t4 ^ t5 ^ t6 ^ t8,
        t1 ^ t4 ^ t5 ^ t6 ^ t7,
    ]
}

/// The FL-function.
pub fn fl(x: u64, k: u64) -> u64 {
    let (mut xh, mut xl) = ((x >> 32) as u32, x as u32);
    xl ^= (xh & (k >> 32) as u32).rotate_left(1);
    xh ^= xl | k as u32;
    u64::from(xh) << 32 | u64::from(xl)
}

/// The FL⁻¹-function.
pub fn fl_inv(x: u64, k: u64) -> u64 {
    let (mut xh, mut xl) = ((x >> 32) as u32, x as u32);
    xh ^= xl | k as u32;
    xl ^= (xh & (k >> 32) as u32).rotate_left(1);
    u64::from(xh) << 32 | u64::from(xl)
}

/// The key's two halves, KL and KR.
pub fn kl_kr(key: &[u8]) -> (u128, u128) {
    match key.len() {
        16 => (read(key), 0),
        24 => {
            let last = read(&key[8..]) as u64;
            (read(&key[..16]), join(last, !last))
        }
        32 => (read(&key[..16]), read(&key[16..])),
        len => panic!("Camellia takes no key of {len} bytes"),
    }
}

/// The derived keys KA and KB. A 16-byte key does not use KB.
pub fn ka_kb(key: &[u8]) -> (u128, u128) {
    let two_rounds = |x: u128, first: usize| {
        let [mut l, mut r] = halves(x);
        r ^= f(l, SIGMA[first]);
        l ^= f(r, SIGMA[first + 1]);
        join(l, r)
    };
    let (kl, kr) = kl_kr(key);
    let ka = two_rounds(two_rounds(kl ^ kr, 0) ^ kl, 2);
    (ka, two_rounds(ka ^ kr, 4))
}

fn read(block: &[u8]) -> u128 {
    u128::from_be_bytes(block.try_into().expect("wrong block length"))
}

fn halves(x: u128) -> [u64; 2] {
    [(x >> 64) as u64, x as u64]
}

fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// The key schedule's constants Σ1 to Σ6.
pub const SIGMA: [u64; 6] = [
    0xa09e667f3bcc908b,
    0xb67ae8584caa73b2,
    0xc6ef372fe94f82be,
    0x54ff53a5f1d36f1c,
    0x10e527fade682d1d,
    0xb05688c2b3e6c1fd,
];

/// s2(x) = s1(x) <<< 1.
pub static S2: [u8; 256] = rotated_s1(0, 1);
/// s3(x) = s1(x) <<< 7.
pub static S3: [u8; 256] = rotated_s1(0, 7);
/// s4(x) = s1(x <<< 1).
pub static S4: [u8; 256] = rotated_s1(1, 0);

const fn rotated_s1(before: u32, after: u32) -> [u8; 256] {
    let mut sbox = [0; 256];
    let mut x = 0;
    while x < 256 {
        sbox[x] = S1[(x as u8).rotate_left(before) as usize].rotate_left(after);
        x += 1;
    }
    sbox
}

/// The S-box s1.
#[rustfmt::skip]
pub static S1: [u8; 256] = [
    0x70, 0x82, 0x2c, 0xec, 0xb3, 0x27, 0xc0, 0xe5, 0xe4, 0x85, 0x57, 0x35, 0xea, 0x0c, 0xae, 0x41,
    0x23, 0xef, 0x6b, 0x93, 0x45, 0x19, 0xa5, 0x21, 0xed, 0x0e, 0x4f, 0x4e, 0x1d, 0x65, 0x92, 0xbd,
    0x86, 0xb8, 0xaf, 0x8f, 0x7c, 0xeb, 0x1f, 0xce, 0x3e, 0x30, 0xdc, 0x5f, 0x5e, 0xc5, 0x0b, 0x1a,
    0xa6, 0xe1, 0x39, 0xca, 0xd5, 0x47, 0x5d, 0x3d, 0xd9, 0x01, 0x5a, 0xd6, 0x51, 0x56, 0x6c, 0x4d,
    0x8b, 0x0d, 0x9a, 0x66, 0xfb, 0xcc, 0xb0, 0x2d, 0x74, 0x12, 0x2b, 0x20, 0xf0, 0xb1, 0x84, 0x99,
    0xdf, 0x4c, 0xcb, 0xc2, 0x34, 0x7e, 0x76, 0x05, 0x6d, 0xb7, 0xa9, 0x31, 0xd1, 0x17, 0x04, 0xd7,
    0x14, 0x58, 0x3a, 0x61, 0xde, 0x1b, 0x11, 0x1c, 0x32, 0x0f, 0x9c, 0x16, 0x53, 0x18, 0xf2, 0x22,
    0xfe, 0x44, 0xcf, 0xb2, 0xc3, 0xb5, 0x7a, 0x91, 0x24, 0x08, 0xe8, 0xa8, 0x60, 0xfc, 0x69, 0x50,
    0xaa, 0xd0, 0xa0, 0x7d, 0xa1, 0x89, 0x62, 0x97, 0x54, 0x5b, 0x1e, 0x95, 0xe0, 0xff, 0x64, 0xd2,
    0x10, 0xc4, 0x00, 0x48, 0xa3, 0xf7, 0x75, 0xdb, 0x8a, 0x03, 0xe6, 0xda, 0x09, 0x3f, 0xdd, 0x94,
    0x87, 0x5c, 0x83, 0x02, 0xcd, 0x4a, 0x90, 0x33, 0x73, 0x67, 0xf6, 0xf3, 0x9d, 0x7f, 0xbf, 0xe2,
    0x52, 0x9b, 0xd8, 0x26, 0xc8, 0x37, 0xc6, 0x3b, 0x81, 0x96, 0x6f, 0x4b, 0x13, 0xbe, 0x63, 0x2e,
    0xe9, 0x79, 0xa7, 0x8c, 0x9f, 0x6e, 0xbc, 0x8e, 0x29, 0xf5, 0xf9, 0xb6, 0x2f, 0xfd, 0xb4, 0x59,
    0x78, 0x98, 0x06, 0x6a, 0xe7, 0x46, 0x71, 0xba, 0xd4, 0x25, 0xab, 0x42, 0x88, 0xa2, 0x8d, 0xfa,
    0x72, 0x07, 0xb9, 0x55, 0xf8, 0xee, 0xac, 0x0a, 0x36, 0x49, 0x2a, 0x68, 0x3c, 0x38, 0xf1, 0xa4,
    0x40, 0x28, 0xd3, 0x7b, 0xbb, 0xc9, 0x43, 0xc1, 0x15, 0xe3, 0xad, 0xf4, 0x77, 0xc7, 0x80, 0x9e,
];
