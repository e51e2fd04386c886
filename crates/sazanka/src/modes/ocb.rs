//! OCB (RFC 7253).
//!
//! The offset of block `i` is the first offset XOR the `L` values that the Gray code of `i` selects.
//! That code is linear, so within a group of 32 blocks each offset is the group's first XOR an entry
//! of one table. Offsets thus come a vector at a time, and a thread can start anywhere.

use super::held::{Held, Rule};
use super::io::Io;
use super::passes::{self, Pass, masked, sum_blocks, xor, xor_short};
use super::secret::{BATCH_BLOCKS, SCRATCH_LEN, Secret, with_scratch};
use super::threads::{Divisible, spread};
use super::{Block, Direction, double_block, encrypt_block, pad_block, xor_blocks};
use crate::Lengths;
use crate::ciphers::engine::Engine;

pub(crate) const NONCE_LENS: Lengths = Lengths::Between { min: 1, max: 15 };
pub(crate) const TAG_LENS: Lengths = Lengths::Between { min: 8, max: 16 };

const GROUP: usize = 32;

#[derive(Clone)]
pub(crate) struct OcbKey {
    l_star: Secret<16>,
    l_dollar: Secret<16>,
    /// `L_0` to `L_63`.
    l: Secret<{ 64 * 16 }>,
    /// The offsets of blocks 0 to 31, from a first offset of zero.
    group: Secret<{ GROUP * 16 }>,
}

impl OcbKey {
    pub(crate) fn new(engine: &dyn Engine) -> Self {
        let l_star = Secret(encrypt_block(engine, [0; 16]));
        let l_dollar = Secret(double_block(&l_star));
        let mut key = Self { l_star, l_dollar, l: Secret::ZERO, group: Secret::ZERO };
        let (l, group) = (key.l.as_chunks_mut().0, key.group.as_chunks_mut().0);
        l[0] = double_block(&key.l_dollar);
        for i in 1..l.len() {
            l[i] = double_block(&l[i - 1]);
        }
        for i in 1..GROUP {
            group[i] = xor_blocks(&group[i - 1], &l[i.trailing_zeros() as usize]);
        }
        key
    }

    #[inline(always)]
    fn l(&self, i: u32) -> &Block {
        &self.l.as_chunks().0[i as usize]
    }
}

/// A place in the message or in the associated data, and the sum of the blocks up to it.
#[derive(Clone)]
struct Walk {
    offset: Secret<16>,
    sum: Secret<16>,
    blocks: u64,
}

impl Walk {
    fn from(offset: Block) -> Self {
        Self { offset: Secret(offset), sum: Secret::ZERO, blocks: 0 }
    }

    /// Writes the offsets of the next blocks, and moves past them.
    fn offsets(&mut self, engine: &dyn Engine, key: &OcbKey, offsets: &mut [u8]) {
        passes::run(engine.cpu(), Offsets { walk: self, key, offsets });
    }
}

struct Offsets<'a> {
    walk: &'a mut Walk,
    key: &'a OcbKey,
    offsets: &'a mut [u8],
}

impl Pass for Offsets<'_> {
    #[inline(always)]
    fn run(self) {
        let Self { walk, key, mut offsets } = self;
        while !offsets.is_empty() {
            let next = walk.blocks + 1;
            let table = &key.group[next as usize % GROUP * 16..];
            let first = xor_blocks(&walk.offset, key.l(next.trailing_zeros()));
            let base = xor_blocks(&first, &table.as_chunks().0[0]);
            let run;
            (run, offsets) = offsets.split_at_mut(offsets.len().min(table.len()));
            passes::xor_repeated(run, &table[..run.len()], &base);
            *walk.offset = xor_blocks(&base, &table.as_chunks().0[run.len() / 16 - 1]);
            walk.blocks += run.len() as u64 / 16;
        }
    }
}

#[derive(Clone)]
pub(crate) struct Ocb {
    message: Walk,
    header: Walk,
    partial_header: Held<Secret<16>>,
}

impl Ocb {
    /// Derives the first offset from the nonce (section 4.2).
    pub(super) fn new(engine: &dyn Engine, nonce: &[u8], tag_len: usize) -> Self {
        let mut block = [0; 16];
        block[16 - nonce.len()..].copy_from_slice(nonce);
        block[15 - nonce.len()] = 1;
        block[0] |= (tag_len as u8 % 16) << 4;
        let bottom = u32::from(block[15] & 63);
        block[15] &= !63;
        let top = u128::from_be_bytes(encrypt_block(engine, block));
        let stretch = (top ^ top << 8) >> 64;
        let offset = top << bottom | stretch >> (64 - bottom);
        Self {
            message: Walk::from(offset.to_be_bytes()),
            header: Walk::from([0; 16]),
            partial_header: Held::EMPTY,
        }
    }

    pub(super) fn aad(&mut self, engine: &dyn Engine, key: &OcbKey, aad: &[u8]) {
        let header = &mut self.header;
        self.partial_header.absorb(Rule::units(16), aad, |blocks| {
            with_scratch(blocks.len(), |scratch| {
                for chunk in blocks.chunks(SCRATCH_LEN) {
                    let scratch = &mut scratch[..chunk.len()];
                    header.offsets(engine, key, scratch);
                    xor(engine.cpu(), Io::in_place(scratch), chunk);
                    engine.encrypt((&mut *scratch).into());
                    sum_blocks(engine.cpu(), &mut header.sum, scratch);
                }
            });
        });
    }

    /// Goes on over whole blocks.
    pub(super) fn blocks(
        &mut self,
        engine: &dyn Engine,
        key: &OcbKey,
        direction: Direction,
        io: Io<'_>,
        threads: usize,
    ) {
        spread(&Job { engine, key, direction }, &mut self.message, io, 16, threads);
    }

    /// Ends the message with any number of bytes, and returns the tag.
    pub(super) fn finish(
        &mut self,
        engine: &dyn Engine,
        key: &OcbKey,
        direction: Direction,
        mut io: Io<'_>,
        threads: usize,
    ) -> Block {
        let unit = if direction == Direction::Encrypt { 16 * BATCH_BLOCKS } else { 16 };
        self.blocks(engine, key, direction, io.take_whole(unit), threads);
        if direction == Direction::Encrypt {
            return self.encrypt_ending(engine, key, io);
        }
        if !io.is_empty() {
            let message = &mut self.message;
            *message.offset = xor_blocks(&message.offset, &key.l_star);
            xor_short(io.reborrow(), &encrypt_block(engine, *message.offset));
            *message.sum = xor_blocks(&message.sum, &pad_block(io.output()));
        }
        self.encrypt_ending(engine, key, io.take(0))
    }

    /// Encrypts less than a batch. The checksum is of the plaintext, so the pad of a partial block,
    /// the tag and the end of the associated data all fit in the same call to the cipher.
    fn encrypt_ending(&mut self, engine: &dyn Engine, key: &OcbKey, mut partial: Io<'_>) -> Block {
        let cpu = engine.cpu();
        let mut whole = partial.take_whole(16);
        let Self { message, header, partial_header } = self;
        let (has_partial, has_header) = (!partial.is_empty(), partial_header.len() != 0);
        let len = whole.len();
        let batch_len = len + 16 * (1 + usize::from(has_partial) + usize::from(has_header));
        let mut tag = *header.sum;
        with_scratch(len + batch_len, |scratch| {
            let (offsets, batch) = scratch.split_at_mut(len);
            let (body, riders) = batch.split_at_mut(len);
            if len != 0 {
                message.offsets(engine, key, offsets);
                sum_blocks(cpu, &mut message.sum, whole.input());
                xor(cpu, Io::apart(whole.input(), body), offsets);
            }
            let riders = riders.as_chunks_mut().0;
            if has_partial {
                *message.offset = xor_blocks(&message.offset, &key.l_star);
                *message.sum = xor_blocks(&message.sum, &pad_block(partial.input()));
                riders[riders.len() - 1] = *message.offset;
            }
            riders[0] = xor_blocks(&xor_blocks(&message.sum, &message.offset), &key.l_dollar);
            if has_header {
                let offset = xor_blocks(&header.offset, &key.l_star);
                riders[1] = xor_blocks(&offset, &pad_block(partial_header.bytes()));
            }

            engine.encrypt((&mut *batch).into());

            let (body, riders) = batch.split_at(len);
            let riders = riders.as_chunks().0;
            xor(cpu, Io::apart(body, whole.output()), offsets);
            xor_short(partial.reborrow(), &riders[riders.len() - 1]);
            for rider in &riders[..=usize::from(has_header)] {
                tag = xor_blocks(&tag, rider);
            }
        });
        tag
    }
}

struct Job<'a> {
    engine: &'a dyn Engine,
    key: &'a OcbKey,
    direction: Direction,
}

impl Divisible for Job<'_> {
    type State = Walk;

    fn run(&self, walk: &mut Walk, mut io: Io<'_>) {
        let Self { engine, key, direction } = *self;
        with_scratch(io.len(), |scratch| {
            for mut chunk in io.reborrow().chunks(SCRATCH_LEN) {
                let offsets = &mut scratch[..chunk.len()];
                walk.offsets(engine, key, offsets);
                if direction == Direction::Encrypt {
                    sum_blocks(engine.cpu(), &mut walk.sum, chunk.input());
                }
                masked(engine, direction, chunk.reborrow(), offsets);
                if direction == Direction::Decrypt {
                    sum_blocks(engine.cpu(), &mut walk.sum, chunk.output());
                }
            }
        });
    }

    fn ahead(&self, walk: &Walk, skipped: &[u8]) -> Walk {
        let mut later = Walk::from(*walk.offset);
        later.blocks = walk.blocks + skipped.len() as u64 / 16;
        let changed = walk.blocks ^ later.blocks;
        for bit in (0..64).filter(|bit| (changed ^ changed >> 1) >> bit & 1 == 1) {
            *later.offset = xor_blocks(&later.offset, self.key.l(bit));
        }
        later
    }

    fn join(&self, walk: &mut Walk, mut later: Walk, _: usize) {
        *later.sum = xor_blocks(&later.sum, &walk.sum);
        *walk = later;
    }
}
