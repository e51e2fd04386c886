//! `sazanka inspect`.

use super::unreadable;
use crate::args::InputArg;
use crate::failure::Result;
use crate::io::print;
use sazanka::file::{Error, Header};
use std::io;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArg,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut input = self.input.open()?;
        let header =
            Header::read_from(&mut input).map_err(|error| unreadable(input.name(), error))?;
        let secret = header.costs().map_or("key file".to_owned(), |costs| {
            let (memory, passes, lanes) = (costs.memory_kib(), costs.passes(), costs.lanes());
            format!("passphrase (Argon2id: memory {memory} KiB, passes {passes}, lanes {lanes})")
        });
        print(format!(
            "format:    Sazanka, version {}\ncipher:    {} (256-bit key, GCM)\nsecret:    {secret}\n",
            header.version(),
            header.cipher(),
        ))?;

        let body_len = match input.remaining() {
            Some(len) => len,
            None => io::copy(&mut input, &mut io::sink())?,
        };
        let len = header.plaintext_len(Header::LEN as u64 + body_len);
        let len = len.ok_or_else(|| unreadable(input.name(), Error::Truncated))?;
        print(format!("plaintext: {len} bytes (not authenticated; `sazanka verify` checks)\n"))
    }
}
