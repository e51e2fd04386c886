//! Expected answers for the cases that no peer has. Never timed.

use crate::case::{Case, FIXED_MESSAGE_BYTE, Family, IV, Job, Op};
use sazanka_reference::{block_cipher, multi_s01};

type BlockStep = Box<dyn FnMut(&mut [u8])>;

pub fn prepare(case: Case) -> Option<Job> {
    let name = match case.cipher.family {
        Family::Camellia => "camellia".into(),
        Family::Clefia => "clefia".into(),
        Family::Rijndael => format!("rijndael-b{}", 8 * case.cipher.block),
        Family::Square => "square".into(),
        Family::Bksq => "bksq".into(),
        Family::Panama => return None,
        Family::MultiS01 => return Some(multi_s01(case)),
    };
    let cipher = block_cipher(&name, case.key())?;
    let mut state = case.iv().to_vec();
    let mut step: BlockStep = match case.op {
        Op::EcbEncrypt | Op::Rekey => Box::new(move |block| cipher.encrypt(block)),
        Op::EcbDecrypt => Box::new(move |block| cipher.decrypt(block)),
        Op::CbcEncrypt => Box::new(move |block| {
            xor(block, &state);
            cipher.encrypt(block);
            state.copy_from_slice(block);
        }),
        Op::Ctr => Box::new(move |block| {
            let mut keystream = state.clone();
            cipher.encrypt(&mut keystream);
            xor(block, &keystream);
            increment(&mut state);
        }),
        _ => return None,
    };
    Some(Box::new(move |data, _| data.chunks_mut(case.cipher.block).for_each(&mut step)))
}

/// Decryption is measured on one fixed message.
fn multi_s01(case: Case) -> Job {
    Box::new(move |data, tags| {
        if case.op.decrypts() {
            return data.fill(FIXED_MESSAGE_BYTE);
        }
        let sealed = multi_s01::encrypt(case.key(), &IV, &[0; 8], data);
        let (words, check) = sealed.split_at(data.len());
        data.copy_from_slice(words);
        tags[0].copy_from_slice(check);
    })
}

fn xor(block: &mut [u8], other: &[u8]) {
    block.iter_mut().zip(other).for_each(|(a, b)| *a ^= b);
}

fn increment(counter: &mut [u8]) {
    for byte in counter.iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}
