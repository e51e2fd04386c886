//! UTF-8 to UTF-16LE and back, without a branch or an address that depends on a character.
//!
//! Each step writes the longest output that it could have, and marks the bytes that count. A
//! network of masked moves then closes the gaps. Only the length of each piece shows.

use super::body::{Sink, fill, reveal};
use super::derive::{Bytes, fit};
use super::{Error, Result};
use alloc::vec::Vec;
use ctutils::Choice;
use std::io::{self, Read};
use zeroize::Zeroizing;

const PIECE_LEN: usize = 1024;
const BYTE_ORDER_MARK: u32 = 0xfeff;

fn within(value: u32, first: u32, last: u32) -> Choice {
    Choice::from_u32_le(value.wrapping_sub(first), last - first)
}

/// Bytes with gaps. A slot is zero, or a byte with the number of gaps before it in the bits above.
struct Slots {
    slots: Zeroizing<Vec<u32>>,
    gaps: u32,
}

impl Slots {
    fn with_capacity(len: usize) -> Self {
        Self { slots: Vec::with_capacity(len).into(), gaps: 0 }
    }

    fn push(&mut self, byte: u32, counts: Choice) {
        self.slots.push(counts.select_u32(0, self.gaps << 8 | byte & 0xff));
        self.gaps = self.gaps.wrapping_add(counts.select_u32(1, 0));
    }

    /// Moves each byte left by its distance, lowest bit first, so that no two ever meet.
    fn close_gaps(mut self) -> Bytes {
        let slots = &mut self.slots[..];
        for bit in 0..slots.len().next_power_of_two().ilog2() {
            let step = 1 << bit;
            for at in step..slots.len() {
                let moves = Choice::from_u32_lsb(slots[at] >> (8 + bit) & 1);
                slots[at - step] = moves.select_u32(slots[at - step], slots[at]);
                slots[at] = moves.select_u32(slots[at], 0);
            }
        }
        let len = slots.len() - crate::arch::declassify(self.gaps) as usize;
        Zeroizing::new(slots[..len].iter().map(|&slot| slot as u8).collect())
    }
}

/// UTF-16LE to UTF-8. A leading byte-order mark is dropped, as .NET's `StreamReader` drops it.
#[derive(Default)]
pub(super) struct Decoder {
    odd_byte: Option<u8>,
    previous: u32,
    started: bool,
}

impl Decoder {
    pub(super) fn update(&mut self, bytes: &[u8], sink: Sink) -> Result<()> {
        for piece in bytes.chunks(PIECE_LEN) {
            let mut slots = Slots::with_capacity(3 * (piece.len() / 2 + 1));
            let mut invalid = Choice::FALSE;
            for &byte in piece {
                match self.odd_byte.take() {
                    None => self.odd_byte = Some(byte),
                    Some(low) => invalid |= self.unit(u16::from_le_bytes([low, byte]), &mut slots),
                }
            }
            if reveal(invalid) {
                return Err(not_utf16());
            }
            sink(&slots.close_gaps())?;
        }
        Ok(())
    }

    /// `trimmed` says that trailing zeros were removed, and with them half of the last character.
    pub(super) fn finish(mut self, trimmed: bool, sink: Sink) -> Result<()> {
        if trimmed && self.odd_byte.is_some() {
            self.update(&[0], sink)?;
        }
        if self.odd_byte.is_some() || reveal(within(self.previous, 0xd800, 0xdbff)) {
            return Err(not_utf16());
        }
        Ok(())
    }

    /// Each half of a surrogate pair gives two of its four bytes. Returns whether it is misplaced.
    fn unit(&mut self, unit: u16, slots: &mut Slots) -> Choice {
        let unit = u32::from(unit);
        let (high, low) = (within(unit, 0xd800, 0xdbff), within(unit, 0xdc00, 0xdfff));
        let ascii = within(unit, 0, 0x7f);
        let three = !(within(unit, 0, 0x7ff) | high | low);
        let mut counts = Choice::TRUE;
        if !core::mem::replace(&mut self.started, true) {
            counts = !Choice::from_u32_eq(unit, BYTE_ORDER_MARK);
        }
        let top = (unit & 0x3ff).wrapping_add(0x40);
        let mut second = three.select_u32(0xc0 | unit >> 6, 0x80 | unit >> 6 & 0x3f);
        second = high.select_u32(second, 0xf0 | top >> 8);
        second = low.select_u32(second, 0x80 | (self.previous & 3) << 4 | unit >> 6 & 0xf);
        let last = 0x80 | high.select_u32(unit, top >> 2) & 0x3f;
        slots.push(0xe0 | unit >> 12, three & counts);
        slots.push(second, !ascii & counts);
        slots.push(ascii.select_u32(last, unit), counts);
        within(core::mem::replace(&mut self.previous, unit), 0xd800, 0xdbff) ^ low
    }
}

fn not_utf16() -> Error {
    Error::mismatch("the decrypted data is not UTF-16 text")
}

/// UTF-8 to UTF-16LE.
#[derive(Default)]
struct Encoder {
    /// How many more bytes the character needs.
    missing: u32,
    code: u32,
    /// The least character that a sequence of this length may hold.
    least: u32,
}

impl Encoder {
    /// An empty `piece` is the end.
    fn update(&mut self, piece: &[u8]) -> Result<Bytes> {
        let mut slots = Slots::with_capacity(4 * piece.len());
        let mut invalid = Choice::FALSE;
        if piece.is_empty() {
            invalid = Choice::from_u32_nz(self.missing);
        }
        for byte in piece.iter().map(|&byte| u32::from(byte)) {
            let follows = within(byte, 0x80, 0xbf);
            invalid |= (follows ^ Choice::from_u32_nz(self.missing)) | within(byte, 0xf8, 0xff);
            self.code = follows.select_u32(byte, self.code << 6 | byte & 0x3f);
            self.missing = follows.select_u32(0, self.missing.wrapping_sub(1));
            self.least = follows.select_u32(0, self.least);
            for (missing, first, least) in [(1, 0xc0, 0x80), (2, 0xe0, 0x800), (3, 0xf0, 0x10000)] {
                let leads = within(byte, first, 0xff);
                self.code = leads.select_u32(self.code, byte & 0x3f >> missing);
                self.missing = leads.select_u32(self.missing, missing);
                self.least = leads.select_u32(self.least, least);
            }
            let (code, whole) = (self.code, !Choice::from_u32_nz(self.missing));
            let valid = within(code, 0, 0xd7ff) | within(code, 0xe000, 0x10ffff);
            invalid |= whole & (!valid | Choice::from_u32_lt(code, self.least));
            let pair = !within(code, 0, 0xffff);
            let high = 0xd800 | code.wrapping_sub(0x10000) >> 10;
            let low = pair.select_u32(code, 0xdc00 | code & 0x3ff);
            for (unit, counts) in [(high, whole & pair), (low, whole)] {
                slots.push(unit, counts);
                slots.push(unit >> 8, counts);
            }
        }
        if reveal(invalid) {
            return Err(Error::Input("the text is not UTF-8, so it cannot become UTF-16".into()));
        }
        Ok(slots.close_gaps())
    }
}

/// Reads UTF-8 and gives UTF-16LE.
pub(super) struct Reader<'a> {
    input: &'a mut dyn Read,
    encoder: Encoder,
    ready: io::Cursor<Bytes>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(input: &'a mut dyn Read) -> Self {
        Self { input, encoder: Encoder::default(), ready: io::Cursor::default() }
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64 {
            let mut piece = fit(&[], PIECE_LEN / 4);
            let len = fill(self.input, &mut piece).map_err(io::Error::other)?;
            let encoded = self.encoder.update(&piece[..len]).map_err(io::Error::other)?;
            self.ready = io::Cursor::new(encoded);
            if len == 0 {
                break;
            }
        }
        self.ready.read(buffer)
    }
}

pub(super) fn encode(mut text: &[u8]) -> Result<Bytes> {
    let mut encoded = fit(&[], 2 * text.len() + 1);
    let len = fill(&mut Reader::new(&mut text), &mut encoded)?;
    encoded.truncate(len);
    Ok(encoded)
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::string::String;

    fn decode(bytes: &[u8], split: usize) -> Result<Vec<u8>> {
        let (mut decoder, mut text) = (Decoder::default(), Vec::new());
        let sink = &mut |part: &[u8]| crate::compat::body::write(&mut text, part);
        bytes.chunks(split).try_for_each(|part| decoder.update(part, sink))?;
        decoder.finish(false, sink)?;
        Ok(text)
    }

    fn by_std(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn agrees_with_std_on_every_width_in_any_order() {
        let edges = "\0a\u{7f}\u{80}\u{7ff}\u{800}\u{d7ff}\u{e000}\u{ffff}\u{10000}\u{10ffff}";
        let scattered = (0..20_000u32)
            .filter_map(|i| char::from_u32((i.wrapping_mul(2_654_435_761) >> 11) >> (i % 7 * 3)));
        let text: String = edges.chars().chain(scattered).collect();
        assert_eq!(*encode(text.as_bytes()).unwrap(), by_std(&text));
        for split in [1, 3, 4096] {
            assert_eq!(decode(&by_std(&text), split).unwrap(), text.as_bytes());
        }
    }

    #[test]
    fn refuses_the_utf8_that_std_refuses() {
        let bytes = [0x41, 0x80, 0x8f, 0x90, 0xa0, 0xbf, 0xc1, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf8];
        for n in 0..bytes.len().pow(4) {
            let text = [0, 1, 2, 3].map(|i| bytes[n / bytes.len().pow(i) % bytes.len()]);
            assert_eq!(
                encode(&text).ok().map(|e| e.to_vec()),
                str::from_utf8(&text).ok().map(by_std)
            );
        }
    }

    #[test]
    fn refuses_lone_surrogates_and_half_units() {
        for bad in [&b"\x00\xd8"[..], b"\x00\xdc", b"\x00\xd8a\0", b"a\0b"] {
            assert!(decode(bad, 2).is_err(), "{bad:?}");
        }
    }

    #[test]
    fn drops_only_a_leading_byte_order_mark() {
        assert_eq!(decode(&by_std("\u{feff}a\u{feff}"), 1).unwrap(), "a\u{feff}".as_bytes());
    }
}
