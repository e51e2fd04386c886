//! The RustCrypto `camellia` crate: table code, and the rival of the portable back end.

use super::Loaded;
use crate::case::{CAMELLIA_128, CAMELLIA_256, Case, Implementation, Job, Op};
use camellia::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use camellia::{Camellia128, Camellia256};
use std::hint::black_box;

struct RustCrypto;

pub fn load() -> Loaded {
    Ok(Box::new(RustCrypto))
}

impl Implementation for RustCrypto {
    fn name(&self) -> String {
        "RustCrypto camellia 0.2".into()
    }

    fn prepare(&self, case: Case) -> Option<Job> {
        match case.cipher {
            CAMELLIA_128 => job::<Camellia128>(case),
            CAMELLIA_256 => job::<Camellia256>(case),
            _ => None,
        }
    }
}

fn job<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt + 'static>(case: Case) -> Option<Job> {
    let key = case.key().try_into().ok()?;
    let cipher = C::new(key);
    Some(match case.op {
        Op::EcbEncrypt => {
            Box::new(move |data, _| cipher.encrypt_blocks(Array::slice_as_chunks_mut(data).0))
        }
        Op::EcbDecrypt => {
            Box::new(move |data, _| cipher.decrypt_blocks(Array::slice_as_chunks_mut(data).0))
        }
        Op::Rekey => Box::new(move |data, _| {
            C::new(black_box(key)).encrypt_blocks(Array::slice_as_chunks_mut(data).0);
        }),
        _ => return None,
    })
}
