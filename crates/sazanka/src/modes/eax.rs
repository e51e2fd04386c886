//! EAX (Bellare, Rogaway and Wagner, "The EAX Mode of Operation").

use super::ctr::Ctr;
use super::io::Io;
use super::mac::{CbcMac, CmacKey};
use super::secret::Secret;
use super::{Block, Direction, xor_blocks};
use crate::ciphers::engine::Engine;
use crate::{Error, Lengths};

pub(crate) const NONCE_LENS: Lengths = Lengths::at_least(1);
pub(crate) const TAG_LENS: Lengths = Lengths::Between { min: 2, max: 16 };

#[derive(Clone)]
pub(crate) struct Eax {
    key: CmacKey,
    nonce_mac: Secret<16>,
    header: CbcMac,
    ciphertext: CbcMac,
    ctr: Ctr,
}

impl Eax {
    pub(super) fn new(engine: &dyn Engine, key: &CmacKey, nonce: &[u8]) -> Self {
        let [mut nonce_mac, header, ciphertext] = [0_u128, 1, 2].map(|tweak| {
            let mut mac = CbcMac::START;
            mac.update(engine, &tweak.to_be_bytes());
            mac
        });
        nonce_mac.update(engine, nonce);
        let nonce_mac = Secret(nonce_mac.cmac(engine, key));
        let ctr = Ctr::within_mode(&nonce_mac, 16, true, 0);
        Self { key: key.clone(), nonce_mac, header, ciphertext, ctr }
    }

    pub(super) fn aad(&mut self, engine: &dyn Engine, aad: &[u8]) {
        self.header.update(engine, aad);
    }

    pub(super) fn process(
        &mut self,
        engine: &dyn Engine,
        direction: Direction,
        mut io: Io<'_>,
        threads: usize,
    ) -> Result<(), Error> {
        if direction == Direction::Decrypt {
            self.ciphertext.update(engine, io.input());
        }
        self.ctr.apply(engine, io.reborrow(), threads)?;
        if direction == Direction::Encrypt {
            self.ciphertext.update(engine, io.output());
        }
        Ok(())
    }

    pub(super) fn tag(&self, engine: &dyn Engine) -> Block {
        let header = self.header.cmac(engine, &self.key);
        xor_blocks(&xor_blocks(&self.nonce_mac, &header), &self.ciphertext.cmac(engine, &self.key))
    }
}
