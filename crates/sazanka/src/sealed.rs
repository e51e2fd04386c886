//! Authenticated encryption that makes its own nonces.

use crate::Error;
use crate::suite::{Cipher, Key, Mode, Params};
use alloc::vec::Vec;
use zeroize::Zeroizing;

const NONCE_LEN: usize = 12;
const TAG_LEN: usize = 16;

/// Encrypts and authenticates messages that fit in memory, with nothing to choose but the key.
///
/// A sealed message is a random 12-byte nonce, the GCM ciphertext and the 16-byte tag. One key
/// may seal up to 2^32 messages; after that, two nonces are too likely to match. For files and
/// streams, and for passphrases, use the `file` module.
///
/// ```
/// use sazanka::Sealer;
///
/// let key = Sealer::generate_key()?;
/// let sealer = Sealer::new(&key)?;
/// let sealed = sealer.seal(b"camellia in winter", b"row 42")?;
/// assert_eq!(sealer.open(&sealed, b"row 42")?, b"camellia in winter");
/// assert!(sealer.open(&sealed, b"row 43").is_err());
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sealer(Key);

impl Sealer {
    /// How much longer a sealed message is than its plaintext.
    pub const OVERHEAD: usize = NONCE_LEN + TAG_LEN;

    /// A random key, which is wiped on drop.
    ///
    /// # Errors
    /// If the operating system gives no random bytes.
    pub fn generate_key() -> Result<Zeroizing<[u8; 32]>, Error> {
        let mut key = Zeroizing::new([0; 32]);
        getrandom::fill(&mut *key).map_err(|_| Error::Random)?;
        Ok(key)
    }

    /// Seals with Camellia-256.
    ///
    /// # Errors
    /// If `SAZANKA_BACKEND` names a back end that cannot be used, or this build has no Camellia.
    pub fn new(key: &[u8; 32]) -> Result<Self, Error> {
        Self::with_cipher(Cipher::Camellia, key)
    }

    /// Seals with another cipher: CLEFIA or AES. The sealed message does not record which.
    ///
    /// # Errors
    /// As for [`Self::new`], and unless the cipher has a 128-bit block and takes a 256-bit key.
    pub fn with_cipher(cipher: Cipher, key: &[u8; 32]) -> Result<Self, Error> {
        Key::new(cipher, Mode::Gcm, key).map(Self)
    }

    /// Encrypts `plaintext`. The `context`, which may be empty, is not stored, but opening needs
    /// the same one: it ties a message to its place, such as a row of a database.
    ///
    /// # Errors
    /// If the operating system gives no random bytes, or `plaintext` has more than 2^36 - 32.
    pub fn seal(&self, plaintext: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        let mut sealed = alloc::vec![0; plaintext.len() + Self::OVERHEAD];
        let (nonce, rest) = sealed.split_at_mut(NONCE_LEN);
        let (ciphertext, tag) = rest.split_at_mut(plaintext.len());
        getrandom::fill(nonce).map_err(|_| Error::Random)?;
        tag.copy_from_slice(&self.0.seal(&params(nonce, context), (plaintext, ciphertext))?);
        Ok(sealed)
    }

    /// Checks and decrypts a sealed message.
    ///
    /// # Errors
    /// [`Error::Authentication`], unless this key sealed exactly these bytes in this context.
    pub fn open(&self, sealed: &[u8], context: &[u8]) -> Result<Vec<u8>, Error> {
        let (nonce, rest) = sealed.split_first_chunk::<NONCE_LEN>().ok_or(Error::Authentication)?;
        let (ciphertext, tag) = rest.split_last_chunk::<TAG_LEN>().ok_or(Error::Authentication)?;
        let mut plaintext = alloc::vec![0; ciphertext.len()];
        self.0.open(&params(nonce, context), (ciphertext, &mut plaintext), tag)?;
        Ok(plaintext)
    }
}

fn params<'a>(nonce: &'a [u8], context: &'a [u8]) -> Params<'a> {
    Params { aad: Some(context), ..Params::new(nonce) }
}
