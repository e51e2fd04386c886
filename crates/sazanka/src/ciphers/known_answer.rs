//! The self-test's workload, shared by the block ciphers.

use super::engine::{Chain, Engine, MAX_BLOCK};
use crate::arch::{Fingerprint, fill_distinct};

/// Two batches of the widest back end, and a tail.
const BULK_BLOCKS: usize = 131;

/// A fingerprint of every path through `cipher`, with different data in every lane.
pub(crate) fn exercise(cipher: &dyn Engine) -> u64 {
    let block = cipher.block_len();
    let mut data = [0; BULK_BLOCKS * MAX_BLOCK];
    let data = &mut data[..BULK_BLOCKS * block];
    fill_distinct(data);
    let state = &mut [0xf7; MAX_BLOCK][..block];

    // Each step works on the output of the one before, so one fingerprint covers them all.
    for blocks in [1, 8, BULK_BLOCKS] {
        let part = &mut data[..blocks * block];
        cipher.encrypt(part.into());
        cipher.xor_counter_stream(state, part.into());
        cipher.decrypt(part.into());
    }
    cipher.chain(state, Chain::Cbc((&mut data[..2 * block]).into()));

    let mut fingerprint = Fingerprint::default();
    fingerprint.add(data);
    fingerprint.finish()
}
