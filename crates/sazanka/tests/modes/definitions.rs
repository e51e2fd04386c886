//! Every block size, against the modes written out as their standards read.

use crate::{LENGTHS, block_ciphers, bytes, reference, xor};
use fastrand::Rng;
use sazanka::Backend;
use sazanka::suite::{Cipher, HashMode, Hasher, Key, Mac, MacMode, Mode, Padding, Params};

type Encrypt<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;

/// CBC over `text` filled up with zeros.
fn cbc(encrypt: Encrypt, iv: &[u8], text: &[u8]) -> Vec<u8> {
    let mut chain = iv.to_vec();
    for block in text.chunks(iv.len()) {
        let block = [block, &vec![0; iv.len() - block.len()]].concat();
        chain.extend(encrypt(&xor(&block, &chain[chain.len() - iv.len()..])));
    }
    chain.split_off(iv.len())
}

fn stolen(encrypt: Encrypt, mode: Mode, iv: &[u8], text: &[u8]) -> Vec<u8> {
    let padded = cbc(encrypt, iv, text);
    let Some(front_len) = padded.len().checked_sub(2 * iv.len()) else { return padded };
    let (front, pair) = padded.split_at(front_len);
    let (cut, last) = (&pair[..text.len() - front_len - iv.len()], &pair[iv.len()..]);
    let swap = mode == Mode::CbcCs3 || (mode == Mode::CbcCs2 && cut.len() < iv.len());
    if swap { [front, last, cut].concat() } else { [front, cut, last].concat() }
}

/// CFB, or OFB if the keystream is what feeds back.
fn feedback(
    encrypt: Encrypt,
    iv: &[u8],
    text: &[u8],
    segment: usize,
    of_keystream: bool,
) -> Vec<u8> {
    let (mut register, mut output) = (iv.to_vec(), Vec::new());
    for piece in text.chunks(segment) {
        let keystream = encrypt(&register[register.len() - iv.len()..]);
        let encrypted = xor(piece, &keystream);
        register.extend(if of_keystream { &keystream[..segment] } else { &encrypted });
        output.extend(encrypted);
    }
    output
}

fn cfb1(encrypt: Encrypt, iv: &[u8], text: &[u8]) -> Vec<u8> {
    let unpack = |bytes: &[u8]| -> Vec<u8> {
        bytes.iter().flat_map(|byte| (0..8).rev().map(move |i| byte >> i & 1)).collect()
    };
    let pack = |bits: &[u8]| -> Vec<u8> {
        bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect()
    };
    let mut bits = unpack(iv);
    for (i, bit) in unpack(text).into_iter().enumerate() {
        bits.push(bit ^ encrypt(&pack(&bits[i..]))[0] >> 7);
    }
    pack(&bits[8 * iv.len()..])
}

#[test]
fn chaining_modes_match_their_definitions() {
    let rng = &mut Rng::with_seed(1);
    for (cipher, block_len) in block_ciphers() {
        let key_len = rng.choice(cipher.key_lens(None)).unwrap();
        let (key, iv) = (bytes(rng, *key_len), bytes(rng, block_len));
        let encrypt = &reference(cipher, &key);
        // The modes see only the block size, so one cipher takes every length.
        let lengths =
            LENGTHS.into_iter().rev().step_by(if cipher == Cipher::Camellia { 1 } else { 5 });
        for len in lengths.chain([block_len, block_len + 1, 2 * block_len, 3 * block_len - 1]) {
            let text = bytes(rng, len);
            let check = |mode: Mode, segment_bits, text: &[u8], expected: Vec<u8>| {
                let mut params = Params::new(&iv);
                (params.padding, params.segment_bits) = (Some(Padding::None), segment_bits);
                for backend in Backend::available() {
                    let key = Key::with_backend(cipher, mode, &key, backend).unwrap();
                    let case =
                        format!("{cipher} {mode} {segment_bits:?}, {len} bytes on {backend}");
                    assert!(key.encrypt(&params, text).unwrap() == expected, "encrypting {case}");
                    assert!(key.decrypt(&params, &expected).unwrap() == text, "decrypting {case}");
                }
            };
            let whole = &text[..len - len % block_len];
            check(Mode::Cbc, None, whole, cbc(encrypt, &iv, whole));
            check(Mode::Cfb, None, &text, feedback(encrypt, &iv, &text, block_len, false));
            check(Mode::Ofb, None, &text, feedback(encrypt, &iv, &text, block_len, true));
            if len >= block_len {
                for mode in [Mode::CbcCs1, Mode::CbcCs2, Mode::CbcCs3] {
                    check(mode, None, &text, stolen(encrypt, mode, &iv, &text));
                }
            }
            let segment = rng.usize(2..block_len);
            check(
                Mode::Cfb,
                Some(8 * segment),
                &text,
                feedback(encrypt, &iv, &text, segment, false),
            );
            if len <= 257 {
                check(Mode::Cfb8, None, &text, feedback(encrypt, &iv, &text, 1, false));
                check(Mode::Ofb8, None, &text, feedback(encrypt, &iv, &text, 1, true));
            }
            if len <= 31 {
                check(Mode::Cfb1, None, &text, cfb1(encrypt, &iv, &text));
            }
        }
    }
}

/// NIST SP 800-38A, F.3.1: the first 16 bits.
#[test]
fn cfb1_gives_nists_example() {
    let key = Key::new(
        Cipher::RijndaelB128,
        Mode::Cfb1,
        &0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes(),
    );
    let iv: Vec<u8> = (0..16).collect();
    assert_eq!(key.unwrap().encrypt(&Params::new(&iv), &[0x6b, 0xc1]).unwrap(), [0x68, 0xb3]);
}

#[test]
fn cbc_mac_is_the_last_block_of_cbc() {
    let rng = &mut Rng::with_seed(2);
    for (cipher, block_len) in block_ciphers() {
        let key = bytes(rng, block_len);
        let encrypt = &reference(cipher, &key);
        for len in 0..=3 * block_len {
            let text = bytes(rng, len);
            let zero_padded = if len == 0 { vec![0] } else { text.clone() };
            for (padding, padded) in
                [(None, zero_padded), (Some(Padding::Iso7816), [&text[..], &[0x80]].concat())]
            {
                let mut params = Params::default();
                params.padding = padding;
                let mut mac = Mac::new(cipher, MacMode::CbcMac, &key, &params).unwrap();
                crate::pieces(rng, &text).into_iter().for_each(|piece| mac.update(piece).unwrap());
                let chain = cbc(encrypt, &vec![0; block_len], &padded);
                assert_eq!(
                    *mac.finish().unwrap(),
                    chain[chain.len() - block_len..],
                    "{cipher}, {len} bytes"
                );
            }
        }
    }
}

#[test]
fn hashes_match_their_definitions() {
    let rng = &mut Rng::with_seed(3);
    for (cipher, block_len) in block_ciphers() {
        for (len, mode) in
            (0..=2 * block_len + 1).flat_map(|len| HashMode::all().map(move |mode| (len, mode)))
        {
            let text = bytes(rng, len);
            let mut padded = [&text[..], &[0x80]].concat();
            while !(padded.len() + 8).is_multiple_of(block_len) {
                padded.push(0);
            }
            padded.extend((8 * len as u64).to_be_bytes());
            let expected = padded.chunks(block_len).fold(vec![0; block_len], |h, m| match mode {
                HashMode::DaviesMeyer => xor(&reference(cipher, m)(&h), &h),
                _ => xor(&reference(cipher, &h)(m), m),
            });
            let mut hasher = Hasher::new(cipher, mode).unwrap();
            crate::pieces(rng, &text).into_iter().for_each(|piece| hasher.update(piece));
            assert_eq!(*hasher.finish().unwrap(), *expected, "{cipher} {mode}, {len} bytes");
        }
    }
}

#[test]
fn multi_s01_pads_as_documented() {
    use sazanka_reference::multi_s01::encrypt;
    let rng = &mut Rng::with_seed(4);
    let (secret, q, r) = (bytes(rng, 32), bytes(rng, 32), [9; 8]);
    let key = Key::new(Cipher::MultiS01, None, &secret).unwrap();
    for len in 0..=33 {
        let text = bytes(rng, len);
        let mut params = Params::new(&q);
        params.redundancy = Some(r);
        let marked = encrypt(&secret, &q, &r, &[&text[..], &[0x80]].concat());
        assert_eq!(key.encrypt(&params, &text).unwrap(), marked);
        assert_eq!(key.decrypt(&params, &marked).unwrap(), text);

        let hitachis = encrypt(&secret, &q, &r, &text);
        params.padding = Some(Padding::Zero);
        assert_eq!(key.encrypt(&params, &text).unwrap(), hitachis);
        let zeros = vec![0; len.next_multiple_of(8) - len];
        assert_eq!(key.decrypt(&params, &hitachis).unwrap(), [&text[..], &zeros].concat());
        params.padding = Some(Padding::None);
        assert_eq!(key.encrypt(&params, &text).ok(), zeros.is_empty().then_some(hitachis));
    }
}
