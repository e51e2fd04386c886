//! The header of the `mcrypt` command's files.
//!
//! ```text
//! 00 6d 03 | flags | algorithm 00 | key length (2, little-endian) | mode 00 | key mode 00
//!          | 1 + salt length | salt | hash 00
//! ```

use super::{Algorithm, KeyMode, Mode};
use crate::compat::body::read_field;
use crate::compat::{Error, Result};
use alloc::{format, string::String, vec::Vec};
use core::str::FromStr;
use std::io::Read;

pub(in crate::compat) const MAGIC: &[u8; 3] = b"\0m\x03";
const HAS_SALT: u8 = 0x40;
const NO_IV: u8 = 0x80;
const MAX_NAME_LEN: usize = 32;

pub(super) struct Header {
    pub(super) algorithm: Algorithm,
    pub(super) key_len: usize,
    pub(super) mode: Mode,
    pub(super) key_mode: KeyMode,
    pub(super) salt: Vec<u8>,
    /// The checksum's name, which a bare file lacks.
    pub(super) hash: Option<String>,
    pub(super) has_iv: bool,
}

impl Header {
    pub(super) fn read(input: &mut dyn Read) -> Result<Self> {
        let start = read_field(input, MAGIC.len() + 1, "mcrypt signature")?;
        let flags = match start[..] {
            [0, b'm', 3, flags] if flags & !(HAS_SALT | NO_IV) == 0 => flags,
            [0, b'm', version, flags] => {
                return Err(Error::Input(format!(
                    "this mcrypt file has format {version} and flags {flags:#04x}; \
                     only format 3, as mcrypt 2.6 writes it, can be read"
                )));
            }
            _ => {
                return Err(Error::Input(
                    "the input has no mcrypt header. For data from PHP, or from mcrypt --bare, \
                     name the algorithm and the mode"
                        .into(),
                ));
            }
        };
        let algorithm = read_parsed(input)?;
        let key_len = read_field(input, 2, "key length")?;
        let key_len = usize::from(u16::from_le_bytes([key_len[0], key_len[1]]));
        if ![16, 24, 32].contains(&key_len) {
            return Err(Error::Input(format!("the mcrypt header has a key of {key_len} bytes")));
        }
        let (mode, key_mode) = (read_parsed(input)?, read_parsed(input)?);
        let mut salt = Vec::new();
        if flags & HAS_SALT != 0 {
            let len = read_field(input, 1, "salt length")?[0];
            salt = read_field(input, usize::from(len & !1), "salt")?;
        }
        let hash = Some(read_name(input)?);
        Ok(Self { algorithm, key_len, mode, key_mode, salt, hash, has_iv: flags & NO_IV == 0 })
    }

    /// Nothing, for a bare file.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Some(hash) = &self.hash else { return Vec::new() };
        let name = |name: &str| [name.as_bytes(), &[0]].concat();
        [
            &MAGIC[..],
            &[if self.has_iv { HAS_SALT } else { HAS_SALT | NO_IV }],
            &name(self.algorithm.name()),
            &(self.key_len as u16).to_le_bytes(),
            &name(self.mode.name()),
            &name(self.key_mode.name()),
            &[self.salt.len() as u8 | 1],
            &self.salt,
            &name(hash),
        ]
        .concat()
    }
}

fn read_name(input: &mut dyn Read) -> Result<String> {
    let mut name = String::new();
    while name.len() <= MAX_NAME_LEN {
        match read_field(input, 1, "") {
            Ok(byte) if byte[0] == 0 => return Ok(name),
            Ok(byte) if byte[0].is_ascii_graphic() => name.push(byte[0].into()),
            Err(Error::Input(_)) => {
                return Err(Error::Input("the input ends inside its mcrypt header".into()));
            }
            Err(error) => return Err(error),
            Ok(_) => break,
        }
    }
    Err(Error::Input(format!(
        "the mcrypt header is damaged: a name is not text of at most {MAX_NAME_LEN} bytes"
    )))
}

fn read_parsed<T: FromStr<Err = Error>>(input: &mut dyn Read) -> Result<T> {
    read_name(input)?.parse().map_err(|error| Error::Input(format!("in the header, {error}")))
}
