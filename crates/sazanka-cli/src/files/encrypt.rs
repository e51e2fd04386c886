//! `sazanka encrypt`.

use super::keys::KeyArgs;
use crate::args::{InputArg, OutputArgs, ThreadsArg};
use crate::failure::{Failure, Result};
use crate::io::Content;
use crate::secret;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sazanka::file::{Cipher, Costs, Options, Writer};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    keys: KeyArgs,
    /// The cipher, used with a 256-bit key in GCM
    #[arg(short, long, default_value_t, value_parser = cipher_parser(), ignore_case = true)]
    cipher: Cipher,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    costs: CostArgs,
}

#[derive(clap::Args)]
#[group(conflicts_with = "key_file")]
#[command(next_help_heading = "Cost of guessing a passphrase")]
struct CostArgs {
    /// Argon2id's memory in MiB, which decrypting will need too
    #[arg(long, value_name = "MIB", default_value_t = Costs::default().memory_kib() / 1024)]
    argon2_memory: u32,
    /// Argon2id's passes over that memory
    #[arg(long, value_name = "N", default_value_t = Costs::default().passes())]
    argon2_passes: u32,
    /// Argon2id's lanes
    #[arg(long, value_name = "N", default_value_t = Costs::default().lanes())]
    argon2_lanes: u32,
}

fn cipher_parser() -> impl TypedValueParser<Value = Cipher> {
    PossibleValuesParser::new(Cipher::all().map(Cipher::name))
        .try_map(|name| Cipher::from_name(&name).ok_or("no such cipher"))
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let CostArgs { argon2_memory, argon2_passes, argon2_lanes } = self.costs;
        let mut options = Options::default();
        options.cipher = self.cipher;
        options.costs = Costs::new(argon2_memory.saturating_mul(1024), argon2_passes, argon2_lanes)
            .map_err(Failure::usage)?;

        let pending = self.keys.read()?;
        let input = self.input.open()?;
        let output = self.output.create(Content::Ciphertext)?;
        let mut writer = Writer::new(&pending.or_ask(secret::prompt_twice)?, &options, output)?;
        writer.copy_from(input, self.threads.count())?;
        writer.finish()?.commit()
    }
}
