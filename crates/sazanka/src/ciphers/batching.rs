//! Shares a message of any length between a byte-sliced cipher's bulk and few-block kernels.

use super::engine::{Data, Engine};
use super::slicing::padded;
use crate::arch::{Backend, Cpu};

pub(super) const BLOCK: usize = 16;
/// The batches that take turns in a bulk kernel, so that one fills the waits of another.
pub(super) const IN_FLIGHT: usize = 4;
const MOST_LANES: usize = 4;

/// The bulk kernel's input: 16 vectors.
pub(super) fn batch_len(cpu: Cpu) -> usize {
    16 * BLOCK * cpu.lanes()
}

/// The few-block kernel's input: two vectors.
pub(super) fn few_len(cpu: Cpu) -> usize {
    2 * BLOCK * cpu.lanes()
}

pub(super) trait Batching: Engine {
    type Tables;

    /// The bulk kernel's tables, unless the key has met too little data, `len` bytes included.
    fn tables(&self, len: usize) -> Option<&Self::Tables>;

    /// One block or two vectors of them; on the portable back end, any number.
    fn few<const DECRYPT: bool>(&self, data: Data<'_>);

    fn batches<const DECRYPT: bool>(&self, tables: &Self::Tables, data: Data<'_>);

    /// The shortest tail that is quicker as a padded batch than through the few-block kernel.
    fn least_padded(&self) -> usize {
        2 * few_len(self.cpu())
    }

    /// The tables, and how many of `len` bytes the bulk kernel should take, if any.
    fn bulk(&self, len: usize) -> Option<(&Self::Tables, usize)> {
        let cpu = self.cpu();
        let tail = len & (batch_len(cpu) - 1);
        let bulk = if tail < self.least_padded() { len - tail } else { len };
        if bulk == 0 || cpu.backend() == Backend::Portable {
            return None;
        }
        Some((self.tables(bulk)?, bulk))
    }

    fn crypt<const DECRYPT: bool>(&self, mut data: Data<'_>) {
        let cpu = self.cpu();
        if data.len() == BLOCK || cpu.backend() == Backend::Portable {
            return self.few::<DECRYPT>(data);
        }
        if let Some((tables, len)) = self.bulk(data.len()) {
            let (bulk, rest) = data.split_at(len);
            in_batches(cpu, bulk, |_, part| self.batches::<DECRYPT>(tables, part));
            data = rest;
        }
        while !data.is_empty() {
            let len = data.len().min(few_len(cpu));
            let (part, rest) = data.split_at(len);
            if len == BLOCK || len == few_len(cpu) {
                self.few::<DECRYPT>(part);
            } else {
                padded::<{ 2 * BLOCK * MOST_LANES }>(part, few_len(cpu), |part| {
                    self.few::<DECRYPT>(part)
                });
            }
            data = rest;
        }
    }
}

/// Runs `kernel` on the whole batches of `data`, and then on its tail padded to one. The kernel
/// also gets the number of blocks before its part.
pub(super) fn in_batches(cpu: Cpu, data: Data<'_>, mut kernel: impl FnMut(usize, Data<'_>)) {
    let whole = data.len() & !(batch_len(cpu) - 1);
    let (head, tail) = data.split_at(whole);
    if !head.is_empty() {
        kernel(0, head);
    }
    if !tail.is_empty() {
        padded::<{ 16 * BLOCK * MOST_LANES }>(tail, batch_len(cpu), |tail| {
            kernel(whole / BLOCK, tail)
        });
    }
}
