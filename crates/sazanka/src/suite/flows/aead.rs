//! GCM, CCM, EAX and OCB.

use super::{
    BoxedFlow, FIXED_TAG_LEN, Flow, NO_TAG_GIVEN, TAG_NOT_AWAITED, WHOLE_MESSAGE, boxed,
    process_and_discard,
};
use crate::ciphers::ghash::GhashKey;
use crate::modes::aead::{Aead, Derived, Message};
use crate::modes::ccm::{self, Declared};
use crate::modes::held::Rule;
use crate::modes::io::Io;
use crate::modes::{eax, gcm, mac::CmacKey, ocb::OcbKey};
use crate::suite::engines::SharedEngine;
use crate::suite::shared::Shared;
use crate::suite::{Direction, Mode, Params, Tag};
use crate::{Error, Lengths};
use alloc::vec::Vec;

pub(in crate::suite) struct AeadKey {
    engine: SharedEngine,
    derived: Owned,
}

#[allow(clippy::large_enum_variant, reason = "it is on the heap already")]
enum Owned {
    Gcm(GhashKey),
    Ccm,
    Eax(CmacKey),
    Ocb(OcbKey),
}

impl AeadKey {
    pub(in crate::suite) fn new(engine: SharedEngine, mode: Mode) -> Self {
        let derived = match mode {
            Mode::Gcm => Owned::Gcm(gcm::hash_key(&*engine)),
            Mode::Ccm => Owned::Ccm,
            Mode::Eax => Owned::Eax(CmacKey::new(&*engine)),
            Mode::Ocb => Owned::Ocb(OcbKey::new(&*engine)),
            _ => unreachable!("{mode} has a schedule of its own"),
        };
        Self { engine, derived }
    }

    #[inline]
    pub(in crate::suite) fn aead(&self, tag_len: usize, threads: usize) -> Aead<'_> {
        let derived = match &self.derived {
            Owned::Gcm(key) => Derived::Gcm(key),
            Owned::Ccm => Derived::Ccm,
            Owned::Eax(key) => Derived::Eax(key),
            Owned::Ocb(key) => Derived::Ocb(key),
        };
        Aead { engine: &*self.engine, derived, tag_len, threads }
    }

    #[inline]
    pub(in crate::suite) fn with(&self, params: &Params<'_>) -> Result<Aead<'_>, Error> {
        let aead = self.aead(params.tag_len.unwrap_or(16), params.threads);
        params.tag_len.map_or(Ok(()), |len| aead.derived.check_tag_len(len))?;
        Ok(aead)
    }
}

pub(in crate::suite) fn start(
    key: &Shared<AeadKey>,
    direction: Direction,
    params: &Params<'_>,
) -> Result<BoxedFlow, Error> {
    let aead = key.with(params)?;
    let progress = if let Derived::Ccm = aead.derived {
        aead.derived.check_nonce(params.iv)?;
        Progress::Waiting { nonce: params.iv.into(), aad: Vec::new(), message_len: None }
    } else {
        Progress::Begun(aead.start(params.iv, Declared::default())?)
    };
    let (tag_len, detached) = (aead.tag_len, params.detached_tag);
    let mut flow =
        boxed(AeadFlow { key: key.clone(), direction, tag_len, detached, tag: None, progress });
    flow.aad(params.aad.unwrap_or(&[]))?;
    params.message_len.map_or(Ok(()), |len| flow.set_message_len(len))?;
    Ok(flow)
}

#[derive(Clone)]
struct AeadFlow {
    key: Shared<AeadKey>,
    direction: Direction,
    tag_len: usize,
    detached: bool,
    /// The tag that encryption made, or that decryption was given.
    tag: Option<Tag>,
    progress: Progress,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "it is on the heap already")]
enum Progress {
    /// CCM cannot begin until it knows both lengths.
    Waiting {
        nonce: Vec<u8>,
        aad: Vec<u8>,
        message_len: Option<u64>,
    },
    Begun(Message),
}

impl Progress {
    /// Begins the message if need be, taking it to have `len` bytes unless told otherwise.
    fn message(&mut self, aead: Aead<'_>, len: usize) -> Result<&mut Message, Error> {
        match self {
            Self::Begun(message) => Ok(message),
            Self::Waiting { nonce, aad, message_len } => {
                let message_len = message_len.unwrap_or(len as u64);
                let mut message =
                    aead.start(nonce, Declared { aad_len: aad.len() as u64, message_len })?;
                aead.aad(&mut message, aad)?;
                *self = Self::Begun(message);
                self.message(aead, len)
            }
        }
    }
}

impl AeadFlow {
    /// The length of the tag at the end of the data that goes in `direction`.
    fn attached_len(&self, direction: Direction) -> usize {
        if self.direction == direction && !self.detached { self.tag_len } else { 0 }
    }
}

impl Flow for AeadFlow {
    fn rule(&self) -> Rule {
        if let Progress::Waiting { message_len: None, .. } = self.progress {
            return WHOLE_MESSAGE;
        }
        let unit = self.key.aead(self.tag_len, 1).derived.rule().unit;
        Rule { unit, keep: self.attached_len(Direction::Decrypt) }
    }

    fn process(&mut self, io: Io<'_>, threads: usize) -> Result<(), Error> {
        let aead = self.key.aead(self.tag_len, threads);
        aead.process(self.progress.message(aead, 0)?, self.direction, io)
    }

    fn skim(&mut self, input: &[u8], threads: usize) -> Result<(), Error> {
        let aead = self.key.aead(self.tag_len, threads);
        let skimmed = aead.skim(self.progress.message(aead, 0)?, input);
        skimmed.unwrap_or_else(|| process_and_discard(self, input, threads))
    }

    fn finish_len(&self, len: usize) -> usize {
        len.saturating_sub(self.attached_len(Direction::Decrypt))
            + self.attached_len(Direction::Encrypt)
    }

    fn finish(&mut self, buffer: &mut [u8], len: usize, threads: usize) -> Result<usize, Error> {
        let len =
            len.checked_sub(self.attached_len(Direction::Decrypt)).ok_or(Error::Authentication)?;
        let added = self.attached_len(Direction::Encrypt);
        let (text, after) = buffer.split_at_mut(len);
        let aead = self.key.aead(self.tag_len, threads);
        let tag =
            aead.finish(self.progress.message(aead, len)?, self.direction, Io::in_place(text))?;
        match (self.direction, self.detached) {
            (Direction::Encrypt, _) => {
                after[..added].copy_from_slice(&tag[..added]);
                self.tag = Some(tag);
            }
            (Direction::Decrypt, false) => tag.verify(&after[..self.tag_len])?,
            (Direction::Decrypt, true) => tag.verify(&self.tag.ok_or(NO_TAG_GIVEN)?)?,
        }
        Ok(len + added)
    }

    fn aad(&mut self, more: &[u8]) -> Result<(), Error> {
        match &mut self.progress {
            Progress::Waiting { aad, .. } => aad.extend_from_slice(more),
            Progress::Begun(message) => self.key.aead(self.tag_len, 1).aad(message, more)?,
        }
        Ok(())
    }

    fn tag(&self) -> Result<Option<Tag>, Error> {
        Ok(self.tag)
    }

    fn set_tag(&mut self, tag: &[u8]) -> Result<(), Error> {
        if self.direction == Direction::Encrypt || !self.detached {
            return Err(TAG_NOT_AWAITED);
        }
        self.key.aead(self.tag_len, 1).check_claimed_tag(tag)?;
        self.tag = Some(Tag::new(tag));
        Ok(())
    }

    fn set_tag_len(&mut self, len: usize) -> Result<(), Error> {
        match self.key.derived {
            Owned::Gcm(_) if self.detached => {
                Lengths::Between { min: 4, max: 16 }.check_tag("gcm", len)?
            }
            Owned::Eax(_) if self.detached => eax::TAG_LENS.check_tag("eax", len)?,
            _ => return Err(FIXED_TAG_LEN),
        }
        self.tag_len = len;
        Ok(())
    }

    fn set_message_len(&mut self, len: u64) -> Result<(), Error> {
        if let Progress::Waiting { nonce, message_len, .. } = &mut self.progress {
            ccm::check_message_len(nonce.len(), len)?;
            *message_len = Some(len);
        }
        Ok(())
    }
}
