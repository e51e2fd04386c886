use super::*;
use crate::ciphers::conformance::{Reference, check, pattern};
use sazanka_reference::rijndael::Rijndael as Spec;

/// A key only sets the number of rounds, so each block size takes its most and its fewest.
fn check_every_length<const BLOCK: usize>() {
    for key in [pattern(16), pattern(32)] {
        let make = |backend| Rijndael::<BLOCK>::with_backend(&key, backend).unwrap();
        check(make, Spec::new(BLOCK, &key));
    }
}

#[test]
fn every_back_end_matches_the_reference_at_every_length() {
    check_every_length::<16>();
    check_every_length::<20>();
    check_every_length::<24>();
    check_every_length::<28>();
    check_every_length::<32>();
}

#[test]
fn all_25_sizes_match_the_reference_on_every_back_end() {
    for (&block_len, &key_len) in LENS.iter().flat_map(|b| LENS.iter().map(move |k| (b, k))) {
        let key = pattern(key_len);
        let reference = Spec::new(block_len, &key);
        let expected_keys = reference.round_keys.concat();
        let expected = exercise(&Reference(reference));
        for backend in Backend::available() {
            let cipher = AnySize::expand(Cpu::detect(backend).unwrap(), block_len, &key);
            let size = (block_len, key_len);
            assert_eq!(cipher.keys.0[..expected_keys.len()], expected_keys, "{size:?}, {backend}");
            assert_eq!(exercise(&cipher), expected, "{size:?}, {backend}");
        }
    }
}

#[test]
fn the_self_test_expects_the_references_answer() {
    let answer = known_answer(|block_len, key| exercise(&Reference(Spec::new(block_len, key))));
    assert_eq!(answer, KNOWN_ANSWER, "{answer:#x}");
}

#[test]
fn other_key_lengths_are_refused() {
    for given in (0..=64).filter(|len| !LENS.contains(len)) {
        let error = Rijndael::<32>::new(&pattern(given)).unwrap_err();
        assert_eq!(error, Error::KeyLength { cipher: "rijndael", given, valid: LENS });
    }
}
