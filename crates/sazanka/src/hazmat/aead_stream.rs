//! Authenticated messages, fed in pieces of any length.

use super::{Direction, Tag};
use crate::Error;
use crate::modes::aead::{AAD_AFTER_DATA, Aead, Message};
use crate::modes::ccm::Declared;
use crate::modes::held::Held;
use crate::modes::io::{Io, room};
use crate::modes::secret::Secret;
use core::fmt;

/// A message being encrypted in GCM, CCM, EAX or OCB. Only OCB holds input back: up to 15 bytes.
///
/// ```
/// use sazanka::hazmat::{Camellia, Ocb};
///
/// let ocb = Ocb::new(Camellia::new(&[7; 16])?);
/// let mut encryptor = ocb.encryptor(b"never again!")?;
/// let mut text = [0; 18];
/// encryptor.aad(b"header")?;
/// let mut len = encryptor.update(b"camellia ", &mut text)?;
/// len += encryptor.update(b"in winter", &mut text[len..])?;
/// let (_, tag) = encryptor.finish(&mut text[len..])?;
///
/// ocb.open(b"never again!", b"header", &mut text, &tag)?;
/// assert_eq!(&text, b"camellia in winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
pub struct AeadEncryptor<'k>(Running<'k>);

/// A message being decrypted in GCM, CCM, EAX or OCB. **Its output is unchecked**, and may be an
/// attacker's, until [`Self::finish`] succeeds. Only OCB holds input back: up to 15 bytes.
///
/// ```
/// use sazanka::hazmat::{Camellia, Gcm};
///
/// let gcm = Gcm::new(Camellia::new(&[7; 16])?);
/// let mut text = *b"camellia in winter";
/// let tag = gcm.seal(b"never again!", b"", &mut text)?;
///
/// let mut decryptor = gcm.decryptor(b"never again!")?;
/// for piece in text.chunks_mut(5) {
///     decryptor.update_in_place(piece, piece.len())?;
/// }
/// decryptor.finish(&mut [], &tag)?;
/// assert_eq!(&text, b"camellia in winter");
/// # Ok::<(), sazanka::Error>(())
/// ```
pub struct AeadDecryptor<'k>(Running<'k>);

struct Running<'k> {
    aead: Aead<'k>,
    message: Message,
    held: Held<Secret<16>>,
    has_data: bool,
}

impl Running<'_> {
    /// Ciphers what was held back into `output`, and returns its length and the right tag.
    fn finish(&mut self, direction: Direction, output: &mut [u8]) -> Result<(usize, Tag), Error> {
        let io = Io::apart(self.held.bytes(), room(output, self.held.len())?);
        Ok((self.held.len(), self.aead.finish(&mut self.message, direction, io)?))
    }
}

macro_rules! updates {
    ($name:ident, $direction:expr) => {
        impl<'k> $name<'k> {
            pub(super) fn new(
                aead: Aead<'k>,
                nonce: &[u8],
                declared: Declared,
            ) -> Result<Self, Error> {
                let message = aead.start(nonce, declared)?;
                Ok(Self(Running { aead, message, held: Held::EMPTY, has_data: false }))
            }

            /// Takes more associated data.
            ///
            /// # Errors
            /// If the message has begun, or in CCM if there is more than was declared.
            pub fn aad(&mut self, aad: &[u8]) -> Result<(), Error> {
                let Running { aead, message, has_data, .. } = &mut self.0;
                if *has_data { Err(AAD_AFTER_DATA) } else { aead.aad(message, aad) }
            }

            /// Exactly how many bytes [`Self::update`] will write for this much input.
            pub fn update_len(&self, input_len: usize) -> usize {
                self.0.held.release(self.0.aead.derived.rule(), input_len)
            }

            /// Takes more of the message, and returns how many bytes it wrote to `output`.
            ///
            /// # Errors
            /// If `output` is shorter than [`Self::update_len`], or the message is too long.
            pub fn update(&mut self, input: &[u8], output: &mut [u8]) -> Result<usize, Error> {
                let Running { aead, message, held, has_data } = &mut self.0;
                *has_data |= !input.is_empty();
                let rule = aead.derived.rule();
                held.update(rule, input, output, |io| aead.process(message, $direction, io))
            }

            /// [`Self::update`] from `buffer[..len]` to the start of `buffer`.
            ///
            /// # Errors
            /// As for [`Self::update`]: `buffer` must hold both `len` and [`Self::update_len`] bytes.
            pub fn update_in_place(
                &mut self,
                buffer: &mut [u8],
                len: usize,
            ) -> Result<usize, Error> {
                let Running { aead, message, held, has_data } = &mut self.0;
                *has_data |= len != 0;
                let rule = aead.derived.rule();
                held.update_in_place(rule, buffer, len, |io| aead.process(message, $direction, io))
            }
        }

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

updates!(AeadEncryptor, Direction::Encrypt);
updates!(AeadDecryptor, Direction::Decrypt);

impl AeadEncryptor<'_> {
    /// Ends the message, and returns how many bytes it wrote to `output`, and the tag.
    ///
    /// # Errors
    /// If `output` cannot take what was held back, or in CCM if there was less than was declared.
    pub fn finish(mut self, output: &mut [u8]) -> Result<(usize, Tag), Error> {
        self.0.finish(Direction::Encrypt, output)
    }
}

impl AeadDecryptor<'_> {
    /// Ends the message and checks its tag. Returns how many bytes it wrote to `output`.
    ///
    /// # Errors
    /// [`Error::Authentication`], after which all earlier output must be thrown away. Others as
    /// for [`AeadEncryptor::finish`].
    pub fn finish(mut self, output: &mut [u8], tag: &[u8]) -> Result<usize, Error> {
        self.0.aead.check_claimed_tag(tag)?;
        let (len, expected) = self.0.finish(Direction::Decrypt, output)?;
        expected.verify_or_wipe(tag, &mut output[..len]).map(|()| len)
    }
}
