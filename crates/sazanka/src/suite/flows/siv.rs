//! SIV, whose tag is its IV and so comes first.

use super::{BoxedFlow, Flow, NO_TAG_GIVEN, TAG_NOT_AWAITED, WHOLE_MESSAGE, boxed};
use crate::Error;
use crate::modes::Block;
use crate::modes::ctr::Ctr;
use crate::modes::held::Rule;
use crate::modes::io::Io;
use crate::modes::siv::{self, S2v, SivKeys};
use crate::suite::engines::SharedEngine;
use crate::suite::shared::Shared;
use crate::suite::{Direction, Params, Tag};
use alloc::vec::Vec;

pub(in crate::suite) struct SivKey {
    mac: SharedEngine,
    derived: siv::SivKey,
    ctr: SharedEngine,
}

impl SivKey {
    pub(in crate::suite) fn new(mac: SharedEngine, ctr: SharedEngine) -> Self {
        Self { derived: siv::SivKey::new(&*mac), mac, ctr }
    }

    pub(in crate::suite) fn keys(&self) -> SivKeys<'_> {
        SivKeys { mac: &*self.mac, derived: &self.derived, ctr: &*self.ctr }
    }

    /// S2V after the associated data and the nonce.
    pub(in crate::suite) fn header(&self, params: &Params<'_>) -> Result<S2v, Error> {
        siv::TAG_LENS.check_tag("siv", params.tag_len.unwrap_or(16))?;
        let mut s2v = S2v::new(self.keys());
        for component in params.aad.into_iter().chain(Some(params.iv).filter(|iv| !iv.is_empty())) {
            s2v.component(self.keys(), component)?;
        }
        Ok(s2v)
    }
}

pub(in crate::suite) fn start(
    key: &Shared<SivKey>,
    direction: Direction,
    params: &Params<'_>,
) -> Result<BoxedFlow, Error> {
    let s2v = key.header(&Params { iv: &[], ..*params })?;
    let flow = SivFlow::new(key.clone(), s2v, direction, params.detached_tag);
    Ok(boxed(SivFlow { nonce: params.iv.into(), ..flow }))
}

/// Encryption in constant memory, of a message whose tag a first pass has found.
pub(in crate::suite) fn encrypt_under(
    key: Shared<SivKey>,
    header: S2v,
    tag: Block,
    detached: bool,
) -> BoxedFlow {
    let flow = SivFlow::new(key, header, Direction::Encrypt, detached);
    boxed(SivFlow { tag, known: 16, unsent: !detached, ..flow })
}

#[derive(Clone)]
struct SivFlow {
    key: Shared<SivKey>,
    direction: Direction,
    detached: bool,
    s2v: S2v,
    /// The last component, until the message begins.
    nonce: Vec<u8>,
    /// The tag, of which `known` bytes are known.
    tag: Block,
    known: usize,
    /// Whether the tag has yet to go out ahead of the ciphertext.
    unsent: bool,
    keystream: Option<Ctr>,
}

impl SivFlow {
    fn new(key: Shared<SivKey>, s2v: S2v, direction: Direction, detached: bool) -> Self {
        let nonce = Vec::new();
        Self {
            key,
            direction,
            detached,
            s2v,
            nonce,
            tag: [0; 16],
            known: 0,
            unsent: false,
            keystream: None,
        }
    }

    /// Whether this is encryption that must see the whole plaintext before it can start.
    fn is_buffering(&self) -> bool {
        self.direction == Direction::Encrypt && self.known == 0
    }

    fn close_header(&mut self) -> Result<(), Error> {
        match core::mem::take(&mut self.nonce).as_slice() {
            [] => Ok(()),
            nonce => self.s2v.component(self.key.keys(), nonce),
        }
    }
}

impl Flow for SivFlow {
    fn rule(&self) -> Rule {
        if self.is_buffering() { WHOLE_MESSAGE } else { Rule::units(1) }
    }

    fn process(&mut self, mut io: Io<'_>, threads: usize) -> Result<(), Error> {
        if self.known < 16 {
            return Err(if self.detached { NO_TAG_GIVEN } else { Error::Authentication });
        }
        self.close_header()?;
        let keys = self.key.keys();
        if self.direction == Direction::Encrypt {
            self.s2v.update(keys, io.input());
        }
        let keystream = self.keystream.get_or_insert_with(|| siv::keystream(&self.tag));
        keystream.apply(keys.ctr, io.reborrow(), threads)?;
        if self.direction == Direction::Decrypt {
            self.s2v.update(keys, io.output());
        }
        Ok(())
    }

    fn finish_len(&self, len: usize) -> usize {
        if self.is_buffering() && !self.detached { len + 16 } else { len }
    }

    fn finish(&mut self, buffer: &mut [u8], len: usize, threads: usize) -> Result<usize, Error> {
        if !self.is_buffering() {
            self.process(Io::in_place(&mut buffer[..len]), threads)?;
            return Tag::new(&self.s2v.finish(self.key.keys())).verify(&self.tag).map(|()| len);
        }
        self.close_header()?;
        let total = self.finish_len(len);
        let tag =
            self.s2v.clone().seal(self.key.keys(), Io::in_place(&mut buffer[..len]), threads)?;
        buffer.copy_within(..len, total - len);
        buffer[..total - len].copy_from_slice(&tag[..total - len]);
        (self.tag, self.known) = (siv::parse_tag(&tag)?, 16);
        Ok(total)
    }

    fn prefix(&self) -> &[u8] {
        if self.unsent { &self.tag } else { &[] }
    }

    fn write_prefix(&mut self, output: &mut [u8]) -> usize {
        let len = self.prefix().len();
        output[..len].copy_from_slice(self.prefix());
        self.unsent = false;
        len
    }

    fn awaited_len(&self) -> usize {
        if self.direction == Direction::Decrypt && !self.detached { 16 - self.known } else { 0 }
    }

    fn read_prefix<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        let (part, rest) = input.split_at(self.awaited_len().min(input.len()));
        self.tag[self.known..][..part.len()].copy_from_slice(part);
        self.known += part.len();
        rest
    }

    fn aad(&mut self, component: &[u8]) -> Result<(), Error> {
        self.s2v.component(self.key.keys(), component)
    }

    fn tag(&self) -> Result<Option<Tag>, Error> {
        Ok((self.known == 16).then(|| Tag::new(&self.tag)))
    }

    fn set_tag(&mut self, tag: &[u8]) -> Result<(), Error> {
        if self.direction == Direction::Encrypt || !self.detached {
            return Err(TAG_NOT_AWAITED);
        }
        if self.keystream.is_some() {
            return Err(Error::CallOrder("SIV's tag must come before the message"));
        }
        (self.tag, self.known) = (siv::parse_tag(tag)?, 16);
        Ok(())
    }
}
