//! Files that hold a secret, as editors and shells save them.

use super::mask::{between, disclose, equal, is_ascii, starts_with};
use super::{Encoding, Error};
use alloc::vec::Vec;
use zeroize::Zeroizing;

/// Turns a typed file into UTF-8 with no byte-order mark. Line ends stay as they are.
///
/// UTF-16 is known by its byte-order mark or, failing that, by a zero in its first two bytes.
/// Anything else is returned unchecked.
pub fn to_utf8(file: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    if starts_with(file, b"\xff\xfe") {
        from_utf16(&file[2..], 1)
    } else if starts_with(file, b"\xfe\xff") {
        from_utf16(&file[2..], 0)
    } else if let Some(high) = file.iter().take(2).position(|&byte| disclose(equal(byte, 0))) {
        from_utf16(file, high)
    } else {
        let mark_len = if starts_with(file, b"\xef\xbb\xbf") { 3 } else { 0 };
        Ok(file[mark_len..].to_vec().into())
    }
}

/// Reads a key file: hex digits on any number of lines, and comments from `#` to the line's end.
pub fn hex_secret(file: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut text = to_utf8(file)?;
    let mut in_comment = false;
    for byte in text.iter_mut() {
        in_comment = !disclose(is_line_end(*byte)) && (in_comment || disclose(equal(*byte, b'#')));
        if in_comment {
            *byte = b' ';
        }
    }
    let secret = Zeroizing::new(Encoding::Hex.decode(&text)?);
    if secret.is_empty() { Err(Error::Empty) } else { Ok(secret) }
}

/// Reads a passphrase file: one line, returned as valid UTF-8 without its line end.
///
/// Blank lines around it are ignored, but its own spaces count. A second line is an error, because
/// ignoring it would quietly weaken the secret. Checking text beyond ASCII is not constant-time.
pub fn secret_line(file: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    let text = to_utf8(file)?;
    if !is_ascii(&text) && str::from_utf8(&text).is_err() {
        return Err(Error::Utf8);
    }
    let mut lines = text.split(|&byte| disclose(is_line_end(byte))).filter(|line| !is_blank(line));
    match (lines.next(), lines.next()) {
        (None, _) => Err(Error::Empty),
        (Some(line), None) => Ok(line.to_vec().into()),
        (Some(_), Some(_)) => Err(Error::SeveralLines),
    }
}

fn is_blank(line: &[u8]) -> bool {
    disclose(line.iter().fold(0xff, |all, &byte| all & (equal(byte, b' ') | equal(byte, b'\t'))))
}

fn is_line_end(byte: u8) -> u8 {
    equal(byte, b'\n') | equal(byte, b'\r')
}

/// `high` is the place of the high byte in each unit. Only each character's width is disclosed.
fn from_utf16(file: &[u8], high: usize) -> Result<Zeroizing<Vec<u8>>, Error> {
    let (units, []) = file.as_chunks::<2>() else { return Err(Error::Utf16) };
    let mut text = Zeroizing::new(Vec::with_capacity(3 * units.len()));
    let mut units = units.iter().map(|unit| (unit[high], unit[1 - high]));
    let join = |high: u8, low: u8| u32::from(high) << 8 | u32::from(low);
    while let Some((high, low)) = units.next() {
        let mut point = join(high, low);
        let (lead, trailing) = if disclose(equal(high | low & 0x80, 0)) {
            (0, 0)
        } else if disclose(between(high, 0, 7)) {
            (0xc0, 1)
        } else if !disclose(between(high, 0xd8, 0xdf)) {
            (0xe0, 2)
        } else {
            let (next_high, next_low) = units.next().ok_or(Error::Utf16)?;
            if !disclose(between(high, 0xd8, 0xdb) & between(next_high, 0xdc, 0xdf)) {
                return Err(Error::Utf16);
            }
            point =
                ((point & 0x3ff) << 10 | join(next_high, next_low) & 0x3ff).wrapping_add(1 << 16);
            (0xf0, 3)
        };
        text.push(lead | (point >> (6 * trailing)) as u8);
        for place in (0..trailing).rev() {
            text.push(0x80 | (point >> (6 * place)) as u8 & 0x3f);
        }
    }
    Ok(text)
}
