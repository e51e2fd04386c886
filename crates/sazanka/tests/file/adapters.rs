//! `Writer` and `Reader` under any splitting, seeking and I/O trouble.

use crate::{SEALED_LEN, decrypt, encrypt, key, plaintext};
use sazanka::file::{CHUNK_LEN, Error, Options, Reader, Writer};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

/// A seeded source of test choices.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

/// Moves a few bytes at a time, and often fails with `trouble` instead.
struct Flaky<T> {
    inner: T,
    dice: Dice,
    trouble: ErrorKind,
}

impl<T> Flaky<T> {
    fn new(inner: T, trouble: ErrorKind) -> Self {
        Self { inner, dice: Dice(1), trouble }
    }

    fn allowance(&mut self, len: usize) -> io::Result<usize> {
        match self.dice.below(4) {
            0 => Err(self.trouble.into()),
            1 => Ok(len.min(1)),
            _ => Ok(len.min(1 + self.dice.below(9000))),
        }
    }
}

impl<T: Read> Read for Flaky<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.allowance(buffer.len())?;
        self.inner.read(&mut buffer[..len])
    }
}

impl<T: Write> Write for Flaky<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.allowance(bytes.len())?;
        self.inner.write(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn short_and_interrupted_transfers_lose_nothing() {
    fn flaky<T>(inner: T) -> Flaky<T> {
        Flaky::new(inner, ErrorKind::Interrupted)
    }
    let plain = plaintext(80 * CHUNK_LEN + 77);
    let mut dice = Dice(2);
    for threads in [1, 2, 5] {
        let mut writer = Writer::new(&key(), &Options::default(), flaky(Vec::new())).unwrap();
        let mut rest = &plain[..];
        while !rest.is_empty() {
            let most = [1, CHUNK_LEN, 20 * CHUNK_LEN][dice.below(3)];
            let piece = rest.split_off(..rest.len().min(dice.below(most + 1))).unwrap();
            match dice.below(2) {
                0 => writer.write_all(piece).unwrap(),
                _ => {
                    assert_eq!(writer.copy_from(flaky(piece), threads).unwrap(), piece.len() as u64)
                }
            }
        }
        let file = writer.finish().unwrap().inner;

        let mut reader = Reader::new(&key(), flaky(&file[..])).unwrap();
        let mut copy = flaky(vec![0; dice.below(3 * CHUNK_LEN)]);
        reader.read_exact(&mut copy.inner).unwrap();
        reader.copy_to(&mut copy, None, threads).unwrap();
        assert!(copy.inner == plain);
    }
}

#[test]
fn a_read_can_be_retried_after_an_error() {
    let plain = plaintext(3 * CHUNK_LEN + 1);
    let file = encrypt(&plain);
    let (start, rest) = file.split_at(crate::HEADER_LEN);
    let mut reader =
        Reader::new(&key(), start.chain(Flaky::new(rest, ErrorKind::WouldBlock))).unwrap();
    let mut read = Vec::new();
    while let Err(error) = reader.read_to_end(&mut read) {
        assert_eq!(error.kind(), ErrorKind::WouldBlock);
    }
    assert!(read == plain);
}

#[test]
fn seeking_agrees_with_a_cursor_over_the_plaintext() {
    let mut dice = Dice(3);
    for len in [0, 5, CHUNK_LEN, 3 * CHUNK_LEN + 100] {
        let mut expected = Cursor::new(plaintext(len));
        // The file need not start its input.
        let mut input = Cursor::new([b"prefix", &encrypt(expected.get_ref())[..]].concat());
        input.set_position(6);
        let mut reader = Reader::new(&key(), input).unwrap();
        for _ in 0..400 {
            let step = (dice.below(5) * CHUNK_LEN + dice.below(5)) as i64 - 2;
            let to = match dice.below(4) {
                0 => SeekFrom::Start(step.unsigned_abs()),
                1 => SeekFrom::End(-step),
                2 => SeekFrom::Current(step / 2),
                _ => SeekFrom::Current(-step / 2),
            };
            assert_eq!(reader.seek(to).ok(), expected.seek(to).ok());
            let want = [0, 3, CHUNK_LEN as u64][dice.below(3)];
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            reader.by_ref().take(want).read_to_end(&mut ours).unwrap();
            Read::by_ref(&mut expected).take(want).read_to_end(&mut theirs).unwrap();
            assert!(ours == theirs);
        }
    }
}

#[test]
fn a_limit_stops_the_copy_exactly() {
    let plain = plaintext(34 * CHUNK_LEN);
    let file = encrypt(&plain);
    let places =
        [0, 1, CHUNK_LEN, 17 * CHUNK_LEN, 17 * CHUNK_LEN + 1, plain.len(), plain.len() + 9];
    for start in places {
        for limit in places {
            let mut reader = Reader::new(&key(), Cursor::new(&file)).unwrap();
            reader.seek(SeekFrom::Start(start as u64)).unwrap();
            let mut part = Vec::new();
            let len = reader.copy_to(&mut part, Some(limit as u64), 2).unwrap();
            assert!(part == plain[start.min(plain.len())..(start + limit).min(plain.len())]);
            assert_eq!(len, part.len() as u64);
        }
    }
}

#[test]
fn a_writer_that_is_dropped_or_fails_leaves_a_truncated_file() {
    let mut file = Vec::new();
    let mut writer = Writer::new(&key(), &Options::default(), &mut file).unwrap();
    writer.write_all(&plaintext(CHUNK_LEN + 5)).unwrap();
    drop(writer);
    assert!(matches!(decrypt(&key(), &file).1, Err(Error::Truncated)));

    let mut full_disk = vec![0; 2 * SEALED_LEN];
    let mut writer = Writer::new(&key(), &Options::default(), &mut full_disk[..]).unwrap();
    assert_eq!(
        writer.write_all(&plaintext(2 * CHUNK_LEN)).unwrap_err().kind(),
        ErrorKind::WriteZero
    );
    assert!(matches!(writer.write(b"again").map_err(Error::from), Err(Error::Abandoned)));
    assert!(matches!(writer.finish(), Err(Error::Abandoned)));

    let mut writer = Writer::new(&key(), &Options::default(), Vec::new()).unwrap();
    let failing = Flaky::new(io::repeat(0), ErrorKind::TimedOut);
    assert!(matches!(writer.copy_from(failing, 2), Err(Error::Io(_))));
    assert!(matches!(writer.finish(), Err(Error::Abandoned)));
}
