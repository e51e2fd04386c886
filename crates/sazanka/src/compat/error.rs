//! Errors that name their likely causes.

use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt;
use std::io;

/// Why another tool's data could not be read or written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A setting, key or IV is one that the tool does not take.
    Setting(String),
    /// The input is malformed, cut short or over a limit.
    Input(String),
    /// The data does not decrypt: its length, padding or checksum is wrong for these settings.
    #[non_exhaustive]
    Mismatch {
        /// What was found.
        problem: String,
        /// The mistakes that most often lead here, likeliest first.
        causes: Vec<&'static str>,
    },
    /// A value in a column holds a line break, so it cannot be written as a bare line.
    LineBreak,
    /// The cipher or mode refused.
    Cipher(crate::Error),
    /// The input could not be read.
    Read(io::Error),
    /// The output could not be written.
    Write(io::Error),
}

impl Error {
    pub(super) fn setting(message: impl Into<String>) -> Self {
        Self::Setting(message.into())
    }

    pub(super) fn mismatch(problem: impl Into<String>) -> Self {
        Self::Mismatch { problem: problem.into(), causes: Vec::new() }
    }

    /// Adds likely causes to a failed decryption, and passes other errors through.
    pub(super) fn explained(self, likely: impl FnOnce() -> Vec<&'static str>) -> Self {
        let problem = match self {
            Self::Mismatch { problem, .. } => problem,
            Self::Cipher(crate::Error::Padding) => BAD_PADDING.into(),
            Self::Cipher(crate::Error::Authentication) => "the key wrap's check failed".into(),
            Self::Cipher(error @ crate::Error::DataLength { .. }) => error.to_string(),
            other => return other,
        };
        Self::Mismatch { problem, causes: likely() }
    }

    /// Recovers an error that one of our own readers had to pass through `io::Error`.
    pub(super) fn from_read(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Cipher(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(message) | Self::Input(message) => f.write_str(message),
            Self::Mismatch { problem, causes } => {
                f.write_str(problem)?;
                if !causes.is_empty() {
                    f.write_str("\nlikely causes:")?;
                }
                causes.iter().try_for_each(|cause| write!(f, "\n  - {cause}"))
            }
            Self::LineBreak => f.write_str("the plaintext holds a line break"),
            Self::Cipher(error) => error.fmt(f),
            Self::Read(error) | Self::Write(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

pub(super) const BAD_PADDING: &str = "bad decrypt: the padding is not valid";
pub(super) const WRONG_SECRET: &str = "the key or password is wrong, or the data is damaged";
pub(super) const NOT_AES: &str = "Rijndael-256 mistaken for AES-256: in mcrypt's rijndael-256 and \
    .NET's BlockSize = 256 the number is the block size, and AES always has a 128-bit block";
