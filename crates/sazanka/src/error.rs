//! The error type of the ciphers and modes.

use crate::arch::BackendError;
use core::fmt;

/// Why a cipher or mode refused a call.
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
                write!(f, "{cipher} takes a key of {valid:?} bytes, not {given}")
            }
            Self::Backend(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}
