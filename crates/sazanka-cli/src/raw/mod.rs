//! Bare ciphers: `raw`, `list` and `bench`. The cryptography is all in the library's `suite`.

mod bench;
mod cipher;
mod digest;
mod list;
mod options;
mod pump;
mod replay;

use crate::failure::Result;
use sazanka::suite::Direction;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Use a bare cipher, with your own key, mode and IV
    ///
    /// The output has no header, and nothing stops you from repeating an IV. To protect a file,
    /// use `sazanka encrypt`.
    #[command(subcommand)]
    Raw(Box<Raw>),
    /// Show the ciphers, their status and modes, and the back end in use
    #[command(after_help = list::EXAMPLES)]
    List,
    /// Measure this machine's speed
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
}

#[derive(clap::Subcommand)]
pub(crate) enum Raw {
    /// Encrypt with any cipher and mode
    #[command(after_help = cipher::ENCRYPT_EXAMPLES)]
    Encrypt(cipher::Args),
    /// Decrypt with any cipher and mode
    ///
    /// An authenticated mode writes nothing until all of the input has been checked. That takes
    /// two passes, so a long piped input waits in a temporary file.
    #[command(after_help = cipher::DECRYPT_EXAMPLES)]
    Decrypt(cipher::Args),
    /// Print or check a message authentication code
    #[command(after_help = digest::MAC_EXAMPLES)]
    Mac(digest::MacArgs),
    /// Print a hash made from a block cipher, or PANAMA's
    #[command(after_help = digest::HASH_EXAMPLES)]
    Hash(digest::HashArgs),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Raw(raw) => match *raw {
                Raw::Encrypt(args) => args.run(Direction::Encrypt),
                Raw::Decrypt(args) => args.run(Direction::Decrypt),
                Raw::Mac(args) => args.run(),
                Raw::Hash(args) => args.run(),
            },
            Self::List => list::run(),
            Self::Bench(args) => args.run(),
        }
    }
}
