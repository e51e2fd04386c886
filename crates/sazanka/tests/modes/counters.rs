//! CTR: widths, carries, wrap-around, seeking and exhaustion.

use crate::{block_ciphers, bytes, reference, xor};
use fastrand::Rng;
use sazanka::hazmat::{Camellia, Ctr, Gcm};
use sazanka::suite::{Cipher, Direction, Key, Mode, Params};
use sazanka::{Backend, Error};

/// `first` plus `index` in its last `width` bytes.
fn counter(first: &[u8], width: usize, index: u64) -> Vec<u8> {
    let (mut block, mut carry) = (first.to_vec(), u128::from(index));
    for byte in block.iter_mut().rev().take(width) {
        carry += u128::from(*byte);
        (*byte, carry) = (carry as u8, carry >> 8);
    }
    block
}

fn keystream(
    cipher: Cipher,
    key: &[u8],
    first: &[u8],
    width: usize,
    offset: u64,
    len: usize,
) -> Vec<u8> {
    let (encrypt, block_len) = (reference(cipher, key), first.len() as u64);
    let blocks = (offset / block_len..).flat_map(|index| encrypt(&counter(first, width, index)));
    blocks.skip((offset % block_len) as usize).take(len).collect()
}

#[test]
fn every_width_wraps_and_every_carry_is_taken() {
    let rng = &mut Rng::with_seed(5);
    for (cipher, block_len) in block_ciphers() {
        let secret = bytes(rng, block_len);
        for (width, ones) in
            (1..=block_len).flat_map(|width| [(width, width.div_ceil(2)), (width, block_len)])
        {
            let mut first = bytes(rng, block_len);
            first[block_len - ones..].fill(0xff);
            first[block_len - 1] -= rng.u8(..70);
            let len = rng.usize(70 * block_len..100 * block_len);
            let expected = keystream(cipher, &secret, &first, width, 0, len);
            let mut params = Params::new(&first);
            params.counter_bits = Some(8 * width);
            for backend in Backend::available() {
                let key = Key::with_backend(cipher, Mode::Ctr, &secret, backend).unwrap();
                assert!(
                    key.encrypt(&params, &vec![0; len]).unwrap() == expected,
                    "{cipher}, width {width}, {backend}"
                );
            }
        }
    }
}

#[test]
fn seeking_reaches_past_2_to_the_32_bytes_and_blocks() {
    let rng = &mut Rng::with_seed(6);
    for (cipher, block_len) in block_ciphers() {
        let (secret, first) = (bytes(rng, block_len), bytes(rng, block_len));
        let key = Key::new(cipher, Mode::Ctr, &secret).unwrap();
        let mut stream = key.start(Direction::Encrypt, &Params::new(&first)).unwrap();
        for near in [1500, 1 << 32, (block_len as u64) << 32, 1 << 63, u64::MAX - 3000].repeat(3) {
            let (offset, len) = (near - rng.u64(..1500), rng.usize(..3000));
            let mut output = Vec::new();
            stream.seek(offset).unwrap();
            stream.update_vec(&vec![0; len], &mut output).unwrap();
            assert!(
                output == keystream(cipher, &secret, &first, block_len, offset, len),
                "{cipher} at {offset}"
            );
        }
    }
}

#[test]
fn an_exhausted_counter_is_an_error_and_leaves_the_data_alone() {
    let cipher = Camellia::new(&[7; 16]).unwrap();
    for (bits, max) in [(8, 1 << 12), (16, 1 << 20), (32, 1 << 36), (56, 1 << 60), (128, u64::MAX)]
    {
        let mut ctr = Ctr::with_counter_bits(&cipher, &[0xab; 16], bits).unwrap();
        ctr.seek(max - 20).unwrap();
        let mut data = [0; 21];
        assert_eq!(ctr.apply_keystream(&mut data), Err(Error::TooLong { algorithm: "ctr", max }));
        assert_eq!(data, [0; 21]);
        ctr.apply_keystream(&mut data[..20]).unwrap();
        assert_eq!(
            data[..20],
            keystream(Cipher::Camellia, &[7; 16], &[0xab; 16], bits / 8, max - 20, 20)
        );
        assert!(ctr.apply_keystream(&mut [0]).is_err());
        assert!(max.checked_add(1).is_none_or(|past| ctr.seek(past).is_err()));
    }
}

/// A product in GCM's field (NIST SP 800-38D, section 6.3).
fn multiply(x: u128, mut y: u128) -> u128 {
    (0..128).rev().fold(0, |sum, bit| {
        let sum = sum ^ (y * (x >> bit & 1));
        y = y >> 1 ^ ((0xe1 << 120) * (y & 1));
        sum
    })
}

#[test]
fn gcms_counter_wraps_in_32_bits() {
    let secret = [7; 16];
    let h = u128::from_be_bytes(reference(Cipher::Camellia, &secret)(&[0; 16]).try_into().unwrap());
    let inverse = (0..127).fold(1 << 127, |power, _| {
        let power = multiply(power, h);
        multiply(power, power)
    });
    for before_wrap in [0, 1, 20, 40, 70] {
        // The 16-byte nonce that hashes to this J0.
        let j0 = 0x0123_4567_89ab_cdef_0123_4567_ffff_ffff_u128 - before_wrap;
        let nonce = multiply(multiply(j0, inverse) ^ 128, inverse).to_be_bytes();
        let expected = keystream(Cipher::Camellia, &secret, &j0.to_be_bytes(), 4, 16, 1300);
        for backend in Backend::available() {
            let mut text = [0x55; 1300];
            Gcm::new(Camellia::with_backend(&secret, backend).unwrap())
                .seal(&nonce, b"", &mut text)
                .unwrap();
            assert!(
                xor(&text, &[0x55; 1300]) == expected,
                "{before_wrap} blocks before the wrap, {backend}"
            );
        }
    }
}
