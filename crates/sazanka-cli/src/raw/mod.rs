//! Bare ciphers: `raw`, `list` and `bench`.

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {}
    }
}
