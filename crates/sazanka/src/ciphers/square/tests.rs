use super::*;
use crate::ciphers::conformance::{Reference, check, pattern};
use sazanka_reference::square::Square as Spec;

#[test]
fn every_back_end_matches_the_reference_at_every_length() {
    for key in [pattern(16), [0xff; 16].to_vec()] {
        check(|backend| Square::with_backend(&key, backend).unwrap(), Spec::new(&key));
    }
}

#[test]
fn the_self_test_expects_the_references_answer() {
    let answer = exercise(&Reference(Spec::new(SELF_TEST_KEY)));
    assert_eq!(answer, KNOWN_ANSWER, "{answer:#x}");
}

#[test]
fn other_key_lengths_are_refused() {
    let valid = Square::KEY_LENS;
    for given in (0..=64).filter(|len| !valid.contains(len)) {
        let error = Square::new(&pattern(given)).unwrap_err();
        assert_eq!(error, Error::KeyLength { cipher: "square", given, valid });
    }
}
