//! `sazanka decrypt` and `sazanka verify`.

use super::keys::{KeyArgs, Pending};
use super::unreadable;
use crate::args::{InputArg, OutputArgs, ThreadsArg};
use crate::failure::{Failure, Result};
use crate::io::{Content, Input};
use crate::secret;
use sazanka::file::{Error, Header, Reader};
use std::io::{self, Read, Seek, SeekFrom, Write};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    keys: KeyArgs,
    /// Decrypt only this part of the plaintext
    ///
    /// START counts bytes from 0. The part stops at the end of the plaintext, as it does when
    /// LENGTH is left out. Either number may end in K, M, G or T, for powers of 1024. From a
    /// regular file, only the chunks of the part and the last chunk are read and authenticated.
    #[arg(long, value_name = "START:LENGTH", value_parser = Range::parse)]
    range: Option<Range>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArg,
}

#[derive(clap::Args)]
pub(crate) struct VerifyArgs {
    #[command(flatten)]
    keys: KeyArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    input: InputArg,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let locked = Locked::open(&self.keys, &self.input)?;
        let mut output = self.output.create(Content::Plaintext)?;
        locked.decrypt(self.range, &mut output, self.threads.count())?;
        output.commit()
    }
}

impl VerifyArgs {
    pub(super) fn run(self) -> Result<()> {
        Locked::open(&self.keys, &self.input)?.decrypt(None, io::sink(), self.threads.count())
    }
}

/// An input whose header suits the secret. Nobody has been asked for a passphrase yet.
struct Locked {
    pending: Pending,
    header: Header,
    input: Input,
}

impl Locked {
    fn open(keys: &KeyArgs, input: &InputArg) -> Result<Self> {
        let pending = keys.read()?;
        let mut input = input.open()?;
        let header =
            Header::read_from(&mut input).map_err(|error| unreadable(input.name(), error))?;
        if header.secret_kind() != pending.kind() {
            return Err(unreadable(input.name(), Error::Needs(header.secret_kind())));
        }
        Ok(Self { pending, header, input })
    }

    fn decrypt(
        self,
        range: Option<Range>,
        output: impl Write + Send,
        threads: usize,
    ) -> Result<()> {
        let Self { pending, header, mut input } = self;
        let name = input.name().to_owned();
        let explain = |error| unreadable(&name, error);
        if let Some(len) = range.and_then(|range| range.len) {
            input.expect_at_most(len);
        }
        let secret = pending.or_ask(secret::prompt)?;
        let mut reader = Reader::with_header(&secret, header, input).map_err(explain)?;
        if let Some(Range { start, .. }) = range {
            let reached = skip(&mut reader, start).map_err(explain)?;
            if reached < start {
                let message = format!("--range starts at {start}, past its {reached} bytes");
                return Err(Failure::new(message).about(name));
            }
        }
        reader.copy_to(output, range.and_then(|range| range.len), threads).map_err(explain)?;
        Ok(())
    }
}

/// Moves to plaintext position `start`, or to the end if that comes first, and says where that is.
fn skip(reader: &mut Reader<Input>, start: u64) -> std::result::Result<u64, Error> {
    Ok(if reader.get_ref().remaining().is_some() {
        let len = reader.plaintext_len()?;
        reader.seek(SeekFrom::Start(start.min(len)))?
    } else {
        io::copy(&mut reader.take(start), &mut io::sink())?
    })
}

#[derive(Clone, Copy)]
struct Range {
    start: u64,
    len: Option<u64>,
}

impl Range {
    fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        let range = || {
            let (start, len) = text.split_once(':')?;
            let len = if len.is_empty() { None } else { Some(parse_size(len)?) };
            Some(Self { start: parse_size(start)?, len })
        };
        range().ok_or("give two byte counts below 2^64, such as 1000:512 or 4G:1M")
    }
}

fn parse_size(text: &str) -> Option<u64> {
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"].iter().position(|name| name.eq_ignore_ascii_case(unit))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}
