//! Rijndael of every block size on AES instructions: which kernel takes which part of a job.

use super::rounds::{Counter, Keys, Rounds};
use super::shape::{Aes, Gathered, Mirrored};
use crate::arch::{Cpu, Kernel, Simd, Vector};
use crate::ciphers::engine::{Chain, Data};
use crate::ciphers::slicing::padded;
use crate::ciphers::wide_trail::schedule::MAX_LEN;
use crate::ciphers::wide_trail::{Job, finished, serial};

/// Eight in flight cover the latency of AES on two ports.
const REGISTERS: usize = 8;
/// From this many wide blocks, a batch padded with zeros is faster than taking them one by one.
const WORTH_PADDING: usize = 3;

#[inline(always)]
pub(super) fn run(cpu: Cpu, keys: &Keys<'_>, job: Job<'_, '_>) {
    let (data, mut counter) = match job {
        Job::Chain(state, chain) => return finished(cpu.run(Serial { keys, state, chain })),
        Job::Encrypt(data) | Job::Decrypt(data) => (data, None),
        Job::Counter(first, data) => (data, Some(Counter { first, used: 0 })),
    };
    if data.len() < WORTH_PADDING * keys.block_len {
        return finished(cpu.run(Singles { keys, counter: &mut counter, data }));
    }
    let wide = keys.block_len > 16;
    let batch_blocks = cpu.lanes() * if wide { REGISTERS / 2 } else { REGISTERS };
    let mut batches = |data: &mut Data<'_>| {
        finished(cpu.run(Batches { keys, counter: &mut counter, data }));
    };
    if data.len() >= batch_blocks * keys.block_len {
        batches(data);
    }
    if wide && data.len() >= WORTH_PADDING * keys.block_len {
        padded::<512>(data.reborrow(), batch_blocks * keys.block_len, |mut data| {
            batches(&mut data)
        });
    } else if !data.is_empty() {
        finished(cpu.run(Singles { keys, counter: &mut counter, data }));
    }
}

/// Takes whole batches from the front of `data`.
struct Batches<'a, 'c, 'd> {
    keys: &'a Keys<'a>,
    counter: &'a mut Option<Counter<'c>>,
    data: &'a mut Data<'d>,
}

impl Batches<'_, '_, '_> {
    #[inline(always)]
    fn on<S: Simd>(self, simd: S) -> Option<()> {
        const PAIRS: usize = REGISTERS / 2;
        let Self { keys: &keys, counter, data } = self;
        match keys.block_len {
            16 => Rounds { simd, shape: Aes, keys }.batches::<REGISTERS>(data, counter),
            32 => Rounds { simd, shape: Mirrored::new(keys.inverse), keys }
                .batches::<PAIRS>(data, counter),
            len => Rounds { simd, shape: Gathered::new(len, keys.inverse)?, keys }
                .batches::<PAIRS>(data, counter),
        }
    }
}

impl Kernel for Batches<'_, '_, '_> {
    type Output = Option<()>;

    fn portable(self) -> Option<()> {
        None
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Option<()> {
        // These rounds are nearly all AES, so taking lanes apart would cost more than it saves.
        if const { S::SPLITS_AES } { self.on(simd.one_lane()) } else { self.on(simd) }
    }
}

struct Singles<'a, 'c, 'd> {
    keys: &'a Keys<'a>,
    counter: &'a mut Option<Counter<'c>>,
    data: &'a mut Data<'d>,
}

impl Kernel for Singles<'_, '_, '_> {
    type Output = Option<()>;

    fn portable(self) -> Option<()> {
        None
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Option<()> {
        let (Self { keys: &keys, counter, data }, simd) = (self, simd.one_lane());
        match keys.block_len {
            16 => Rounds { simd, shape: Aes, keys }.batches::<1>(data, counter),
            len => Rounds { simd, shape: Gathered::new(len, keys.inverse)?, keys }
                .batches::<1>(data, counter),
        }
    }
}

struct Serial<'a, 'd> {
    keys: &'a Keys<'a>,
    state: &'a mut [u8],
    chain: Chain<'d>,
}

impl Kernel for Serial<'_, '_> {
    type Output = Option<()>;

    fn portable(self) -> Option<()> {
        None
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Option<()> {
        let (Self { keys: &keys, state, chain }, simd) = (self, simd.one_lane());
        match keys.block_len {
            16 => serial::chain(&Rounds { simd, shape: Aes, keys }, state, chain),
            len => serial::chain(
                &Rounds { simd, shape: Gathered::new(len, false)?, keys },
                state,
                chain,
            ),
        }
    }
}

/// Applies the inverse of MixColumns to round keys, as the inverse AES round expects.
pub(super) struct Unmix<'a>(pub(super) &'a mut [u8; MAX_LEN]);

impl Kernel for Unmix<'_> {
    type Output = ();

    /// The portable rounds take the keys as they are.
    fn portable(self) {}

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        for columns in self.0.chunks_exact_mut(S::BYTES) {
            // The first round's steps cancel all of the second's but the one that is wanted.
            let undone = simd.load(columns).aes_last_round(simd.zero());
            undone.aes_inverse_round(simd.zero()).store(columns);
        }
    }
}
