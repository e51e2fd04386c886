//! How unlike noise some bytes are.
//!
//! Each model gives every byte string a probability, and these sum to at most one. The score is
//! log2 of that probability over the probability of random bytes. So a wrong key reaches a score
//! of `n` bits under a model at most once in 2^n trials, whatever the length.

use super::Looks;
use std::sync::LazyLock;

/// Relative weights of `a` to `z`, roughly as in English.
const LETTERS: [u8; 26] = [
    80, 15, 30, 40, 120, 22, 20, 50, 72, 3, 8, 42, 26, 70, 76, 21, 2, 62, 66, 88, 30, 10, 18, 4,
    18, 2,
];

const SIGNATURES: [(&[u8], &str); 16] = [
    (b"\x1f\x8b\x08\x00", "gzip"),
    (b"\x1f\x8b\x08\x08", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"BZh91AY&SY", "bzip2"),
    (b"\xfd7zXZ\x00", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
    (b"7z\xbc\xaf\x27\x1c", "7-Zip"),
    (b"Rar!\x1a\x07", "RAR"),
    (b"%PDF-", "PDF"),
    (b"\x89PNG\r\n\x1a\n", "PNG"),
    (b"\xff\xd8\xff\xe0", "JPEG"),
    (b"\xff\xd8\xff\xe1", "JPEG"),
    (b"GIF89a", "GIF"),
    (b"SQLite format 3\0", "SQLite"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Office"),
    (b"\x7fELF", "ELF"),
];

/// The score of each byte, and of a UTF-8 character of 2, 3 and 4 bytes.
struct Model {
    bytes: [f32; 256],
    wide: Option<[f32; 3]>,
}

impl Model {
    /// `wide_share` of the probability goes to characters beyond ASCII.
    fn new(wide_share: f32, weight: impl Fn(u8) -> f32) -> Self {
        let total: f32 = (0..=255).map(&weight).sum::<f32>() / (1.0 - wide_share);
        let wide = [(16.0, 0.45, 1920.0), (24.0, 0.5, 61440.0), (32.0, 0.05, 1_048_576.0)].map(
            |(bits, share, count): (f32, f32, f32)| bits + (wide_share * share / count).log2(),
        );
        Self {
            bytes: core::array::from_fn(|byte| (256.0 * weight(byte as u8) / total).log2()),
            wide: (wide_share > 0.0).then_some(wide),
        }
    }

    fn score(&self, data: &[u8]) -> f32 {
        let sum = |bytes: &[u8]| bytes.iter().map(|&b| self.bytes[usize::from(b)]).sum::<f32>();
        let Some(wide) = self.wide else { return sum(data) };
        let character = |c: char| match c.len_utf8() {
            1 => self.bytes[c as usize],
            len => wide[len - 2],
        };
        data.utf8_chunks()
            .map(|chunk| chunk.valid().chars().map(character).sum::<f32>() + sum(chunk.invalid()))
            .sum()
    }
}

fn prose(byte: u8) -> f32 {
    match byte {
        b'a'..=b'z' => f32::from(LETTERS[usize::from(byte - b'a')]),
        b'A'..=b'Z' => 1.0 + f32::from(LETTERS[usize::from(byte - b'A')]) / 12.0,
        b' ' => 170.0,
        b'0'..=b'9' | b'\n' | b'.' | b',' | b'"' => 14.0,
        b'\t' | b'\r' | b'!'..=b'~' => 3.0,
        // Latin-1 and its relatives.
        0xa0.. => 0.08,
        _ => 0.01,
    }
}

/// Equal weights for an alphabet, and next to none for the rest.
fn alphabet(holds: impl Fn(u8) -> bool) -> Model {
    Model::new(0.0, |byte| if holds(byte) { 1.0 } else { 0.001 })
}

static TEXT: LazyLock<[Model; 6]> = LazyLock::new(|| {
    [
        Model::new(0.02, prose),
        Model::new(0.7, prose),
        alphabet(|byte| byte.is_ascii_graphic() || b" \t\r\n".contains(&byte)),
        alphabet(|byte| byte.is_ascii_alphanumeric() || b"+/=\n".contains(&byte)),
        alphabet(|byte| byte.is_ascii_hexdigit() || b"-\n".contains(&byte)),
        alphabet(|byte| byte.is_ascii_digit() || b" .,-:\n".contains(&byte)),
    ]
});

/// Records and archives: many zeros and small numbers, and some text.
static BINARY: LazyLock<Model> = LazyLock::new(|| {
    Model::new(0.0, |byte| match byte {
        0 => 200.0,
        1..=8 | 0xff => 6.0,
        b' '..=b'~' => 1.6,
        _ => 0.7,
    })
});

fn utf16_score(data: &[u8]) -> f32 {
    let unit = |&[low, high]: &[u8; 2]| match u16::from_le_bytes([low, high]) {
        0..0x80 => 7.0 + TEXT[0].bytes[usize::from(low)].max(TEXT[2].bytes[usize::from(low)] - 1.0),
        0xfeff => 8.0,
        // Alphabets; kana and their punctuation; ideographs and Hangul.
        0x80..0x800 => 2.0,
        0x3000..0x3100 => 4.0,
        0x4e00..0xa000 | 0xac00..0xd7a4 => -2.5,
        _ => -6.0,
    };
    data.as_chunks().0.iter().map(unit).sum()
}

/// The best score under any model of content. It is negative for noise.
pub(super) fn content(data: &[u8]) -> (f32, Looks) {
    let text = TEXT.iter().map(|model| (model.score(data), Looks::Text));
    let others = [(utf16_score(data), Looks::Utf16), (BINARY.score(data), Looks::Binary)];
    text.chain(others)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .expect("models")
}

/// The same for the start of a message, which may be a known file's signature, or just noise.
pub(super) fn start(data: &[u8]) -> (f32, Looks) {
    let (bits, looks) = content(data);
    match SIGNATURES.iter().find(|(signature, _)| data.starts_with(signature)) {
        Some((signature, name)) => {
            let rest = content(&data[signature.len()..]).0.max(0.0);
            (bits.max(8.0 * signature.len() as f32 - 4.0 + rest), Looks::File(name))
        }
        None if bits > 0.0 => (bits, looks),
        None => (0.0, Looks::Noise),
    }
}
