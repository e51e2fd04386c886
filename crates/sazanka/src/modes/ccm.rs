//! CCM (NIST SP 800-38C).

use super::ctr::Ctr;
use super::io::Io;
use super::mac::CbcMac;
use super::padding::Padding;
use super::{Block, Direction, xor_blocks};
use crate::ciphers::engine::Engine;
use crate::{Error, Lengths};

pub(crate) const NONCE_LENS: Lengths = Lengths::Between { min: 7, max: 13 };
pub(crate) const TAG_LENS: Lengths = Lengths::OneOf(&[4, 6, 8, 10, 12, 14, 16]);

/// The lengths that CCM authenticates before anything else.
#[derive(Clone, Copy, Default)]
pub(crate) struct Declared {
    pub(crate) aad_len: u64,
    pub(crate) message_len: u64,
}

const WRONG_LENGTH: Error = Error::Parameter {
    name: "declared length",
    reason: "CCM must be given exactly as much associated data and message as was declared",
};

/// Refuses a message whose length does not fit the bytes that the nonce leaves free.
pub(crate) fn check_message_len(nonce_len: usize, len: u64) -> Result<(), Error> {
    // The keystream's first block masks the tag, and its offsets are 64 bits.
    let max = (u64::MAX >> (8 * (nonce_len - 7))).min(u64::MAX - 32);
    if len > max { Err(Error::TooLong { algorithm: "ccm", max }) } else { Ok(()) }
}

#[derive(Clone)]
pub(crate) struct Ccm {
    mac: CbcMac,
    ctr: Ctr,
    /// Counter block 0, which masks the tag.
    first_counter: Block,
    /// What is still to come.
    awaited: Declared,
}

impl Ccm {
    pub(super) fn new(
        engine: &dyn Engine,
        nonce: &[u8],
        tag_len: usize,
        declared: Declared,
    ) -> Result<Self, Error> {
        check_message_len(nonce.len(), declared.message_len)?;
        let width = 15 - nonce.len();
        let mut first_counter = [0; 16];
        first_counter[0] = width as u8 - 1;
        first_counter[1..=nonce.len()].copy_from_slice(nonce);

        let mut b0 = xor_blocks(&first_counter, &u128::from(declared.message_len).to_be_bytes());
        b0[0] |= u8::from(declared.aad_len != 0) << 6 | (tag_len as u8 / 2 - 1) << 3;
        let mut mac = CbcMac::START;
        mac.update(engine, &b0);
        let (marker, digits): (&[u8], _) = match declared.aad_len {
            0 => (&[], 0),
            1..0xff00 => (&[], 2),
            0xff00..=0xffff_ffff => (&[0xff, 0xfe], 4),
            _ => (&[0xff, 0xff], 8),
        };
        mac.update(engine, marker);
        mac.update(engine, &declared.aad_len.to_be_bytes()[8 - digits..]);
        let ctr = Ctr::within_mode(&first_counter, width, false, 1);
        Ok(Self { mac, ctr, first_counter, awaited: declared })
    }

    pub(super) fn aad(&mut self, engine: &dyn Engine, aad: &[u8]) -> Result<(), Error> {
        let left = &mut self.awaited.aad_len;
        *left = left.checked_sub(aad.len() as u64).ok_or(WRONG_LENGTH)?;
        self.mac.update(engine, aad);
        if *left == 0 {
            self.mac.align(engine);
        }
        Ok(())
    }

    pub(super) fn process(
        &mut self,
        engine: &dyn Engine,
        direction: Direction,
        mut io: Io<'_>,
        threads: usize,
    ) -> Result<(), Error> {
        let left = self.awaited.message_len.checked_sub(io.len() as u64);
        self.awaited.message_len =
            left.filter(|_| self.awaited.aad_len == 0).ok_or(WRONG_LENGTH)?;
        if direction == Direction::Encrypt {
            self.mac.update(engine, io.input());
        }
        self.ctr.apply(engine, io.reborrow(), threads)?;
        if direction == Direction::Decrypt {
            self.mac.update(engine, io.output());
        }
        Ok(())
    }

    pub(super) fn finish(
        &mut self,
        engine: &dyn Engine,
        direction: Direction,
        io: Io<'_>,
        threads: usize,
    ) -> Result<Block, Error> {
        if io.len() as u64 != self.awaited.message_len {
            return Err(WRONG_LENGTH);
        }
        self.process(engine, direction, io, threads)?;
        let mac = self.mac.tag(engine, Padding::Zero)?;
        let mac = mac.first_chunk().expect("the MAC is one block");
        Ok(xor_blocks(mac, &super::encrypt_block(engine, self.first_counter)))
    }
}
