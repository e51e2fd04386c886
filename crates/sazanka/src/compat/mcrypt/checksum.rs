//! The hash of the data that the `mcrypt` command encrypts after it.

use crate::compat::derive::Bytes;
use crate::compat::digest::Hasher;
use crate::compat::{Digest, Error, Result};
use alloc::format;

/// Hashes that mcrypt offers and we lack. Their lengths let the data be had unchecked.
const OTHERS: [(&str, usize); 18] = [
    ("adler32", 4),
    ("gost", 32),
    ("haval128", 16),
    ("haval160", 20),
    ("haval192", 24),
    ("haval224", 28),
    ("haval256", 32),
    ("md2", 16),
    ("md4", 16),
    ("ripemd128", 16),
    ("ripemd256", 32),
    ("ripemd320", 40),
    ("snefru128", 16),
    ("snefru256", 32),
    ("tiger", 24),
    ("tiger128", 16),
    ("tiger160", 20),
    ("whirlpool", 64),
];

pub(super) enum Checksum {
    Hash(Hasher),
    /// bzip2's CRC, highest bit first.
    Crc32(u32),
    /// zlib's CRC, lowest bit first.
    Crc32b(u32),
    /// This many bytes, which are not checked.
    Skipped(usize),
}

impl Checksum {
    pub(super) fn named(name: &str, verify: bool) -> Result<Self> {
        let other = OTHERS.iter().find(|&&(other, _)| other == name);
        let checksum = match (name, name.parse::<Digest>(), other) {
            ("crc32", ..) => Self::Crc32(!0),
            ("crc32b", ..) => Self::Crc32b(!0),
            (_, Ok(digest), _) => Self::Hash(digest.hasher()),
            (.., Some(&(_, len))) if !verify => Self::Skipped(len),
            (.., Some(_)) => {
                return Err(Error::Input(format!(
                    "this file's checksum is {name}, which cannot be checked here; \
                     ignore the checksum to decrypt it anyway"
                )));
            }
            _ => return Err(Error::Input(format!("the header names no known hash: {name:?}"))),
        };
        Ok(if verify { checksum } else { Self::Skipped(checksum.len()) })
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Hash(hasher) => hasher.output_len(),
            Self::Crc32(_) | Self::Crc32b(_) => 4,
            Self::Skipped(len) => *len,
        }
    }

    /// The CRCs go bit by bit, because a table would be indexed by plaintext.
    pub(super) fn update(&mut self, data: &[u8]) {
        match self {
            Self::Hash(hasher) => hasher.update(data),
            Self::Crc32(crc) => {
                data.iter().for_each(|&byte| *crc = crc_step(*crc, byte.reverse_bits()))
            }
            Self::Crc32b(crc) => data.iter().for_each(|&byte| *crc = crc_step(*crc, byte)),
            Self::Skipped(_) => {}
        }
    }

    /// The checksum, or nothing if it is skipped.
    pub(super) fn finish(&mut self) -> Bytes {
        match self {
            Self::Hash(hasher) => hasher.finish(),
            Self::Crc32(crc) => (!*crc).reverse_bits().to_le_bytes().to_vec().into(),
            Self::Crc32b(crc) => (!*crc).to_le_bytes().to_vec().into(),
            Self::Skipped(_) => Bytes::default(),
        }
    }
}

fn crc_step(crc: u32, byte: u8) -> u32 {
    (0..8).fold(crc ^ u32::from(byte), |crc, _| {
        crc >> 1 ^ ctutils::Choice::from_u32_lsb(crc & 1).select_u32(0, 0xedb8_8320)
    })
}
