//! Python's buffers as slices. All of this crate's `unsafe` is here.
//!
//! An exported buffer can be neither resized nor freed, so the slices stay valid while the
//! interpreter lock is released. As with `hashlib`, a thread that writes to one meanwhile gets a
//! wrong answer, but no more than that: no content ever decides an address in the library.

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::marker::Ungil;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMemoryView};
use pyo3::{Borrowed, ffi};
use std::ops::Deref;
use std::{ptr, slice};
use zeroize::Zeroizing;

/// Shorter calls keep the interpreter lock, which can take longer to get back than they run.
const LONG_CALL: usize = 8 * 1024;

/// Runs `work` on `len` bytes, and lets other threads run meanwhile if that is many.
pub(crate) fn run<T: Ungil>(py: Python<'_>, len: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if len < LONG_CALL { work() } else { py.detach(work) }
}

/// A contiguous export. The token keeps it on a thread that may release it.
pub(crate) struct View<'py> {
    raw: Box<ffi::Py_buffer>,
    _attached: Python<'py>,
}

impl<'py> View<'py> {
    fn get(object: &Bound<'py, PyAny>, flags: i32) -> PyResult<Self> {
        let mut raw = Box::new(ffi::Py_buffer::new());
        // SAFETY: the object is alive, and `raw` keeps its address until it is released.
        if unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), &mut *raw, flags) } != 0 {
            return Err(PyErr::fetch(object.py()));
        }
        Ok(Self { raw, _attached: object.py() })
    }

    /// An empty export may have a null pointer, which a slice may not.
    fn parts(&self) -> (*mut u8, usize) {
        match self.raw.len as usize {
            0 => (ptr::dangling_mut(), 0),
            len => (self.raw.buf.cast(), len),
        }
    }
}

impl Drop for View<'_> {
    fn drop(&mut self) {
        // SAFETY: `get` filled `raw`, this is its only release, and the thread is attached.
        unsafe { ffi::PyBuffer_Release(&mut *self.raw) }
    }
}

/// The bytes of any buffer, whatever its item type. Only a strided one is copied.
pub(crate) enum Input<'py> {
    Bytes(Bound<'py, PyBytes>),
    View(View<'py>),
    Copy(Zeroizing<Vec<u8>>),
}

impl<'py> FromPyObject<'_, 'py> for Input<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast_exact::<PyBytes>() {
            return Ok(Self::Bytes(bytes.to_owned()));
        }
        match View::get(&object, ffi::PyBUF_SIMPLE) {
            Ok(view) => Ok(Self::View(view)),
            Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
            Err(_) => {
                let packed = PyMemoryView::from(&object)?.call_method0("tobytes")?;
                Ok(Self::Bytes(packed.cast_into()?))
            }
        }
    }
}

impl Deref for Input<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes.as_bytes(),
            Self::Copy(bytes) => bytes,
            Self::View(view) => {
                let (start, len) = view.parts();
                // SAFETY: the export holds `len` bytes for as long as `view` lives. Callers pass
                // every input through `Output::keep_apart` or `Output::io` before they write.
                unsafe { slice::from_raw_parts(start, len) }
            }
        }
    }
}

/// Where one call reads and writes.
pub(crate) enum Io<'a> {
    Apart(&'a [u8], &'a mut [u8]),
    /// The input is this many bytes at the start of the output.
    InPlace(&'a mut [u8], usize),
}

/// A buffer that the caller gave for the result.
pub(crate) struct Output<'py>(View<'py>);

impl<'py> FromPyObject<'_, 'py> for Output<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        View::get(&object, ffi::PyBUF_WRITABLE).map(Self).map_err(|_| {
            PyTypeError::new_err("the output must be writable and contiguous, as a bytearray is")
        })
    }
}

impl Output<'_> {
    pub(crate) fn len(&self) -> usize {
        self.0.parts().1
    }

    pub(crate) fn bytes(&mut self) -> &mut [u8] {
        let (start, len) = self.0.parts();
        // SAFETY: the export holds `len` writable bytes for as long as `self` lives, and no slice
        // of an overlapping input is alive: see `Input::deref`.
        unsafe { slice::from_raw_parts_mut(start, len) }
    }

    /// Replaces `input` by a copy if it shares memory with this output.
    pub(crate) fn keep_apart(&self, input: &mut Input<'_>) {
        let ((start, len), theirs) = (self.0.parts(), input.as_ptr_range());
        if start.addr() < theirs.end.addr() && theirs.start.addr() < start.addr() + len {
            *input = Input::Copy(input.to_vec().into());
        }
    }

    /// Pairs this output with an input, which may be the same memory.
    pub(crate) fn io<'a>(&'a mut self, input: &'a mut Input<'_>) -> Io<'a> {
        let len = input.len();
        if ptr::eq(input.as_ptr(), self.0.parts().0) && len <= self.len() {
            return Io::InPlace(self.bytes(), len);
        }
        self.keep_apart(input);
        Io::Apart(input, self.bytes())
    }
}

/// Makes a `bytes` object of `len` bytes, of which `fill` must write every one or fail.
///
/// `PyBytes::new_with` would clear it first, a pass over memory that the fast modes can feel.
pub(crate) fn new_bytes<'py, T>(
    py: Python<'py>,
    len: usize,
    fill: impl FnOnce(&mut [u8]) -> PyResult<T>,
) -> PyResult<(Bound<'py, PyBytes>, T)> {
    let size = isize::try_from(len).map_err(|_| PyMemoryError::new_err("the result is too big"))?;
    // SAFETY: a null source asks for a new object of `size` bytes, which we own, or gives null
    // with an exception set.
    let object = unsafe {
        Bound::from_owned_ptr_or_err(py, ffi::PyBytes_FromStringAndSize(ptr::null(), size))
    }?;
    // SAFETY: nobody else has the object yet (but for the shared empty one, which has no bytes
    // to write). Its contents come from the interpreter's allocator, and `fill` only reads what
    // it has written.
    let space =
        unsafe { slice::from_raw_parts_mut(ffi::PyBytes_AsString(object.as_ptr()).cast(), len) };
    let value = fill(space)?;
    Ok((object.cast_into()?, value))
}

/// Runs `work`, which makes exactly `len` bytes, into `output` or else into a new `bytes` object.
pub(crate) fn produce<'py, T: Send>(
    py: Python<'py>,
    mut input: Input<'py>,
    output: Option<Output<'py>>,
    len: usize,
    work: impl Send + FnOnce(Io<'_>) -> PyResult<T>,
) -> PyResult<(Option<Bound<'py, PyBytes>>, T)> {
    let Some(mut output) = output else {
        let input = &*input;
        let (bytes, value) =
            new_bytes(py, len, |space| run(py, len, || work(Io::Apart(input, space))))?;
        return Ok((Some(bytes), value));
    };
    if output.len() != len {
        let given = output.len();
        return Err(PyValueError::new_err(format!(
            "the output must hold {len} bytes, not {given}"
        )));
    }
    let io = output.io(&mut input);
    Ok((None, run(py, len, || work(io))?))
}
