//! `sazanka identify`.

use super::command_line::{Context, spell};
use super::failure;
use super::options::{SecretArgs, hex_or_text};
use crate::args::InputArg;
use crate::failure::{Failure, Result, note};
use crate::io;
use crate::secret;
use sazanka::compat::identify::{self, Clues, Finding, Looks, Recipe, Sample};
use sazanka::compat::openssl::PasswordFile;
use sazanka::compat::{self, Iv, Secret};
use sazanka::suite::Direction;
use sazanka::text::{self, DecodingReader, Encoding};
use std::ffi::OsString;
use std::io::Read;

pub(super) const AFTER_HELP: &str = "\
It tries the plausible ciphers, modes, paddings, IV placements and derivations for this one secret,
and ranks them by how the plaintext looks. Standard output gets the command for the best, and
standard error the evidence, with the start of the plaintext. If nothing fits, the status is 1.

Unlike the other commands, it is not constant-time. The formats that it finds are not
authenticated.

Examples:
  sazanka identify --key-text winter --lines column.txt
  sazanka identify -p backup.enc";

/// How much of the input decides its encoding, or offers lines to choose from.
const START_LEN: usize = 256 << 10;
const PREVIEW_LEN: usize = 60;
/// Findings within this many bits of the best are as good as it.
const CLOSE_SCORE: f32 = 8.0;
const MAX_RIVALS: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// The IV in hex, if the program held one
    #[arg(long, value_name = "HEX")]
    iv: Option<String>,
    /// The IV as text
    #[arg(long, value_name = "TEXT", conflicts_with = "iv", allow_hyphen_values = true)]
    iv_text: Option<OsString>,
    /// The salt in hex, if the program held one
    #[arg(long, value_name = "HEX")]
    salt: Option<String>,
    /// The salt as text
    #[arg(long, value_name = "TEXT", conflicts_with = "salt", allow_hyphen_values = true)]
    salt_text: Option<OsString>,
    /// The iteration count, in place of the usual ones
    #[arg(long, value_name = "N")]
    iterations: Option<u32>,
    /// How the input is written [default: guessed]
    #[arg(long, value_name = "F")]
    in_format: Option<io::Format>,
    /// The input has one value a line; judge by the longest near the start
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    input: InputArg,
    #[command(flatten)]
    secret: SecretArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let iv = hex_or_text("--iv", args.iv.as_ref(), args.iv_text.as_ref())?;
    let salt = hex_or_text("--salt", args.salt.as_ref(), args.salt_text.as_ref())?;
    let secrets = secrets(&args.secret)?;
    let (sample, encoding) = read_sample(args)?;
    let mut trials = 0;
    for (secret, raw_line) in secrets {
        let mut clues = Clues::new(secret);
        (clues.iv, clues.salt, clues.iterations) = (iv.clone(), salt.clone(), args.iterations);
        let report = identify::search(&sample, &clues).map_err(failure)?;
        trials += report.trials;
        if !report.findings.is_empty() {
            let input = args.input.input.as_deref().filter(|path| *path != "-");
            let context =
                Context { secret: &args.secret, raw_line, encoding, lines: args.lines, input };
            return show(&report.findings, trials, &context);
        }
    }
    Err(Failure::new(format!("nothing fits: {trials} settings gave only noise"))
        .hint("check the secret, and give --iv, --salt or --iterations if the program held them")
        .hint("for one value a line, add --lines")
        .hint(
            "plaintext that is random, compressed without a header, or very short looks like noise",
        ))
}

/// The secret and, for a passphrase file, also its first line as the old tools read it.
fn secrets(args: &SecretArgs) -> Result<Vec<(Secret, bool)>> {
    let Some(path) = &args.passphrase_file else {
        return Ok(vec![(args.read(Direction::Decrypt)?, false)]);
    };
    let file = secret::read_file(path)?;
    let about = |error| Failure::new(error).about(format!("passphrase file {}", path.display()));
    let mut secrets = vec![(Secret::passphrase(&text::secret_line(&file).map_err(about)?), false)];
    if let Ok((raw_line, warnings)) = PasswordFile::Pass.read(&mut &file[..])
        && !warnings.is_empty()
    {
        secrets.push((raw_line, true));
    }
    Ok(secrets)
}

fn read_sample(args: &Args) -> Result<(Sample, Option<Encoding>)> {
    let mut input = args.input.open()?;
    let mut start = Vec::new();
    (&mut input).take(START_LEN as u64).read_to_end(&mut start)?;
    let chosen = args.in_format.map(io::Format::encoding);
    if args.lines {
        let is_whole = start.len() < START_LEN;
        let (value, encoding) =
            identify::longest_value(&start, is_whole, chosen.flatten()).map_err(failure)?;
        return Ok((Sample::read(&mut &value[..]).map_err(failure)?, Some(encoding)));
    }
    let encoding = chosen.unwrap_or_else(|| identify::guess_encoding(&start));
    let mut whole = start.chain(input);
    let sample = match encoding {
        Some(encoding) => Sample::read(&mut DecodingReader::new(whole, encoding)),
        None => Sample::read(&mut whole),
    };
    let explain = |error: compat::Error| match encoding {
        Some(_) => failure(error).hint("for one value a line, add --lines"),
        None => failure(error),
    };
    Ok((sample.map_err(explain)?, encoding))
}

fn show(findings: &[Finding], trials: usize, context: &Context) -> Result<()> {
    let best = &findings[0];
    note(format_args!("the best of {trials} settings gives {}", describe(best)));
    if !best.is_convincing() {
        note("the evidence is weak, so check the result");
    }
    if context.raw_line {
        note("it fits only with the CR or byte-order mark in the passphrase file");
    }
    if takes_iv_from_front(&best.recipe) {
        note("if the text lacks its start, the first block is no IV: give the program's with --iv");
    }
    let rivals = findings[1..].iter().take_while(|rival| rival.score > best.score - CLOSE_SCORE);
    for rival in rivals.take(MAX_RIVALS) {
        let command = spell(&rival.recipe, context)?;
        note(format_args!("about as good: {command}\n  gives {}", describe(rival)));
    }
    io::print(spell(&best.recipe, context)? + "\n")
}

/// In CBC and CFB, data with an unknown IV reads the same, but for its lost first block.
fn takes_iv_from_front(recipe: &Recipe) -> bool {
    match recipe {
        Recipe::Openssl(settings) => settings.iv == Iv::Prefix,
        Recipe::Mcrypt(settings) => settings.iv == Iv::Prefix,
        Recipe::Dotnet(settings) => settings.iv == Iv::Prefix,
        _ => false,
    }
}

fn describe(finding: &Finding) -> String {
    let Finding { looks, score, start, .. } = finding;
    let text = match looks {
        Looks::Text => String::from_utf8_lossy(start).into_owned(),
        Looks::Utf16 => {
            let units = start
                .chunks(2)
                .map(|unit| u16::from_le_bytes([unit[0], *unit.get(1).unwrap_or(&0)]));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        _ => Encoding::Hex.encode(start),
    };
    let preview: String = text.chars().take(PREVIEW_LEN).collect();
    format!("{looks} ({score:.0} bits of evidence): {preview:?}")
}
