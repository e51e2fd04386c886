//! The file or stream that a command writes.

use super::input::is_input;
use super::staged::Staged;
use super::terminal::TextFilter;
use super::{duplicate, explain, is_storage, widen_pipe};
use crate::failure::{Failure, Result};
use crate::signals;
use sazanka::text::{Encoding, EncodingWriter};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// The kernel is told to start writing to the disk after each this many bytes.
#[cfg(target_os = "linux")]
const WRITE_BACK_STEP: u64 = 8 << 20;

const BINARY_REFUSED: &str = "binary data would garble it; name an output file, or use a pipe";

/// What an output will hold, which decides who may read it and whether a terminal may show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// Binary, so a terminal is refused at once.
    Ciphertext,
    /// For its owner alone. A terminal gets it for as long as it looks like text.
    Plaintext,
    /// Text that is no secret, such as ciphertext in base64.
    Text,
}

/// An unbuffered output. A file appears only on [`commit`](Self::commit); dropping leaves nothing.
pub(crate) struct Output {
    writer: Writer,
    staged: Option<Staged>,
}

enum Writer {
    Binary(Sink),
    Encoded(Box<EncodingWriter<Sink>>),
}

impl Output {
    /// Opens `path`; `None` and `-` are standard output.
    pub(crate) fn create(path: Option<&Path>, replace: bool, content: Content) -> Result<Self> {
        let path = path.filter(|path| *path != "-");
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let (staged, file) = match path {
            Some(path) if !is_stream(path) => {
                let (staged, file) = stage(path, &name, replace, content)?;
                (Some(staged), file)
            }
            _ => (None, open_stream(path, &name)?),
        };
        let on_terminal = file.is_terminal();
        if on_terminal && content == Content::Ciphertext {
            return Err(Failure::usage(format!("{name} is a terminal: {BINARY_REFUSED}")));
        }
        let filter = on_terminal.then(TextFilter::default);
        let sink = Sink { staged: staged.is_some(), file, name, filter, written: 0 };
        Ok(Self { writer: Writer::Binary(sink), staged })
    }

    /// Spells all that is written from now on as one line of hex or base64, if one is given.
    pub(crate) fn encoded(self, encoding: Option<Encoding>) -> Self {
        self.encoded_lines(encoding, 0, true)
    }

    /// The same in lines of `line_len` characters (0 for one line), with or without a last newline.
    pub(crate) fn encoded_lines(
        mut self,
        encoding: Option<Encoding>,
        line_len: usize,
        last_newline: bool,
    ) -> Self {
        self.writer = match (self.writer, encoding) {
            (Writer::Binary(sink), Some(encoding)) => Writer::Encoded(Box::new(
                EncodingWriter::new(sink, encoding).wrap(line_len).last_newline(last_newline),
            )),
            (writer, _) => writer,
        };
        self
    }

    /// Whether nothing written can be seen under the output's name before the commit.
    pub(crate) fn is_staged(&self) -> bool {
        self.staged.is_some()
    }

    /// Ends the output, syncs it and gives it its name.
    pub(crate) fn commit(self) -> Result<()> {
        let Sink { file, name, .. } = match self.writer {
            Writer::Binary(sink) => sink,
            Writer::Encoded(writer) => writer.finish()?,
        };
        let outcome = match self.staged {
            Some(staged) => staged.publish(file),
            // A disk may report a failed write only now.
            None if is_storage(&file) && !file.metadata()?.is_file() => file.sync_all(),
            None => Ok(()),
        };
        outcome.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => already_exists(&name),
            _ => explain("write", &name, error).into(),
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.writer {
            Writer::Binary(sink) => sink.write(bytes),
            Writer::Encoded(writer) => writer.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes `text` to standard output. Unlike `print!`, it reports a closed pipe or a full disk.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let outcome = stdout.write_all(text.as_ref()).and_then(|()| stdout.flush());
    Ok(outcome.map_err(|error| explain("write", "standard output", error))?)
}

/// Whether `path` is written directly: a device, a pipe, or a name for an open descriptor.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd", r"\\.\NUL"]
        .iter()
        .any(|prefix| path.starts_with(prefix))
        || cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul")
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn open_stream(path: Option<&Path>, name: &str) -> Result<File> {
    let file = match path.filter(|path| *path != "/dev/stdout") {
        // A descriptor's file opens anew at its start, where it may hold earlier output.
        Some(path) => File::options().write(true).append(path.is_file()).open(path),
        None => duplicate(io::stdout()),
    };
    let file = file.map_err(|error| explain("open", name, error))?;
    if is_input(&file) {
        return Err(same_file(name));
    }
    widen_pipe(&file);
    Ok(file)
}

fn stage(path: &Path, name: &str, replace: bool, content: Content) -> Result<(Staged, File)> {
    if path.is_dir() || name.ends_with(std::path::is_separator) {
        return Err(Failure::new(format!("{name} is a directory; name a file to write")));
    }
    if File::open(path).is_ok_and(|file| is_input(&file)) {
        return Err(same_file(name));
    }
    match path.symlink_metadata() {
        Ok(_) if !replace => return Err(already_exists(name)),
        // Such as a name that is too long: better now than after all the work.
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            return Err(explain("create", name, error).into());
        }
        _ => {}
    }
    let mode = if content == Content::Plaintext { 0o600 } else { 0o666 };
    // A replacement is never open to more people than the file that it replaces.
    #[cfg(unix)]
    let mode = fs::metadata(path)
        .map_or(mode, |old| mode & (std::os::unix::fs::MetadataExt::mode(&old) | 0o600));
    // A symbolic link stays, and the file behind it is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    Ok(Staged::create(target, replace, mode).map_err(|error| explain("create", name, error))?)
}

fn same_file(name: &str) -> Failure {
    Failure::new(format!("{name} is the same file as an input, which writing would destroy"))
        .hint("choose another name for the output")
}

fn already_exists(name: &str) -> Failure {
    Failure::new(format!("{name} already exists")).hint("give --force to replace it")
}

struct Sink {
    file: File,
    name: String,
    staged: bool,
    /// Present on a terminal.
    filter: Option<TextFilter>,
    written: u64,
}

impl Sink {
    fn write_file(&mut self, bytes: &[u8]) -> io::Result<usize> {
        signals::check()?;
        if let Some(filter) = &mut self.filter {
            if !filter.accepts(bytes) {
                return Err(io::Error::other(format!("it is a terminal: {BINARY_REFUSED}")));
            }
            // The standard library converts text for the Windows console.
            #[cfg(windows)]
            return io::stdout()
                .write_all(bytes)
                .and_then(|()| io::stdout().flush())
                .map(|()| bytes.len());
            #[cfg(not(windows))]
            return self.file.write_all(bytes).map(|()| bytes.len());
        }
        let len = match self.file.write(bytes) {
            // Whoever made the pipe left it non-blocking.
            #[cfg(unix)]
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                super::wait_until(&self.file, rustix::event::PollFlags::OUT)?;
                return Err(io::ErrorKind::Interrupted.into());
            }
            outcome => outcome?,
        };
        if self.staged {
            start_write_back(&self.file, self.written, self.written + len as u64);
        }
        self.written += len as u64;
        Ok(len)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_file(bytes).map_err(|error| explain("write", &self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the disk busy while the cipher works, which leaves the final sync little to do.
#[cfg(target_os = "linux")]
fn start_write_back(file: &File, old_len: u64, new_len: u64) {
    let [start, end] = [old_len, new_len].map(|len| len - len % WRITE_BACK_STEP);
    if let Some(len) = std::num::NonZero::new(end - start) {
        // This advice starts writing dirty pages, without waiting for them.
        let _ = rustix::fs::fadvise(file, start, Some(len), rustix::fs::Advice::DontNeed);
    }
}

#[cfg(not(target_os = "linux"))]
fn start_write_back(_file: &File, _old_len: u64, _new_len: u64) {}
