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

fn check_every_key_size<const BLOCK: usize>() {
    for key in LENS.iter().map(|&len| pattern(len)) {
        let reference = Spec::new(BLOCK, &key);
        let round_keys = reference.round_keys.concat();
        let expected = exercise(&Reference(reference));
        for backend in Backend::available() {
            let cipher = Rijndael::<BLOCK>::with_backend(&key, backend).unwrap();
            let case = format_args!("block {BLOCK}, key {}, {backend}", key.len());
            assert_eq!(cipher.0.keys[..round_keys.len()], round_keys, "{case}");
            assert_eq!(exercise(&cipher), expected, "{case}");
        }
    }
}

#[test]
fn all_25_sizes_match_the_reference_on_every_back_end() {
    check_every_key_size::<16>();
    check_every_key_size::<20>();
    check_every_key_size::<24>();
    check_every_key_size::<28>();
    check_every_key_size::<32>();
}

#[test]
fn the_self_test_expects_the_references_answer() {
    let answers = [16, 24, 32].map(|len| exercise(&Reference(Spec::new(len, &pattern(len)))));
    let answer = answers[0] ^ answers[1] ^ answers[2];
    assert_eq!(answer, KNOWN_ANSWER, "{answer:#x}");
}

#[test]
fn other_key_lengths_are_refused() {
    for given in (0..=64).filter(|len| !LENS.contains(len)) {
        let error = Rijndael::<32>::new(&pattern(given)).unwrap_err();
        assert_eq!(error, Error::KeyLength { cipher: "rijndael", given, valid: LENS });
    }
}
