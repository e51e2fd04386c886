//! Encoding, by the constant-time `base16ct` and `base64ct`.

use super::Encoding;
use alloc::vec::Vec;
use base64ct::{Base64, Encoding as _};

/// Encodes `bytes` onto the end of `text`.
pub(super) fn encode(encoding: Encoding, bytes: &[u8], text: &mut Vec<u8>) {
    let start = text.len();
    match encoding {
        Encoding::Hex => {
            text.resize(start + 2 * bytes.len(), 0);
            base16ct::lower::encode(bytes, &mut text[start..]).expect("room was made");
        }
        Encoding::Base64 => {
            text.resize(start + 4 * bytes.len().div_ceil(3), 0);
            Base64::encode(bytes, &mut text[start..]).expect("room was made");
        }
    }
}
