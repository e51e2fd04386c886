//! The settings of one message.

use super::{Cipher, Mode, Padding};
use crate::Error;

/// Everything about a message but its key. A setting that the mode has no use for is an error.
///
/// ```
/// use sazanka::suite::{Cipher, Key, Mode, Padding, Params};
///
/// let mut params = Params::new(&[1; 16]);
/// params.padding = Some(Padding::None);
/// let key = Key::new(Cipher::Camellia, Mode::Cbc, &[7; 16])?;
/// assert_eq!(key.encrypt(&params, b"one whole block.")?.len(), 16);
/// # Ok::<(), sazanka::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Params<'a> {
    /// The IV, nonce, first counter block, XTS tweak or MULTI-S01's Q. It is empty in ECB, and may
    /// be in SIV (no nonce) and in KW and KWP (the RFC's default).
    pub iv: &'a [u8],
    /// Associated data. Only SIV tells `None`, no component, from an empty one.
    pub aad: Option<&'a [u8]>,
    /// The tag's length in bytes. The default is the longest.
    pub tag_len: Option<usize>,
    /// Whether the tag travels apart, through [`Stream::tag`](super::Stream::tag) and
    /// [`Stream::set_tag`](super::Stream::set_tag). Otherwise it ends the ciphertext, or in SIV starts it.
    pub detached_tag: bool,
    /// The default is PKCS #7 in ECB and CBC, zeros in CBC-MAC, and none in CFB, OFB and CTR.
    /// MULTI-S01 takes ISO 7816 (the default), none, or Hitachi's zeros, which decryption keeps.
    pub padding: Option<Padding>,
    /// CFB, OFB and CTR: pad to a multiple of this many bytes. The default is the block.
    pub padding_unit: Option<usize>,
    /// [`Mode::Cfb`]: 1, or a multiple of 8. The default is the block.
    pub segment_bits: Option<usize>,
    /// CTR: how many of the last bits count, a multiple of 8. The default is all. They wrap around
    /// without a carry, and it is an error to go on until a value would repeat.
    pub counter_bits: Option<usize>,
    /// XTS: cut the data into units of this many bytes, whose tweaks count up in little-endian.
    pub sector_size: Option<usize>,
    /// MULTI-S01's R. The default is zeros.
    pub redundancy: Option<[u8; 8]>,
    /// PANAMA: take no IV at all, as libmcrypt can. Every message under the key then has the same
    /// keystream, so this is only for reading old data.
    pub without_iv: bool,
    /// The length of the plaintext. CCM needs it in order to stream; other modes ignore it.
    pub message_len: Option<u64>,
    /// How many threads may share each call, given at least 128 KiB each. With 0 or 1, or without
    /// the `threads` feature, none is started. The output never depends on it.
    pub threads: usize,
}

impl<'a> Params<'a> {
    /// The defaults, with this IV.
    pub fn new(iv: &'a [u8]) -> Self {
        Self { iv, ..Self::default() }
    }

    /// Refuses the settings that the algorithm would ignore.
    pub(super) fn check(&self, cipher: Cipher, mode: Option<Mode>) -> Result<(), Error> {
        use Mode::{Cbc, Ccm, Cfb, Cfb1, Cfb8, Ctr, Eax, Ecb, Gcm, Ocb, Ofb, Ofb8, Siv, Xts};
        let tagged = matches!(mode, Some(Gcm | Ccm | Eax | Ocb | Siv));
        let bytewise = matches!(mode, Some(Cfb | Cfb1 | Cfb8 | Ofb | Ofb8 | Ctr));
        let multi_s01 = cipher == Cipher::MultiS01;
        self.allow_only(Allowed {
            aad: tagged,
            tag: tagged,
            padding: bytewise || multi_s01 || matches!(mode, Some(Ecb | Cbc)),
            padding_unit: bytewise,
            segment: mode == Some(Cfb),
            counter: mode == Some(Ctr),
            sector: mode == Some(Xts),
            redundancy: multi_s01,
            without_iv: mode.is_none() && !multi_s01 && self.iv.is_empty(),
        })
    }

    pub(super) fn allow_only(&self, allowed: Allowed) -> Result<(), Error> {
        let (name, reason) = if !allowed.aad && self.aad.is_some_and(|aad| !aad.is_empty()) {
            return Err(NO_AAD);
        } else if !allowed.tag && (self.tag_len.is_some() || self.detached_tag) {
            return Err(NO_TAG);
        } else if !allowed.padding && self.padding.is_some_and(|padding| padding != Padding::None) {
            ("padding", "this mode takes none")
        } else if !allowed.padding_unit && self.padding_unit.is_some() {
            ("padding unit", "only CFB, OFB and CTR take one")
        } else if !allowed.segment && self.segment_bits.is_some() {
            ("segment size", "only the mode cfb takes one")
        } else if !allowed.counter && self.counter_bits.is_some() {
            ("counter width", "only CTR takes one")
        } else if !allowed.sector && self.sector_size.is_some() {
            ("sector size", "only XTS takes one")
        } else if !allowed.redundancy && self.redundancy.is_some() {
            ("redundancy", "only MULTI-S01 takes it")
        } else if !allowed.without_iv && self.without_iv {
            ("leaving out the IV", "only PANAMA can, and then the IV must be empty")
        } else {
            return Ok(());
        };
        Err(Error::Parameter { name, reason })
    }
}

pub(super) const NO_AAD: Error =
    Error::Parameter { name: "associated data", reason: "only GCM, CCM, EAX, OCB and SIV take it" };
pub(super) const NO_TAG: Error = Error::Parameter {
    name: "tag",
    reason: "only GCM, CCM, EAX, OCB and SIV have one to set or get",
};

#[derive(Default)]
pub(super) struct Allowed {
    pub(super) aad: bool,
    pub(super) tag: bool,
    pub(super) padding: bool,
    pub(super) padding_unit: bool,
    pub(super) segment: bool,
    pub(super) counter: bool,
    pub(super) sector: bool,
    pub(super) redundancy: bool,
    pub(super) without_iv: bool,
}
