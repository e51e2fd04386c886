//! GCM, CCM, EAX and OCB.

use super::{AeadDecryptor, AeadEncryptor, Block128, Buffers, Tag};
use crate::Error;
use crate::ciphers::ghash::GhashKey;
use crate::modes::aead::{Aead, Derived};
use crate::modes::ccm::Declared;
use crate::modes::{gcm, mac::CmacKey, ocb::OcbKey};

opaque_debug!(Gcm, Ccm, Eax, Ocb);

/// GCM: the fastest authenticated mode here. **A nonce must never repeat under one key.**
///
/// The nonce should have 12 bytes, but may have any number from 1. The tag has 16 bytes, or else
/// 4, 8 or 12 to 15. A message has at most 2^36 - 32 bytes.
///
/// ```
/// use sazanka::hazmat::{Camellia, Gcm};
///
/// let gcm = Gcm::new(Camellia::new(&[7; 32])?);
/// let mut text = *b"camellia in winter";
/// let tag = gcm.seal(b"never again!", b"header", &mut text)?;
/// gcm.open(b"never again!", b"header", &mut text, &tag)?;
/// assert_eq!(&text, b"camellia in winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Gcm<C> {
    cipher: C,
    key: GhashKey,
    tag_len: usize,
    threads: usize,
}

impl<C: Block128> Gcm<C> {
    /// GCM over `cipher`, with 16-byte tags.
    pub fn new(cipher: C) -> Self {
        Self { key: gcm::hash_key(cipher.engine()), cipher, tag_len: 16, threads: 1 }
    }

    fn derived(&self) -> Derived<'_> {
        Derived::Gcm(&self.key)
    }
}

/// CCM, which is as slow as CBC encryption. **A nonce must never repeat under one key.**
///
/// The nonce has 7 to 13 bytes, and the message's length must fit in the rest of 15: a 13-byte
/// nonce allows 65,535 bytes. The tag has an even number of bytes, from 4 to 16.
///
/// ```
/// use sazanka::hazmat::{Camellia, Ccm};
///
/// let ccm = Ccm::new(Camellia::new(&[7; 16])?).with_tag_len(8)?;
/// let mut text = *b"winter";
/// let tag = ccm.seal(b"never again!", b"", &mut text)?;
/// assert!(ccm.open(b"never again!", b"forged", &mut text, &tag).is_err());
/// assert_eq!(text, [0; 6]);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Ccm<C> {
    cipher: C,
    tag_len: usize,
    threads: usize,
}

impl<C: Block128> Ccm<C> {
    /// CCM over `cipher`, with 16-byte tags.
    pub fn new(cipher: C) -> Self {
        Self { cipher, tag_len: 16, threads: 1 }
    }

    fn derived(&self) -> Derived<'_> {
        Derived::Ccm
    }

    /// Encrypts a message in pieces. CCM must know both lengths first.
    ///
    /// # Errors
    /// If the nonce's length is wrong, or leaves no room for `message_len`.
    pub fn encryptor(
        &self,
        nonce: &[u8],
        aad_len: u64,
        message_len: u64,
    ) -> Result<AeadEncryptor<'_>, Error> {
        AeadEncryptor::new(self.aead(), nonce, Declared { aad_len, message_len })
    }

    /// Decrypts a message in pieces, giving out plaintext before it is checked.
    ///
    /// # Errors
    /// As for [`Self::encryptor`].
    pub fn decryptor(
        &self,
        nonce: &[u8],
        aad_len: u64,
        message_len: u64,
    ) -> Result<AeadDecryptor<'_>, Error> {
        AeadDecryptor::new(self.aead(), nonce, Declared { aad_len, message_len })
    }
}

/// EAX, which is as slow as CBC encryption. **A nonce must never repeat under one key.**
///
/// The nonce has any number of bytes from 1, and the tag has 2 to 16.
///
/// ```
/// use sazanka::hazmat::{Camellia, Eax};
///
/// let eax = Eax::new(Camellia::new(&[7; 16])?);
/// let (mut ciphertext, mut text) = ([0; 6], [0; 6]);
/// let tag = eax.seal(b"once", b"", (b"winter", &mut ciphertext))?;
/// eax.open(b"once", b"", (&ciphertext, &mut text), &tag)?;
/// assert_eq!(&text, b"winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Eax<C> {
    cipher: C,
    key: CmacKey,
    tag_len: usize,
    threads: usize,
}

impl<C: Block128> Eax<C> {
    /// EAX over `cipher`, with 16-byte tags.
    pub fn new(cipher: C) -> Self {
        Self { key: CmacKey::new(cipher.engine()), cipher, tag_len: 16, threads: 1 }
    }

    fn derived(&self) -> Derived<'_> {
        Derived::Eax(&self.key)
    }
}

/// OCB, as in RFC 7253. **A nonce must never repeat under one key.**
///
/// The nonce should have 12 to 15 bytes, but may have as few as 1. The tag has 8 to 16.
///
/// ```
/// use sazanka::hazmat::{Camellia, Ocb};
///
/// let ocb = Ocb::new(Camellia::new(&[7; 16])?);
/// let mut text = *b"winter";
/// let tag = ocb.seal(b"never again!", b"header", &mut text)?;
/// ocb.open(b"never again!", b"header", &mut text, &tag)?;
/// assert_eq!(&text, b"winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone)]
pub struct Ocb<C> {
    cipher: C,
    key: OcbKey,
    tag_len: usize,
    threads: usize,
}

impl<C: Block128> Ocb<C> {
    /// OCB over `cipher`, with 16-byte tags.
    pub fn new(cipher: C) -> Self {
        Self { key: OcbKey::new(cipher.engine()), cipher, tag_len: 16, threads: 1 }
    }

    fn derived(&self) -> Derived<'_> {
        Derived::Ocb(&self.key)
    }
}

macro_rules! whole_messages {
    ($($mode:ident),*) => {$(
        impl<C: Block128> $mode<C> {
            /// Makes and demands tags of `len` bytes.
            ///
            /// # Errors
            /// If the mode has no such tag.
            pub fn with_tag_len(mut self, len: usize) -> Result<Self, Error> {
                self.derived().check_tag_len(len)?;
                self.tag_len = len;
                Ok(self)
            }

            with_threads!();

            /// Encrypts `data`, and returns the tag of it and of `aad`.
            ///
            /// # Errors
            /// If the mode takes no nonce or message of that length.
            pub fn seal<'a>(&self, nonce: &[u8], aad: &[u8], data: impl Buffers<'a>) -> Result<Tag, Error> {
                self.aead().seal(nonce, aad, data.into_io()?)
            }

            /// Decrypts `data`. If the tag is wrong, the output is all zeros.
            ///
            /// # Errors
            /// [`Error::Authentication`]. Others, before any output, if a length is wrong.
            pub fn open<'a>(
                &self,
                nonce: &[u8],
                aad: &[u8],
                data: impl Buffers<'a>,
                tag: &[u8],
            ) -> Result<(), Error> {
                self.aead().open(nonce, aad, data.into_io()?, tag)
            }

            pub(super) fn aead(&self) -> Aead<'_> {
                let Self { tag_len, threads, .. } = *self;
                Aead { engine: self.cipher.engine(), derived: self.derived(), tag_len, threads }
            }
        }
    )*};
}

whole_messages!(Gcm, Ccm, Eax, Ocb);

macro_rules! streams {
    ($($mode:ident),*) => {$(
        impl<C: Block128> $mode<C> {
            /// Encrypts a message in pieces.
            ///
            /// # Errors
            /// If the mode takes no nonce of that length.
            pub fn encryptor(&self, nonce: &[u8]) -> Result<AeadEncryptor<'_>, Error> {
                AeadEncryptor::new(self.aead(), nonce, Declared::default())
            }

            /// Decrypts a message in pieces, giving out plaintext before it is checked.
            ///
            /// # Errors
            /// If the mode takes no nonce of that length.
            pub fn decryptor(&self, nonce: &[u8]) -> Result<AeadDecryptor<'_>, Error> {
                AeadDecryptor::new(self.aead(), nonce, Declared::default())
            }
        }
    )*};
}

streams!(Gcm, Eax, Ocb);
