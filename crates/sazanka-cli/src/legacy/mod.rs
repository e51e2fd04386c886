//! Other tools' data: `enc`, `mcrypt`, `dotnet` and `identify`.

use crate::failure::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {}
    }
}
