//! The values of `--in-format` and `--out-format`.

use sazanka::text::{DecodingReader, Encoding};
use std::io::Read;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Binary,
    Hex,
    Base64,
}

impl Format {
    pub(crate) fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Binary => None,
            Self::Hex => Some(Encoding::Hex),
            Self::Base64 => Some(Encoding::Base64),
        }
    }

    /// The bytes that `input` spells in this format.
    pub(crate) fn decode<'a>(self, input: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
        match self.encoding() {
            None => Box::new(input),
            Some(encoding) => Box::new(DecodingReader::new(input, encoding)),
        }
    }
}
