//! A key, set up for one cipher and mode.

use super::engines::{SharedEngine, maker};
use super::flows::{self, BoxedFlow, aead::AeadKey, siv::SivKey};
use super::params::NO_TAG;
use super::shared::Shared;
use super::{Cipher, Direction, FirstPass, Mode, Params, Stream, Tag};
use crate::arch::{Wiped, wipe};
use crate::hazmat::Buffers;
use crate::modes::io::Io;
use crate::modes::key_wrap::KeyWrap;
use crate::{Backend, Error};
use alloc::vec::Vec;
use core::fmt;

/// A key schedule for one cipher and mode, from which any number of messages can start.
///
/// Clones share the schedule, which is wiped when the last of them and of its streams is dropped.
///
/// ```
/// use sazanka::suite::{Cipher, Key, Mode, Params};
///
/// let key = Key::new(Cipher::Clefia, Mode::Ocb, &[7; 16])?;
/// let params = Params::new(b"never again!");
/// let mut text = *b"winter";
/// let tag = key.seal(&params, &mut text)?;
/// key.open(&params, &mut text, &tag)?;
/// assert_eq!(&text, b"winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Key {
    cipher: Cipher,
    mode: Option<Mode>,
    backend: Backend,
    schedule: Wiped<Schedule>,
}

#[derive(Clone)]
enum Schedule {
    Plain(SharedEngine, Mode),
    Xts([SharedEngine; 2]),
    Aead(Shared<AeadKey>),
    Siv(Shared<SivKey>),
    Wrap(SharedEngine, KeyWrap),
    #[cfg(feature = "panama")]
    Panama(Shared<flows::panama::PanamaKey>),
    #[cfg(feature = "multi-s01")]
    MultiS01(Shared<crate::hazmat::MultiS01>),
}

impl Key {
    /// Sets up `key`. The mode is `None` for PANAMA and MULTI-S01.
    ///
    /// # Errors
    /// If the cipher does not take the mode or a key of this length, or is not in this build.
    pub fn new(cipher: Cipher, mode: impl Into<Option<Mode>>, key: &[u8]) -> Result<Self, Error> {
        Self::on(cipher, mode.into(), key, None)
    }

    /// The same on a given back end.
    ///
    /// # Errors
    /// As for [`Self::new`], and if this CPU cannot run the back end.
    pub fn with_backend(
        cipher: Cipher,
        mode: impl Into<Option<Mode>>,
        key: &[u8],
        backend: Backend,
    ) -> Result<Self, Error> {
        Self::on(cipher, mode.into(), key, Some(backend))
    }

    fn on(
        cipher: Cipher,
        mode: Option<Mode>,
        key: &[u8],
        wanted: Option<Backend>,
    ) -> Result<Self, Error> {
        cipher.check_mode(mode)?;
        let valid = cipher.key_lens(mode);
        if !valid.contains(&key.len()) {
            let cipher = match mode {
                Some(Mode::Xts) => "xts (two keys of this cipher, joined)",
                Some(Mode::Siv) => "siv (two keys of this cipher, joined)",
                _ => cipher.name(),
            };
            return Err(Error::KeyLength { cipher, given: key.len(), valid });
        }
        let (backend, schedule) = match (cipher, mode) {
            (_, Some(mode)) => Schedule::of_block_cipher(cipher, mode, key, wanted)?,
            #[cfg(feature = "panama")]
            (Cipher::PanamaLe | Cipher::PanamaBe, None) => {
                let key = flows::panama::PanamaKey::new(cipher, key, wanted)?;
                (key.backend, Schedule::Panama(Shared::new(key)))
            }
            #[cfg(feature = "multi-s01")]
            (Cipher::MultiS01, None) => {
                let key = crate::hazmat::MultiS01::on(key, wanted)?;
                (key.backend(), Schedule::MultiS01(Shared::new(key)))
            }
            _ => return Err(Error::NotBuilt(cipher.name())),
        };
        Ok(Self { cipher, mode, backend, schedule: Wiped::new(schedule) })
    }

    /// The cipher.
    pub fn cipher(&self) -> Cipher {
        self.cipher
    }

    /// The mode, or `None` for PANAMA and MULTI-S01.
    pub fn mode(&self) -> Option<Mode> {
        self.mode
    }

    /// The back end that it runs on.
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Whether decryption detects a changed ciphertext.
    pub fn is_authenticated(&self) -> bool {
        self.cipher == Cipher::MultiS01 || self.mode.is_some_and(Mode::is_authenticated)
    }

    /// Starts a message.
    ///
    /// # Errors
    /// If a setting is out of range, or the mode has no use for it.
    pub fn start(&self, direction: Direction, params: &Params<'_>) -> Result<Stream, Error> {
        params.check(self.cipher, self.mode)?;
        let flow: BoxedFlow = match &*self.schedule {
            Schedule::Plain(engine, mode) => flows::plain::start(engine, *mode, direction, params)?,
            Schedule::Xts(engines) => flows::plain::start_xts(engines, direction, params)?,
            Schedule::Aead(key) => flows::aead::start(key, direction, params)?,
            Schedule::Siv(key) => flows::siv::start(key, direction, params)?,
            Schedule::Wrap(engine, wrap) => {
                flows::key_wrap::start(engine, *wrap, direction, params)?
            }
            #[cfg(feature = "panama")]
            Schedule::Panama(key) => key.start(params)?,
            #[cfg(feature = "multi-s01")]
            Schedule::MultiS01(key) => flows::multi_s01::start(key, direction, params)?,
        };
        Ok(Stream::new(self.clone(), direction, flow, params.threads))
    }

    /// Encrypts a whole message, with its padding or tag.
    ///
    /// # Errors
    /// If a setting or the message's length does not suit the mode.
    pub fn encrypt(&self, params: &Params<'_>, plaintext: &[u8]) -> Result<Vec<u8>, Error> {
        self.whole(Direction::Encrypt, params, plaintext)
    }

    /// Decrypts a whole message. Nothing is returned or left in memory unless its tag or padding holds.
    ///
    /// # Errors
    /// [`Error::Authentication`] or [`Error::Padding`]; others as for [`Self::encrypt`].
    pub fn decrypt(&self, params: &Params<'_>, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        self.whole(Direction::Decrypt, params, ciphertext)
    }

    fn whole(
        &self,
        direction: Direction,
        params: &Params<'_>,
        input: &[u8],
    ) -> Result<Vec<u8>, Error> {
        if params.detached_tag {
            return Err(Error::Parameter {
                name: "detached tag",
                reason: "use seal and open for one",
            });
        }
        let mut params = *params;
        if self.mode == Some(Mode::Ccm) && params.message_len.is_none() {
            let tag_len =
                if direction == Direction::Decrypt { params.tag_len.unwrap_or(16) } else { 0 };
            params.message_len = Some(input.len().saturating_sub(tag_len) as u64);
        }
        let mut stream = self.start(direction, &params)?;
        let mut output = alloc::vec![0; stream.total_len(input.len())];
        let written = stream
            .update(input, &mut output)
            .and_then(|len| Ok(len + stream.finish(&mut output[len..])?))
            .inspect_err(|_| wipe(&mut output))?;
        output.truncate(written);
        Ok(output)
    }

    /// Encrypts in GCM, CCM, EAX, OCB or SIV without allocating, and returns the tag.
    ///
    /// # Errors
    /// In any other mode, or if a setting or the message's length does not suit the mode.
    #[inline]
    pub fn seal<'a>(&self, params: &Params<'_>, data: impl Buffers<'a>) -> Result<Tag, Error> {
        self.seal_io(params, data.into_io()?)
    }

    fn seal_io(&self, params: &Params<'_>, io: Io<'_>) -> Result<Tag, Error> {
        params.check(self.cipher, self.mode)?;
        match &*self.schedule {
            Schedule::Aead(key) => key.with(params)?.seal(params.iv, params.aad.unwrap_or(&[]), io),
            Schedule::Siv(key) => key.header(params)?.seal(key.keys(), io, params.threads),
            _ => Err(NO_TAG),
        }
    }

    /// Decrypts what [`Self::seal`] made. If the tag is wrong, the output is all zeros.
    ///
    /// # Errors
    /// [`Error::Authentication`]; others as for [`Self::seal`].
    #[inline]
    pub fn open<'a>(
        &self,
        params: &Params<'_>,
        data: impl Buffers<'a>,
        tag: &[u8],
    ) -> Result<(), Error> {
        self.open_io(params, data.into_io()?, tag)
    }

    fn open_io(&self, params: &Params<'_>, io: Io<'_>, tag: &[u8]) -> Result<(), Error> {
        params.check(self.cipher, self.mode)?;
        match &*self.schedule {
            Schedule::Aead(key) => {
                key.with(params)?.open(params.iv, params.aad.unwrap_or(&[]), io, tag)
            }
            Schedule::Siv(key) => key.header(params)?.open(key.keys(), io, tag, params.threads),
            _ => Err(NO_TAG),
        }
    }

    /// Whether a message must be read twice to be handled in constant memory, with no unchecked
    /// output: all authenticated decryption, and encryption in CCM and SIV.
    pub fn needs_first_pass(&self, direction: Direction) -> bool {
        match direction {
            Direction::Decrypt => self.is_authenticated(),
            Direction::Encrypt => matches!(self.mode, Some(Mode::Ccm | Mode::Siv)),
        }
    }

    /// Starts the first of two passes over a message.
    ///
    /// # Errors
    /// As for [`Self::start`]. Decryption also needs the tag attached, and in CCM
    /// [`Params::message_len`], which that mode authenticates first.
    pub fn first_pass(
        &self,
        direction: Direction,
        params: &Params<'_>,
    ) -> Result<FirstPass, Error> {
        let second = self.start(direction, params)?;
        match (direction, &*self.schedule) {
            (Direction::Decrypt, _) if params.detached_tag => Err(Error::Parameter {
                name: "detached tag",
                reason: "a first pass reads it from the data",
            }),
            (Direction::Decrypt, _)
                if self.mode == Some(Mode::Ccm) && params.message_len.is_none() =>
            {
                Err(Error::Parameter {
                    name: "message length",
                    reason: "CCM needs it to check a tag",
                })
            }
            (Direction::Decrypt, _) => Ok(FirstPass::checking(second)),
            (Direction::Encrypt, Schedule::Siv(key)) => Ok(FirstPass::tagging(
                second,
                key.clone(),
                key.header(params)?,
                params.detached_tag,
            )),
            (Direction::Encrypt, _) => Ok(FirstPass::counting(second)),
        }
    }
}

impl Schedule {
    fn of_block_cipher(
        cipher: Cipher,
        mode: Mode,
        key: &[u8],
        wanted: Option<Backend>,
    ) -> Result<(Backend, Self), Error> {
        let make = maker(cipher)?.engine;
        let (key, second_key) = key.split_at(key.len() >> u8::from(mode.takes_two_keys()));
        let engine = make(key, wanted)?;
        let backend = engine.cpu().backend();
        let schedule = match mode {
            Mode::Xts => Self::Xts([engine, make(second_key, wanted)?]),
            Mode::Siv => Self::Siv(Shared::new(SivKey::new(engine, make(second_key, wanted)?))),
            Mode::Gcm | Mode::Ccm | Mode::Eax | Mode::Ocb => {
                Self::Aead(Shared::new(AeadKey::new(engine, mode)))
            }
            Mode::Kw => Self::Wrap(engine, KeyWrap::KW),
            Mode::Kwp => Self::Wrap(engine, KeyWrap::KWP),
            _ => Self::Plain(engine, mode),
        };
        Ok((backend, schedule))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key")
            .field("cipher", &self.cipher)
            .field("mode", &self.mode)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}
