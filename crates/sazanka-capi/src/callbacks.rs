//! The caller's I/O functions, as Rust's traits.

use std::ffi::{c_int, c_void};
use std::io::{self, Read, Seek, SeekFrom, Write};

/// Writes all `len` bytes. Like the other callbacks it returns 0 or an errno value, runs on the
/// calling thread, and must not throw or longjmp.
pub type WriteFn =
    Option<unsafe extern "C" fn(context: *mut c_void, data: *const u8, len: usize) -> c_int>;

/// Reads up to `capacity` bytes, and sets `*len` to how many: 0 only at the end.
pub type ReadFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        buffer: *mut u8,
        capacity: usize,
        len: *mut usize,
    ) -> c_int,
>;

/// Moves by `offset` from the start (`whence` 0), the current place (1) or the end (2), as lseek
/// does, and sets `*position` to the distance from the start.
pub type SeekFn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        offset: i64,
        whence: c_int,
        position: *mut u64,
    ) -> c_int,
>;

/// Whoever makes one promises that the functions can be called with `context` while it lives.
pub(crate) struct Callbacks {
    pub(crate) context: *mut c_void,
    pub(crate) write: WriteFn,
    pub(crate) read: ReadFn,
    pub(crate) seek: SeekFn,
}

fn missing(name: &str) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, format!("no {name} function was given"))
}

fn outcome(code: c_int) -> io::Result<()> {
    match code {
        0 => Ok(()),
        // Wrapped, or EINTR would be retried, which repeats the bytes of a partial write.
        1.. => Err(io::Error::other(io::Error::from_raw_os_error(code))),
        _ => Err(io::Error::other(format!("a callback returned {code}"))),
    }
}

impl Write for Callbacks {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let write = self.write.ok_or_else(|| missing("write"))?;
        // SAFETY: the promise of `Callbacks`; the buffer is valid.
        outcome(unsafe { write(self.context, data.as_ptr(), data.len()) }).map(|()| data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Callbacks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (read, mut len) = (self.read.ok_or_else(|| missing("read"))?, 0);
        // SAFETY: the promise of `Callbacks`; the buffer is valid.
        outcome(unsafe { read(self.context, buffer.as_mut_ptr(), buffer.len(), &raw mut len) })?;
        if len > buffer.len() {
            return Err(io::Error::other("the read function reported more than it had room for"));
        }
        Ok(len)
    }
}

impl Seek for Callbacks {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let (seek, mut position) = (self.seek.ok_or_else(|| missing("seek"))?, 0);
        let (offset, whence) = match to {
            SeekFrom::Start(offset) => (offset.try_into().map_err(io::Error::other)?, 0),
            SeekFrom::Current(offset) => (offset, 1),
            SeekFrom::End(offset) => (offset, 2),
        };
        // SAFETY: the promise of `Callbacks`.
        outcome(unsafe { seek(self.context, offset, whence, &raw mut position) })?;
        Ok(position)
    }
}
