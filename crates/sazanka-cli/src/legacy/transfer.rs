//! Moves one message, or a column of them, from the input to the output.

use super::failure;
use crate::args::{InputArg, OutputArgs, ThreadsArg};
use crate::failure::{Failure, Result, note};
use crate::io::{self, Content, Input, Output};
use sazanka::compat::identify::guess_encoding;
use sazanka::compat::{self, Format, lines};
use sazanka::suite::Direction;
use sazanka::text::Encoding;
use std::io::{Read, Write};
use zeroize::Zeroizing;

/// Output to a stream is held back up to this length, so that a failure leaves none.
const HELD_LEN: usize = 1 << 20;
/// One block in base64. Binary ciphertext passes for that much text once in 2^45 times.
const GUESS_LEN: usize = 24;

#[derive(clap::Args)]
#[command(next_help_heading = "Input and output")]
pub(super) struct DataArgs {
    /// How the input is written [default: binary; with --lines, ciphertext is base64]
    #[arg(long, value_name = "F")]
    in_format: Option<io::Format>,
    /// How to write the output [default: binary; with --lines, ciphertext is base64]
    #[arg(long, value_name = "F")]
    out_format: Option<io::Format>,
    /// Take each line as one value. A bad line is reported and left empty, and the rest go on
    #[arg(long)]
    lines: bool,
    /// With --lines: copy lines that read TEXT, such as NULL, as they are
    #[arg(long, value_name = "TEXT", requires = "lines")]
    null: Option<String>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArg,
}

impl DataArgs {
    /// The threads for each message. A column's lines are shared out instead.
    pub(super) fn threads(&self) -> usize {
        if self.lines { 1 } else { self.threads.count() }
    }

    pub(super) fn run(&self, format: &dyn Format, direction: Direction) -> Result<()> {
        let (ciphertext, plaintext) = match direction {
            Direction::Encrypt => (self.out_format, self.in_format),
            _ => (self.in_format, self.out_format),
        };
        let mut input = self.input.open()?;
        if self.lines {
            let mut options = lines::Options::default();
            if let Some(chosen) = ciphertext {
                options.ciphertext = chosen.encoding().ok_or_else(|| {
                    Failure::usage("with --lines, ciphertext must be base64 or hex")
                })?;
            }
            options.plaintext = plaintext.and_then(io::Format::encoding);
            options.null = self.null.clone().map(String::into_bytes);
            options.threads = self.threads.count();
            let output = self.output.create(content(direction, Some(options.ciphertext)))?;
            return column(format, direction, &options, input, output);
        }
        let in_format = self.in_format.unwrap_or_default();
        let encoding = self.out_format.and_then(io::Format::encoding);
        let output = self.output.create(content(direction, encoding))?.encoded(encoding);
        check_early(format, direction, in_format, &mut input, &output)?;
        let mut start = Vec::new();
        if direction == Direction::Decrypt && self.in_format.is_none() {
            (&mut input).take(GUESS_LEN as u64).read_to_end(&mut start)?;
        }
        if let Some(guess) = guess_encoding(&start).filter(|_| start.len() == GUESS_LEN) {
            note(format_args!("warning: the input looks like {guess}: add --in-format {guess}"));
        }
        let mut input = in_format.decode(start.chain(input));
        message(output, true, |output| format.process(direction, &mut input, output))
    }
}

pub(super) fn content(direction: Direction, encoding: Option<Encoding>) -> Content {
    match (direction, encoding) {
        (Direction::Encrypt, None) => Content::Ciphertext,
        (Direction::Encrypt, Some(_)) => Content::Text,
        _ => Content::Plaintext,
    }
}

/// A stream cannot take back what it was given, so look at a long file's padding first.
pub(super) fn check_early(
    format: &dyn Format,
    direction: Direction,
    in_format: io::Format,
    input: &mut Input,
    output: &Output,
) -> Result<()> {
    let is_long_file = input.remaining().is_some_and(|len| len > HELD_LEN as u64);
    let can_seek = is_long_file && in_format == io::Format::Binary;
    if direction == Direction::Decrypt && can_seek && !output.is_staged() {
        compat::check_padding(format, input).map_err(failure)?;
    }
    Ok(())
}

/// Runs `process`, and keeps its output only if it succeeds, as far as that can be done.
pub(super) fn message(
    output: Output,
    hold: bool,
    process: impl FnOnce(&mut dyn Write) -> std::result::Result<(), compat::Error>,
) -> Result<()> {
    let held = (hold && !output.is_staged()).then(Zeroizing::default);
    let mut writer = Holding { output, held };
    if let Err(error) = process(&mut writer) {
        if hold && writer.held.is_none() && !writer.output.is_staged() {
            note("the output so far is incomplete or wrong: discard it");
        }
        return Err(failure(error));
    }
    writer.flush()?;
    writer.output.commit()
}

struct Holding {
    output: Output,
    held: Option<Zeroizing<Vec<u8>>>,
}

impl Write for Holding {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut self.held {
            Some(held) if held.len() + bytes.len() <= HELD_LEN => {
                // Growing would leave copies of the plaintext behind.
                let room = HELD_LEN - held.len();
                held.reserve_exact(room);
                held.write(bytes)
            }
            _ => self.flush().and_then(|()| self.output.write(bytes)),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.held.take().map_or(Ok(()), |held| self.output.write_all(&held))
    }
}

/// The output is kept even if lines were bad, since the good ones are whole and in their places.
pub(super) fn column(
    format: &dyn Format,
    direction: Direction,
    options: &lines::Options,
    input: Input,
    mut output: Output,
) -> Result<()> {
    let mut first_causes = None;
    let report = |line, error| match error {
        compat::Error::Mismatch { problem, causes, .. } => {
            note(format_args!("line {line}: {problem}"));
            first_causes.get_or_insert(causes);
        }
        compat::Error::LineBreak => {
            note(format_args!("line {line}: {error}; use --out-format base64 or hex to keep it"));
        }
        _ => note(format_args!("line {line}: {error}")),
    };
    let summary =
        lines::process(format, direction, options, input, &mut output, report).map_err(failure)?;
    output.commit()?;
    let lines::Summary { lines, bad_lines, .. } = summary;
    if bad_lines == 0 {
        return Ok(());
    }
    let failed = Failure::new(format!("{bad_lines} of {lines} lines failed and were left empty"));
    let causes = first_causes.into_iter().flatten();
    Err(causes.fold(failed, |failed, cause| failed.hint(format_args!("perhaps {cause}"))))
}
