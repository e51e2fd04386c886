//! Input and output, in one buffer or in two.

use super::Block;
use crate::Error;
use crate::ciphers::engine::Data;

/// Where a call reads and writes: `&mut buffer` to work in place, or `(&input, &mut output)` with
/// two buffers of the same length. Arrays, slices and vectors all serve.
///
/// ```
/// use sazanka::hazmat::{BlockCipher, Camellia};
///
/// let cipher = Camellia::new(&[7; 16])?;
/// let (mut block, mut copy) = (*b"one whole block.", [0; 16]);
/// cipher.encrypt_blocks((&block, &mut copy))?;
/// cipher.encrypt_blocks(&mut block)?;
/// assert_eq!(block, copy);
/// # Ok::<(), sazanka::Error>(())
/// ```
pub trait Buffers<'a>: IntoIo<'a> {}

impl<'a, T: IntoIo<'a>> Buffers<'a> for T {}

/// Seals [`Buffers`].
pub trait IntoIo<'a> {
    #[doc(hidden)]
    fn into_io(self) -> Result<Io<'a>, Error>;
}

impl<'a, T: AsMut<[u8]> + ?Sized> IntoIo<'a> for &'a mut T {
    #[inline]
    fn into_io(self) -> Result<Io<'a>, Error> {
        Ok(Io::in_place(self.as_mut()))
    }
}

impl<'a, I: AsRef<[u8]> + ?Sized, O: AsMut<[u8]> + ?Sized> IntoIo<'a> for (&'a I, &'a mut O) {
    #[inline]
    fn into_io(self) -> Result<Io<'a>, Error> {
        let (input, output) = (self.0.as_ref(), self.1.as_mut());
        if input.len() != output.len() {
            return Err(Error::OutputLength { given: output.len(), needed: input.len() });
        }
        Ok(Io::apart(input, output))
    }
}

/// Like [`Data`], but made of references, so that it can be cut up and sent to other threads.
pub struct Io<'a> {
    /// `None` when the input is in `output`.
    input: Option<&'a [u8]>,
    output: &'a mut [u8],
}

impl<'a> Io<'a> {
    #[inline(always)]
    pub(crate) fn in_place(buffer: &'a mut [u8]) -> Self {
        Self { input: None, output: buffer }
    }

    #[inline(always)]
    pub(crate) fn apart(input: &'a [u8], output: &'a mut [u8]) -> Self {
        assert_eq!(input.len(), output.len());
        Self { input: Some(input), output }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.output.len()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.output.is_empty()
    }

    /// The input. In place, it lasts only until the output is written.
    #[inline(always)]
    pub(crate) fn input(&self) -> &[u8] {
        self.input.unwrap_or(self.output)
    }

    #[inline(always)]
    pub(crate) fn output(&mut self) -> &mut [u8] {
        self.output
    }

    /// The input, if it has a buffer of its own.
    #[inline(always)]
    pub(crate) fn separate_input(&self) -> Option<&'a [u8]> {
        self.input
    }

    #[inline(always)]
    pub(crate) fn input_block(&self, index: usize) -> &Block {
        &self.input().as_chunks().0[index]
    }

    #[inline(always)]
    pub(crate) fn output_block(&mut self, index: usize) -> &mut Block {
        &mut self.output.as_chunks_mut().0[index]
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Io<'_> {
        Io { input: self.input, output: self.output }
    }

    /// Cuts off and returns the first `len` bytes, or all if there are fewer.
    #[inline(always)]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        let len = len.min(self.len());
        let (output, rest) = core::mem::take(&mut self.output).split_at_mut(len);
        let input = self.input.map(|input| input.split_at(len));
        *self = Self { input: input.map(|halves| halves.1), output: rest };
        Self { input: input.map(|halves| halves.0), output }
    }

    /// Cuts off and returns as many whole units as there are.
    #[inline(always)]
    pub(crate) fn take_whole(&mut self, unit: usize) -> Self {
        self.take(self.len() - super::remainder(self.len(), unit))
    }

    /// Pieces of `len` bytes, the last perhaps shorter.
    #[inline(always)]
    pub(crate) fn chunks(mut self, len: usize) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || (!self.is_empty()).then(|| self.take(len)))
    }

    /// The output buffer, holding the input.
    pub(crate) fn into_copied(self) -> &'a mut [u8] {
        if let Some(input) = self.input {
            self.output.copy_from_slice(input);
        }
        self.output
    }

    #[inline(always)]
    pub(crate) fn into_data(self) -> Data<'a> {
        match self.input {
            None => self.output.into(),
            Some(input) => Data::new(input, self.output).expect("the lengths are equal"),
        }
    }
}

/// The first `needed` bytes of a caller's output buffer.
#[inline]
pub(crate) fn room(output: &mut [u8], needed: usize) -> Result<&mut [u8], Error> {
    let given = output.len();
    output.get_mut(..needed).ok_or(Error::OutputLength { given, needed })
}
