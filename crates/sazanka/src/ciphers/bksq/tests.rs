use super::*;
use crate::ciphers::conformance::{Reference, check, pattern};
use sazanka_reference::bksq::Bksq as Spec;

#[test]
fn every_back_end_matches_the_reference_at_every_length() {
    for &len in Bksq::KEY_LENS {
        let key = pattern(len);
        check(|backend| Bksq::with_backend(&key, backend).unwrap(), Spec::new(&key));
    }
}

#[test]
fn the_self_test_expects_the_references_answer() {
    let answer = exercise(&Reference(Spec::new(SELF_TEST_KEY)));
    assert_eq!(answer, KNOWN_ANSWER, "{answer:#x}");
}

#[test]
fn other_key_lengths_are_refused() {
    let valid = Bksq::KEY_LENS;
    for given in (0..=64).filter(|len| !valid.contains(len)) {
        let error = Bksq::new(&pattern(given)).unwrap_err();
        assert_eq!(error, Error::KeyLength { cipher: "bksq", given, valid });
    }
}
