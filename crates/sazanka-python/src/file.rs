//! The safe file format, over Python's file objects.

use crate::buffer::{Input, Output, run};
use crate::convert::{Raise, Size, invalid};
use pyo3::exceptions::{PyBlockingIOError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sazanka::file::{self, Costs, Options};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

/// Each read from Python takes the interpreter lock back, so several chunks come at once.
const READ_AHEAD: usize = 8 * file::CHUNK_LEN;

/// A binary file object. Its exceptions pass through the library inside `io::Error`.
struct PyFile(Py<PyAny>);

impl PyFile {
    fn call<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        Python::attach(|py| call(self.0.bind(py))).map_err(io::Error::other)
    }
}

fn would_block() -> PyErr {
    PyBlockingIOError::new_err("the file returned None; it must block and report its progress")
}

fn at_most(len: usize, asked: usize) -> PyResult<usize> {
    if len > asked {
        return Err(PyOSError::new_err(format!("the file moved {len} bytes of {asked}")));
    }
    Ok(len)
}

impl Read for PyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call(|file| {
            let bytes: Option<Input<'_>> = file.call_method1("read", (buffer.len(),))?.extract()?;
            let bytes = bytes.ok_or_else(would_block)?;
            let len = at_most(bytes.len(), buffer.len())?;
            buffer[..len].copy_from_slice(&bytes);
            Ok(len)
        })
    }
}

impl Seek for PyFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.call(|file| {
            match to {
                SeekFrom::Start(position) => file.call_method1("seek", (position, 0)),
                SeekFrom::Current(step) => file.call_method1("seek", (step, 1)),
                SeekFrom::End(step) => file.call_method1("seek", (step, 2)),
            }?;
            file.call_method0("tell")?.extract()
        })
    }
}

impl Write for PyFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call(|file| {
            let len = file.call_method1("write", (PyBytes::new(file.py(), bytes),))?;
            at_most(len.extract::<Option<usize>>()?.ok_or_else(would_block)?, bytes.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call(|file| file.call_method0("flush").map(drop))
    }
}

/// The contents of a new key file.
#[pyfunction]
pub(crate) fn generate_key_file(py: Python<'_>) -> PyResult<Bound<'_, PyBytes>> {
    Ok(PyBytes::new(py, &file::generate_key_file().map_err(Raise::raise)?))
}

/// A key or a passphrase, given as `kind`: the name of an argument of `sazanka.open`.
#[pyclass(frozen, module = "sazanka._native")]
pub(crate) struct Secret(file::Secret);

#[pymethods]
impl Secret {
    #[new]
    fn new(kind: &str, data: Input<'_>) -> PyResult<Self> {
        match kind {
            "key" => file::Secret::from_key(&data),
            "key_file" => file::Secret::from_key_file(&data),
            "passphrase" => file::Secret::from_passphrase(&*data),
            "passphrase_file" => file::Secret::from_passphrase_file(&data),
            _ => return Err(invalid(format!("{kind} is no kind of secret"))),
        }
        .map(Self)
        .map_err(Raise::raise)
    }
}

/// Decrypts a file, and gives only authenticated bytes.
#[pyclass(module = "sazanka._native")]
pub(crate) struct Reader {
    inner: file::Reader<BufReader<PyFile>>,
    /// What stopped the last read after it had some bytes to return.
    postponed: Option<io::Error>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, secret: &Secret, file: Py<PyAny>) -> PyResult<Self> {
        let input = BufReader::with_capacity(READ_AHEAD, PyFile(file));
        let inner = py.detach(|| file::Reader::new(&secret.0, input)).map_err(Raise::raise)?;
        Ok(Self { inner, postponed: None })
    }

    fn readinto(&mut self, py: Python<'_>, mut buffer: Output<'_>) -> PyResult<usize> {
        let (buffer, mut filled) = (buffer.bytes(), 0);
        run(py, buffer.len(), || {
            while filled < buffer.len() && self.postponed.is_none() {
                match self.inner.read(&mut buffer[filled..]) {
                    Ok(0) => break,
                    Ok(len) => filled += len,
                    Err(error) => self.postponed = Some(error),
                }
            }
        });
        self.postponed.take_if(|_| filled == 0).map_or(Ok(filled), |error| Err(error.raise()))
    }

    fn seek(&mut self, position: u64) -> PyResult<u64> {
        self.postponed = None;
        self.inner.seek(SeekFrom::Start(position)).map_err(Raise::raise)
    }

    fn tell(&mut self) -> PyResult<u64> {
        self.inner.stream_position().map_err(Raise::raise)
    }

    /// Authenticates the last chunk, and so returns the true length of the plaintext.
    fn length(&mut self) -> PyResult<u64> {
        self.inner.plaintext_len().map_err(Raise::raise)
    }
}

/// Encrypts into a file, which reads as truncated until `finish`.
#[pyclass(module = "sazanka._native")]
pub(crate) struct Writer(Option<file::Writer<PyFile>>);

fn ended() -> PyErr {
    invalid("I/O operation on closed file")
}

#[pymethods]
impl Writer {
    #[new]
    fn new(
        py: Python<'_>,
        secret: &Secret,
        file: Py<PyAny>,
        cipher: &str,
        costs: Option<(Size, Size, Size)>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.cipher = file::Cipher::from_name(cipher).ok_or_else(|| {
            let names: Vec<_> = file::Cipher::all().map(file::Cipher::name).collect();
            invalid(format!("a file's cipher is one of {}, not {cipher}", names.join(", ")))
        })?;
        if let Some((memory_kib, passes, lanes)) = costs {
            options.costs =
                Costs::new(memory_kib.saturated(), passes.saturated(), lanes.saturated())
                    .map_err(invalid)?;
        }
        let writer = py.detach(|| file::Writer::new(&secret.0, &options, PyFile(file)));
        Ok(Self(Some(writer.map_err(Raise::raise)?)))
    }

    fn write(&mut self, py: Python<'_>, data: Input<'_>) -> PyResult<usize> {
        let (writer, data) = (self.0.as_mut().ok_or_else(ended)?, &*data);
        run(py, data.len(), || writer.write_all(data)).map_err(Raise::raise)?;
        Ok(data.len())
    }

    fn finish(&mut self) -> PyResult<()> {
        self.0.take().ok_or_else(ended)?.finish().map(drop).map_err(Raise::raise)
    }
}
