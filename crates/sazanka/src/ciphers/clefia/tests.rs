use super::*;
use crate::ciphers::conformance::{Reference, check, pattern};
use sazanka_reference::clefia::Clefia as Spec;

#[test]
fn every_back_end_matches_the_reference_at_every_length() {
    for &len in Clefia::KEY_LENS {
        let key = pattern(len);
        check(|backend| Clefia::on(Cpu::detect(backend).unwrap(), &key).unwrap(), Spec::new(&key));
    }
}

#[test]
fn the_self_test_expects_what_the_reference_gives() {
    assert_eq!(known_answer::exercise(&Reference(Spec::new(SELF_TEST_KEY))), SELF_TEST_ANSWER);
}
