//! Each family of algorithms, as a [`Stream`](super::Stream) drives it.

pub(super) mod aead;
pub(super) mod key_wrap;
#[cfg(feature = "multi-s01")]
pub(super) mod multi_s01;
#[cfg(feature = "panama")]
pub(super) mod panama;
pub(super) mod plain;
pub(super) mod siv;

use super::params::{NO_AAD, NO_TAG};
use super::{Padding, Tag};
use crate::Error;
use crate::arch::{Wiped, wipe};
use crate::modes::held::{HELD_LEN, Rule, Store};
use crate::modes::io::Io;
use crate::modes::secret::Secret;
use alloc::{boxed::Box, vec::Vec};
use core::ops::{Deref, DerefMut};

/// Nothing can be given out before the end.
const WHOLE_MESSAGE: Rule = Rule { unit: 1, keep: usize::MAX };

const NO_TAG_GIVEN: Error =
    Error::CallOrder("decryption with a detached tag must be given that tag");
const TAG_NOT_AWAITED: Error =
    Error::CallOrder("only decryption with a detached tag is given a tag");

/// A message under way, with its key. The stream around it holds input back and keeps calls in order.
pub(super) trait Flow: CloneFlow + Send + Sync {
    fn rule(&self) -> Rule;

    /// Goes on over what the rule releases.
    fn process(&mut self, io: Io<'_>, threads: usize) -> Result<(), Error>;

    /// The most that `finish` makes of `len` bytes.
    fn finish_len(&self, len: usize) -> usize {
        len
    }

    /// Ends the message with `buffer[..len]`, in place, and returns the length of the result.
    fn finish(&mut self, buffer: &mut [u8], len: usize, threads: usize) -> Result<usize, Error> {
        self.process(Io::in_place(&mut buffer[..len]), threads).map(|()| len)
    }

    /// `process` for the sake of the tag alone.
    fn skim(&mut self, input: &[u8], threads: usize) -> Result<(), Error> {
        process_and_discard(self, input, threads)
    }

    /// Bytes that go out ahead of the message, until `write_prefix`.
    fn prefix(&self) -> &[u8] {
        &[]
    }

    /// Moves the prefix to the start of `output`, and returns its length.
    fn write_prefix(&mut self, _output: &mut [u8]) -> usize {
        0
    }

    /// How many more bytes come in ahead of the message.
    fn awaited_len(&self) -> usize {
        0
    }

    /// Takes those bytes, and returns the rest.
    fn read_prefix<'a>(&mut self, input: &'a [u8]) -> &'a [u8] {
        input
    }

    fn aad(&mut self, _: &[u8]) -> Result<(), Error> {
        Err(NO_AAD)
    }

    fn tag(&self) -> Result<Option<Tag>, Error> {
        Err(NO_TAG)
    }

    fn set_tag(&mut self, _: &[u8]) -> Result<(), Error> {
        Err(NO_TAG)
    }

    fn set_tag_len(&mut self, _: usize) -> Result<(), Error> {
        Err(FIXED_TAG_LEN)
    }

    fn set_message_len(&mut self, _: u64) -> Result<(), Error> {
        Ok(())
    }

    fn set_padding(&mut self, _: Padding) -> Result<(), Error> {
        Err(FIXED_PADDING)
    }

    fn iv(&self) -> Vec<u8> {
        Vec::new()
    }

    fn seek(&mut self, _: u64) -> Result<(), Error> {
        Err(CANNOT_SEEK)
    }
}

const FIXED_TAG_LEN: Error = Error::Parameter {
    name: "tag length",
    reason: "only a detached tag in GCM or EAX can change it late",
};
const FIXED_PADDING: Error =
    Error::Parameter { name: "padding", reason: "only ECB and CBC can change it late" };
const CANNOT_SEEK: Error =
    Error::Parameter { name: "offset", reason: "only CTR without padding can seek" };

fn process_and_discard(
    flow: &mut (impl Flow + ?Sized),
    input: &[u8],
    threads: usize,
) -> Result<(), Error> {
    // Long enough to be worth sharing when there are threads, and otherwise within the cache.
    let step =
        (if threads > 1 { 4_usize << 20 } else { 64 << 10 }).next_multiple_of(flow.rule().unit);
    let mut scratch = Growing::default();
    input
        .chunks(step)
        .try_for_each(|piece| flow.process(Io::apart(piece, scratch.first(piece.len())), threads))
}

pub(super) trait CloneFlow {
    fn clone_flow(&self) -> BoxedFlow;
}

impl<F: Flow + Clone + 'static> CloneFlow for F {
    fn clone_flow(&self) -> BoxedFlow {
        boxed(self.clone())
    }
}

/// A flow on the heap, all of whose memory is wiped on drop.
pub(super) struct BoxedFlow(Box<Wiped<dyn Flow>>);

#[inline(always)]
fn boxed(flow: impl Flow + 'static) -> BoxedFlow {
    BoxedFlow(Box::new(Wiped::new(flow)))
}

impl Clone for BoxedFlow {
    fn clone(&self) -> Self {
        (**self).clone_flow()
    }
}

impl Deref for BoxedFlow {
    type Target = dyn Flow;

    fn deref(&self) -> &Self::Target {
        &**self.0
    }
}

impl DerefMut for BoxedFlow {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut **self.0
    }
}

/// A store that moves to the heap if it must, and leaves no copy behind when it grows.
#[derive(Clone)]
pub(super) struct Growing {
    inline: Secret<HELD_LEN>,
    heap: Vec<u8>,
}

impl Default for Growing {
    fn default() -> Self {
        Self { inline: Secret::ZERO, heap: Vec::new() }
    }
}

impl Store for Growing {
    fn bytes(&self) -> &[u8] {
        if self.heap.is_empty() { &*self.inline } else { &self.heap }
    }

    fn first(&mut self, len: usize) -> &mut [u8] {
        let old = self.bytes();
        if len > old.len() {
            let mut heap = alloc::vec![0; len.max(2 * old.len())];
            heap[..old.len()].copy_from_slice(old);
            *self = Self { inline: Secret::ZERO, heap };
        }
        if self.heap.is_empty() { &mut self.inline[..len] } else { &mut self.heap[..len] }
    }
}

impl Drop for Growing {
    fn drop(&mut self) {
        wipe(&mut self.heap);
    }
}
