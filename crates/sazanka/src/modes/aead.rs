//! One face for the authenticated modes that work in a single pass: GCM, CCM, EAX and OCB.

use super::ccm::{self, Ccm, Declared};
use super::eax::{self, Eax};
use super::gcm::{self, Gcm};
use super::held::Rule;
use super::io::Io;
use super::mac::CmacKey;
use super::ocb::{self, Ocb, OcbKey};
use super::{Direction, tag::Tag};
use crate::ciphers::engine::Engine;
use crate::ciphers::ghash::GhashKey;
use crate::{Error, Lengths};

pub(crate) const AAD_AFTER_DATA: Error =
    Error::CallOrder("associated data must come before the message");

/// A mode, with what it derives from the key.
#[derive(Clone, Copy)]
pub(crate) enum Derived<'k> {
    Gcm(&'k GhashKey),
    Ccm,
    Eax(&'k CmacKey),
    Ocb(&'k OcbKey),
}

impl Derived<'_> {
    /// The mode's name, its nonce lengths and its tag lengths.
    #[inline]
    fn facts(self) -> (&'static str, Lengths, Lengths) {
        match self {
            Self::Gcm(_) => ("gcm", gcm::NONCE_LENS, gcm::TAG_LENS),
            Self::Ccm => ("ccm", ccm::NONCE_LENS, ccm::TAG_LENS),
            Self::Eax(_) => ("eax", eax::NONCE_LENS, eax::TAG_LENS),
            Self::Ocb(_) => ("ocb", ocb::NONCE_LENS, ocb::TAG_LENS),
        }
    }

    #[inline]
    pub(crate) fn check_tag_len(self, len: usize) -> Result<(), Error> {
        let (name, _, valid) = self.facts();
        valid.check_tag(name, len)
    }

    #[inline]
    pub(crate) fn check_nonce(self, nonce: &[u8]) -> Result<(), Error> {
        let (name, valid, _) = self.facts();
        valid.check_iv(name, nonce.len())
    }

    /// OCB ciphers a last partial block differently, so it alone must hold input back.
    pub(crate) fn rule(self) -> Rule {
        Rule::units(if let Self::Ocb(_) = self { 16 } else { 1 })
    }
}

/// A key, a mode and its settings, which have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Aead<'k> {
    pub(crate) engine: &'k dyn Engine,
    pub(crate) derived: Derived<'k>,
    pub(crate) tag_len: usize,
    pub(crate) threads: usize,
}

/// A message under way. It must be used with the [`Aead`] that started it.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there may be no allocator")]
pub(crate) enum Message {
    Gcm(Gcm),
    Ccm(Ccm),
    Eax(Eax),
    Ocb(Ocb),
}

impl Aead<'_> {
    /// Only CCM reads `declared`.
    #[inline(always)]
    pub(crate) fn start(self, nonce: &[u8], declared: Declared) -> Result<Message, Error> {
        self.derived.check_nonce(nonce)?;
        Ok(match self.derived {
            Derived::Gcm(key) => Message::Gcm(Gcm::new(key, nonce)),
            Derived::Ccm => Message::Ccm(Ccm::new(self.engine, nonce, self.tag_len, declared)?),
            Derived::Eax(key) => Message::Eax(Eax::new(self.engine, key, nonce)),
            Derived::Ocb(key) => Message::Ocb(Ocb::new(self.engine, key, nonce, self.tag_len)),
        })
    }

    pub(crate) fn aad(self, message: &mut Message, aad: &[u8]) -> Result<(), Error> {
        match (message, self.derived) {
            _ if aad.is_empty() => {}
            (Message::Gcm(gcm), Derived::Gcm(key)) => gcm.aad(key, aad)?,
            (Message::Ccm(ccm), _) => ccm.aad(self.engine, aad)?,
            (Message::Eax(eax), _) => eax.aad(self.engine, aad),
            (Message::Ocb(ocb), Derived::Ocb(key)) => ocb.aad(self.engine, key, aad),
            _ => unreachable!("a message stays with its mode"),
        }
        Ok(())
    }

    /// Goes on over what [`Derived::rule`] releases.
    pub(crate) fn process(
        self,
        message: &mut Message,
        direction: Direction,
        io: Io<'_>,
    ) -> Result<(), Error> {
        let Self { engine, threads, .. } = self;
        match (message, self.derived) {
            (Message::Gcm(gcm), Derived::Gcm(key)) => {
                gcm.process(engine, key, direction, io, threads)
            }
            (Message::Ccm(ccm), _) => ccm.process(engine, direction, io, threads),
            (Message::Eax(eax), _) => eax.process(engine, direction, io, threads),
            (Message::Ocb(ocb), Derived::Ocb(key)) => {
                ocb.blocks(engine, key, direction, io, threads);
                Ok(())
            }
            _ => unreachable!("a message stays with its mode"),
        }
    }

    /// Authenticates ciphertext without decrypting it, or gives `None` if the mode cannot.
    #[cfg(feature = "alloc")]
    pub(crate) fn skim(
        self,
        message: &mut Message,
        ciphertext: &[u8],
    ) -> Option<Result<(), Error>> {
        match (message, self.derived) {
            (Message::Gcm(gcm), Derived::Gcm(key)) => Some(gcm.skim(key, ciphertext)),
            _ => None,
        }
    }

    /// Ends the message with any number of bytes, and returns the tag that it should have.
    pub(crate) fn finish(
        self,
        message: &mut Message,
        direction: Direction,
        io: Io<'_>,
    ) -> Result<Tag, Error> {
        let Self { engine, threads, .. } = self;
        let tag = match (message, self.derived) {
            (Message::Gcm(gcm), Derived::Gcm(key)) => {
                gcm.process(engine, key, direction, io, threads)?;
                gcm.tag(engine, key)
            }
            (Message::Ccm(ccm), _) => ccm.finish(engine, direction, io, threads)?,
            (Message::Eax(eax), _) => {
                eax.process(engine, direction, io, threads)?;
                eax.tag(engine)
            }
            (Message::Ocb(ocb), Derived::Ocb(key)) => {
                ocb.finish(engine, key, direction, io, threads)
            }
            _ => unreachable!("a message stays with its mode"),
        };
        Ok(Tag::truncated(&tag, self.tag_len))
    }

    fn whole(
        self,
        direction: Direction,
        nonce: &[u8],
        aad: &[u8],
        io: Io<'_>,
    ) -> Result<Tag, Error> {
        if let Derived::Gcm(key) = self.derived {
            // Without a `Message`, since a short one would feel the time that it takes to fill.
            self.derived.check_nonce(nonce)?;
            let mut gcm = Gcm::new(key, nonce);
            if !aad.is_empty() {
                gcm.aad(key, aad)?;
            }
            gcm.process(self.engine, key, direction, io, self.threads)?;
            return Ok(Tag::truncated(&gcm.tag(self.engine, key), self.tag_len));
        }
        let declared = Declared { aad_len: aad.len() as u64, message_len: io.len() as u64 };
        // Borrowed where it is made, since a short message would feel the copy.
        let mut started = self.start(nonce, declared);
        let message = started.as_mut().map_err(|error| error.clone())?;
        self.aad(message, aad)?;
        self.finish(message, direction, io)
    }

    #[inline]
    pub(crate) fn seal(self, nonce: &[u8], aad: &[u8], io: Io<'_>) -> Result<Tag, Error> {
        self.whole(Direction::Encrypt, nonce, aad, io)
    }

    pub(crate) fn open(
        self,
        nonce: &[u8],
        aad: &[u8],
        mut io: Io<'_>,
        tag: &[u8],
    ) -> Result<(), Error> {
        self.check_claimed_tag(tag)?;
        self.whole(Direction::Decrypt, nonce, aad, io.reborrow())?.verify_or_wipe(tag, io.output())
    }

    /// The length of a tag is a setting. It is never taken from the tag itself, which a forger
    /// would cut short.
    pub(crate) fn check_claimed_tag(self, tag: &[u8]) -> Result<(), Error> {
        Lengths::exactly(self.tag_len).check_tag(self.derived.facts().0, tag.len())
    }
}
