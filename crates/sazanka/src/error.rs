//! The error type of the ciphers and modes.

use crate::arch::BackendError;
use core::fmt;

/// Why a cipher or mode refused a call.
///
/// ```
/// use sazanka::{Error, hazmat::Camellia};
///
/// let error = Camellia::new(b"too short").unwrap_err();
/// assert!(matches!(error, Error::KeyLength { given: 9, .. }));
/// assert_eq!(error.to_string(), "camellia takes a key of 16, 24 or 32 bytes, not 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The cipher takes no key of this length.
    KeyLength {
        /// The cipher's name.
        cipher: &'static str,
        /// The length given, in bytes.
        given: usize,
        /// The lengths that the cipher takes.
        valid: &'static [usize],
    },
    /// The algorithm takes no IV, nonce or tweak of this length.
    IvLength {
        /// The name of the mode or cipher.
        algorithm: &'static str,
        /// The length given, in bytes.
        given: usize,
        /// The lengths that it takes.
        valid: Lengths,
    },
    /// The algorithm has no tag of this length.
    TagLength {
        /// The name of the mode.
        algorithm: &'static str,
        /// The length given, in bytes.
        given: usize,
        /// The lengths that it has.
        valid: Lengths,
    },
    /// The data is too short, or is not whole blocks.
    DataLength {
        /// The name of the mode or cipher.
        algorithm: &'static str,
        /// The length given, in bytes.
        given: u64,
        /// The lengths that it takes.
        valid: Lengths,
    },
    /// The data is longer than one key and IV may cover.
    TooLong {
        /// The name of the mode or cipher.
        algorithm: &'static str,
        /// The most that it takes, in bytes.
        max: u64,
    },
    /// The output buffer is too small, or must be as long as the input and is not.
    OutputLength {
        /// The length given, in bytes.
        given: usize,
        /// The length needed.
        needed: usize,
    },
    /// The data is not authentic under this key. It deliberately says no more.
    Authentication,
    /// The decrypted data does not end in valid padding.
    Padding,
    /// The cipher has no such mode.
    Unsupported {
        /// The cipher's name.
        cipher: &'static str,
        /// The mode's name.
        mode: &'static str,
        /// Why not.
        reason: &'static str,
    },
    /// The cipher, named here, was left out of this build by its Cargo feature.
    NotBuilt(&'static str),
    /// A setting is out of range, or the mode has no use for it.
    Parameter {
        /// The setting, in words.
        name: &'static str,
        /// The rule that it breaks.
        reason: &'static str,
    },
    /// A call came at the wrong time. The text gives the rule.
    CallOrder(&'static str),
    /// The operating system gave no random bytes.
    Random,
    /// The back end that was asked for cannot be used.
    Backend(BackendError),
}

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Self {
        Self::Backend(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyLength { cipher, given, valid } => {
                write!(f, "{cipher} takes a key of {} bytes, not {given}", Lengths::OneOf(valid))
            }
            Self::IvLength { algorithm, valid, .. } if *valid == Lengths::exactly(0) => {
                write!(f, "{algorithm} takes no IV")
            }
            Self::IvLength { algorithm, given, valid } => {
                write!(f, "{algorithm} takes an IV or nonce of {valid} bytes, not {given}")
            }
            Self::TagLength { algorithm, given, valid } => {
                write!(f, "{algorithm} takes a tag of {valid} bytes, not {given}")
            }
            Self::DataLength { algorithm, given, valid } => {
                write!(f, "{algorithm} takes data of {valid} bytes, not {given}")
            }
            Self::TooLong { algorithm, max } => {
                write!(f, "{algorithm} takes at most {max} bytes with these settings")
            }
            Self::OutputLength { given, needed } => {
                write!(f, "the output buffer holds {given} bytes, but must hold {needed}")
            }
            Self::Authentication => f.write_str(
                "authentication failed: the data was changed, or the key or settings are wrong",
            ),
            Self::Padding => f.write_str(
                "bad padding: the key, IV, mode or padding is wrong, or the data is damaged",
            ),
            Self::Unsupported { cipher, mode, reason } => {
                write!(f, "{cipher} cannot be used with {mode}: {reason}")
            }
            Self::NotBuilt(cipher) => write!(f, "this build leaves out {cipher}"),
            Self::Parameter { name, reason } => write!(f, "{name}: {reason}"),
            Self::CallOrder(rule) => f.write_str(rule),
            Self::Random => f.write_str("the operating system gave no random bytes"),
            Self::Backend(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

/// A set of valid lengths, in bytes.
///
/// ```
/// use sazanka::Lengths;
///
/// let keys = Lengths::OneOf(&[16, 24, 32]);
/// assert!(keys.contains(24) && !keys.contains(20));
/// assert_eq!(keys.to_string(), "16, 24 or 32");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lengths {
    /// Any of these.
    OneOf(&'static [usize]),
    /// Any length in a range.
    Between {
        /// The shortest.
        min: usize,
        /// The longest, or `usize::MAX` for no limit.
        max: usize,
    },
    /// Any whole number of units.
    Multiples {
        /// The unit.
        of: usize,
        /// The shortest.
        min: usize,
    },
}

impl Lengths {
    pub(crate) const fn exactly(len: usize) -> Self {
        Self::Between { min: len, max: len }
    }

    pub(crate) const fn at_least(min: usize) -> Self {
        Self::Between { min, max: usize::MAX }
    }

    /// Whether `len` is in the set.
    #[inline]
    pub const fn contains(self, len: usize) -> bool {
        match self {
            Self::OneOf(lens) => {
                let mut at = 0;
                while at < lens.len() && lens[at] != len {
                    at += 1;
                }
                at < lens.len()
            }
            Self::Between { min, max } => min <= len && len <= max,
            Self::Multiples { of, min } => len >= min && len.is_multiple_of(of),
        }
    }

    #[inline]
    pub(crate) fn check_iv(self, algorithm: &'static str, given: usize) -> Result<(), Error> {
        if self.contains(given) {
            return Ok(());
        }
        Err(Error::IvLength { algorithm, given, valid: self })
    }

    #[inline]
    pub(crate) fn check_tag(self, algorithm: &'static str, given: usize) -> Result<(), Error> {
        if self.contains(given) {
            return Ok(());
        }
        Err(Error::TagLength { algorithm, given, valid: self })
    }

    #[inline]
    pub(crate) fn check_data(self, algorithm: &'static str, given: usize) -> Result<(), Error> {
        if self.contains(given) {
            return Ok(());
        }
        Err(Error::DataLength { algorithm, given: given as u64, valid: self })
    }
}

impl fmt::Display for Lengths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OneOf(lens) => lens.iter().enumerate().try_for_each(|(i, len)| match i {
                0 => write!(f, "{len}"),
                _ if i + 1 == lens.len() => write!(f, " or {len}"),
                _ => write!(f, ", {len}"),
            }),
            Self::Between { min, max } if min == max => write!(f, "{min}"),
            Self::Between { min, max: usize::MAX } => write!(f, "{min} or more"),
            Self::Between { min, max } => write!(f, "{min} to {max}"),
            Self::Multiples { of, min: 0 } => write!(f, "a multiple of {of}"),
            Self::Multiples { of, min } => write!(f, "at least {min} and a multiple of {of}"),
        }
    }
}
