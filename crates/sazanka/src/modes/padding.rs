//! The six paddings. Removing one discloses only whether it was valid, and its length if so.

use super::io::room;
use super::tag::reveal;
use crate::arch::declassify;
use crate::{Error, Lengths};
use ctutils::{Choice, CtEq, CtGt, CtSelect};

/// How a message is filled up to whole blocks.
///
/// Valid padding does not show that the key was right. An attacker who can learn whether the
/// padding of chosen ciphertexts is valid can decrypt CBC, so authenticate first.
///
/// ```
/// use sazanka::hazmat::Padding;
///
/// let mut block = *b"hello...";
/// assert_eq!(Padding::Pkcs7.pad(&mut block, 5, 8)?, 8);
/// assert_eq!(&block, b"hello\x03\x03\x03");
/// assert_eq!(Padding::Pkcs7.unpad(&block, 8)?, 5);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Padding {
    /// One byte or more, each holding their number (PKCS #7).
    Pkcs7,
    /// Nothing: the message must be whole blocks.
    None,
    /// Zeros, and none after a whole block. Removing them also takes the message's own last
    /// zeros, up to one byte less than a block.
    Zero,
    /// Zeros, then the number of bytes added (ANSI X9.23).
    AnsiX923,
    /// Random bytes, then the number of bytes added (ISO 10126). Without the `std` feature the
    /// filler is zeros, which every reader accepts.
    Iso10126,
    /// `80`, then zeros (ISO/IEC 7816-4).
    Iso7816,
}

impl Padding {
    /// The length of `len` bytes once padded to a multiple of `unit`.
    pub fn padded_len(self, len: usize, unit: usize) -> usize {
        let partial = len.checked_rem(unit).unwrap_or(0);
        match self {
            Self::None => len,
            Self::Zero if partial == 0 => len,
            _ => len.saturating_add(unit - partial),
        }
    }

    /// Pads `buffer[..len]` to a multiple of `unit` bytes, and returns the new length.
    ///
    /// # Errors
    /// If `buffer` has no room, `unit` is not from 1 to 255, or [`Padding::None`] meets a partial unit.
    pub fn pad(self, buffer: &mut [u8], len: usize, unit: usize) -> Result<usize, Error> {
        check_unit(unit)?;
        let padded_len = self.padded_len(len, unit);
        Lengths::Multiples { of: unit, min: 0 }.check_data("a mode without padding", padded_len)?;
        let added = &mut room(buffer, padded_len)?[len..];
        let count = added.len();
        added.fill(if self == Self::Pkcs7 { count as u8 } else { 0 });
        #[cfg(feature = "std")]
        if self == Self::Iso10126 {
            getrandom::fill(added).map_err(|_| Error::Random)?;
        }
        match self {
            Self::AnsiX923 | Self::Iso10126 => added[count - 1] = count as u8,
            Self::Iso7816 => added[0] = 0x80,
            Self::Pkcs7 | Self::None | Self::Zero => {}
        }
        Ok(padded_len)
    }

    /// The length of `padded` without its padding, found in constant time.
    ///
    /// # Errors
    /// [`Error::Padding`] if the padding is invalid. Others if `padded` is not whole units, or
    /// `unit` is not from 1 to 255.
    pub fn unpad(self, padded: &[u8], unit: usize) -> Result<usize, Error> {
        check_unit(unit)?;
        self.padded_lens(unit).check_data("a padded mode", padded.len())?;
        if self == Self::None || padded.is_empty() {
            return Ok(padded.len());
        }
        let last = &padded[padded.len() - unit..];
        let (valid, count) = match self {
            Self::Zero => (Choice::TRUE, trailing_zeros(&last[1..]).0),
            Self::Iso7816 => {
                let (zeros, before) = trailing_zeros(last);
                (before.ct_eq(&0x80), zeros.wrapping_add(1))
            }
            _ => self.read_count(last),
        };
        if !reveal(valid) {
            return Err(Error::Padding);
        }
        Ok(padded.len() - usize::from(declassify(count)))
    }

    /// The lengths that a padded message can have.
    pub(crate) fn padded_lens(self, unit: usize) -> Lengths {
        Lengths::Multiples { of: unit, min: self.padded_len(0, unit) }
    }

    /// Checks a padding whose last byte is its length.
    fn read_count(self, last: &[u8]) -> (Choice, u8) {
        let count = last[last.len() - 1];
        let mut valid = !count.ct_eq(&0) & !count.ct_gt(&(last.len() as u8));
        if self != Self::Iso10126 {
            let filler = if self == Self::Pkcs7 { count } else { 0 };
            for (from_end, byte) in last.iter().rev().enumerate().skip(1) {
                valid &= !count.ct_gt(&(from_end as u8)) | byte.ct_eq(&filler);
            }
        }
        (valid, count)
    }
}

pub(crate) fn check_unit(unit: usize) -> Result<(), Error> {
    if (1..=255).contains(&unit) {
        return Ok(());
    }
    Err(Error::Parameter { name: "padding unit", reason: "it must be from 1 to 255 bytes" })
}

/// How many zeros end `bytes`, and the byte before them (zero if there is none).
fn trailing_zeros(bytes: &[u8]) -> (u8, u8) {
    let (mut zeros, mut before) = (0_u8, 0);
    for byte in bytes {
        let is_zero = byte.ct_eq(&0);
        zeros = 0.ct_select(&zeros.wrapping_add(1), is_zero);
        before = byte.ct_select(&before, is_zero);
    }
    (zeros, before)
}
