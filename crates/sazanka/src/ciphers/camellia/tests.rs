use super::*;
use crate::ciphers::conformance::{check, pattern};
use sazanka_reference::camellia::Camellia as Spec;

#[test]
fn every_back_end_matches_the_reference_at_every_length() {
    for &len in Camellia::KEY_LENS {
        let key = pattern(len);
        check(|backend| Camellia::with_backend(&key, backend).unwrap(), Spec::new(&key));
    }
}
