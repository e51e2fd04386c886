//! The `sazanka` command.

mod args;
mod failure;
mod io;
mod legacy;
mod raw;
mod secret;
mod signals;

use clap::Parser;
use failure::{Failure, Result};
use std::process::ExitCode;

/// Fast constant-time encryption with Camellia, CLEFIA, Rijndael and their relatives
#[derive(Parser)]
#[command(name = "sazanka", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Raw(raw::Command),
    #[command(flatten)]
    Legacy(legacy::Command),
}

fn run() -> Result<()> {
    match Cli::parse().command {
        Command::Raw(command) => command.run(),
        Command::Legacy(command) => command.run(),
    }
}

fn main() -> ExitCode {
    signals::report_file_size_limit();
    let outcome = std::panic::catch_unwind(run)
        .unwrap_or_else(|_| Err(Failure::new("stopped by an internal error; please report it")));
    signals::obey_held();
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
