//! Reading an input twice, with proof that the second reading is the first again.
//!
//! A tag checked in one pass says nothing about what a second pass reads, since the file may have
//! changed. So the first pass keeps a fingerprint of each piece, under a key that never leaves this
//! process, and the second uses no piece whose fingerprint differs. A pipe cannot be read again,
//! and goes to a spool: an unnamed file, encrypted because it may hold plaintext.

use super::pump::{Check, drain, job_len};
use crate::failure::{Failure, Result};
use crate::io::{Format, Input};
use sazanka::suite::{Cipher, Direction, Key, Mac, MacMode, Mode, Params, Stream};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use tempfile::SpooledTempFile;
use zeroize::Zeroizing;

/// The quickest cipher on most machines.
const SCRATCH_CIPHER: Cipher = Cipher::RijndaelB128;
/// A shorter spool stays in memory.
const SPOOL_IN_MEMORY: usize = 4 << 20;

pub(super) struct Replay {
    input: Input,
    format: Format,
    threads: usize,
    source: Source,
    /// Empty until the first pass, which has at least one piece.
    fingerprints: Fingerprints,
}

/// Where later passes read.
enum Source {
    File { start: u64 },
    Spool(Box<Spool>),
}

impl Replay {
    /// A spool, if one is needed, goes in `folder`, or else in the system's temporary folder.
    pub(super) fn new(
        mut input: Input,
        format: Format,
        threads: usize,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let source = match input.remaining() {
            Some(_) => Source::File { start: input.stream_position()? },
            None => Source::Spool(Box::new(Spool::new(folder)?)),
        };
        Ok(Self { input, format, threads, source, fingerprints: Fingerprints::new()? })
    }

    /// A pass that gives `consume` the whole input, piece by piece. Returns its length.
    pub(super) fn scan(
        &mut self,
        mut consume: impl FnMut(&[u8]) -> Result<()> + Send,
    ) -> Result<u64> {
        let (threads, mut count, mut len) = (self.threads, 0, 0);
        if self.fingerprints.tags.is_empty() {
            drain(threads, self.format.decode(&mut self.input), job_len(threads), |piece| {
                len += piece.len() as u64;
                consume(piece)?;
                self.fingerprints.add(piece)?;
                match &mut self.source {
                    Source::File { .. } => Ok(()),
                    Source::Spool(spool) => spool.append(piece),
                }
            })?;
        } else {
            self.again(|input, check| {
                drain(threads, input, job_len(threads), |piece| {
                    check(count, piece)?;
                    (count, len) = (count + 1, len + piece.len() as u64);
                    consume(piece)
                })
            })?;
        }
        Ok(len)
    }

    /// A later pass, which must cut the input into the same pieces and check each before use.
    pub(super) fn again(
        &mut self,
        pass: impl FnOnce(Box<dyn Read + Send + '_>, Check<'_>) -> Result<()>,
    ) -> Result<()> {
        let name = self.input.name().to_owned();
        let input = match &mut self.source {
            Source::File { start } => {
                self.input.seek(SeekFrom::Start(*start))?;
                self.format.decode(&mut self.input)
            }
            Source::Spool(spool) => {
                spool.rewind()?;
                Box::new(spool)
            }
        };
        pass(input, &|index, piece| {
            if self.fingerprints.matches(index, piece)? {
                return Ok(());
            }
            Err(Failure::new(format!("{name} changed while it was being read"))
                .hint("try again when nothing is writing to it"))
        })
    }
}

fn random_key() -> Result<Zeroizing<[u8; 16]>> {
    let mut key = Zeroizing::new([0; 16]);
    getrandom::fill(key.as_mut()).map_err(|_| sazanka::Error::Random)?;
    Ok(key)
}

/// The GMAC of each piece. No tag is ever shown, so they can share a nonce.
struct Fingerprints {
    mac: Mac,
    tags: Vec<[u8; 16]>,
}

impl Fingerprints {
    fn new() -> Result<Self> {
        let mac = Mac::new(SCRATCH_CIPHER, MacMode::Gmac, &*random_key()?, &Params::new(&[0; 12]))?;
        Ok(Self { mac, tags: Vec::new() })
    }

    fn over(&self, piece: &[u8]) -> Result<Mac> {
        let mut mac = self.mac.clone();
        mac.update(piece)?;
        Ok(mac)
    }

    fn add(&mut self, piece: &[u8]) -> Result<()> {
        self.tags.push(self.over(piece)?.finish()?[..].try_into()?);
        Ok(())
    }

    fn matches(&self, index: usize, piece: &[u8]) -> Result<bool> {
        let mac = self.over(piece)?;
        Ok(self.tags.get(index).is_some_and(|tag| mac.verify(tag).is_ok()))
    }
}

struct Spool {
    file: SpooledTempFile,
    folder: PathBuf,
    keystream: Stream,
}

impl Spool {
    fn new(folder: Option<&Path>) -> Result<Self> {
        let folder = folder.map_or_else(std::env::temp_dir, Path::to_owned);
        let key = Key::new(SCRATCH_CIPHER, Mode::Ctr, &*random_key()?)?;
        let keystream = key.start(Direction::Encrypt, &Params::new(&[0; 16]))?;
        Ok(Self { file: SpooledTempFile::new_in(SPOOL_IN_MEMORY, &folder), folder, keystream })
    }

    /// Leaves `piece` encrypted.
    fn append(&mut self, piece: &mut [u8]) -> Result<()> {
        self.keystream.update_in_place(piece, piece.len())?;
        self.file.write_all(piece).map_err(|error| {
            Failure::new(self.explain("write", error)).hint(
                "this mode reads its input twice, so a pipe is stored first; name an input file \
                 instead, or set TMPDIR (or -o) to a place with room",
            )
        })
    }

    fn rewind(&mut self) -> Result<()> {
        self.file.rewind().map_err(|error| self.explain("read", error))?;
        Ok(self.keystream.seek(0)?)
    }

    fn explain(&self, action: &str, error: io::Error) -> io::Error {
        let folder = self.folder.display();
        io::Error::new(
            error.kind(),
            format!("cannot {action} a temporary file in {folder}: {error}"),
        )
    }
}

impl Read for Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer).map_err(|error| self.explain("read", error))?;
        self.keystream.update_in_place(buffer, len).map_err(io::Error::other)
    }
}
