//! The passes that modes make over data before and after a batch.
//!
//! They are plain loops, which the compiler vectorises for the back end that they are run on.

use super::io::Io;
use super::{Block, Direction};
use crate::arch::{Cpu, Kernel, Simd};
use crate::ciphers::engine::Engine;

/// A loop to be compiled once for each back end. `run` must be `#[inline(always)]`.
pub(super) trait Pass {
    fn run(self);
}

struct Widened<P>(P);

impl<P: Pass> Kernel for Widened<P> {
    type Output = ();

    #[inline(always)]
    fn portable(self) {
        self.0.run();
    }

    #[inline(always)]
    fn vector<S: Simd>(self, _: S) {
        self.0.run();
    }
}

#[inline]
pub(super) fn run(cpu: Cpu, pass: impl Pass) {
    cpu.run(Widened(pass));
}

/// XORs `mask` into as much of `bytes` as it covers. For a block or so.
#[inline(always)]
pub(super) fn xor_into(bytes: &mut [u8], mask: &[u8]) {
    for (byte, mask) in bytes.iter_mut().zip(mask) {
        *byte ^= mask;
    }
}

/// Writes the input XOR the start of `mask`. For a block or so.
#[inline(always)]
pub(super) fn xor_short(mut io: Io<'_>, mask: &[u8]) {
    match io.parts() {
        (None, output) => xor_into(output, mask),
        (Some(input), output) => {
            for ((out, byte), mask) in output.iter_mut().zip(input).zip(mask) {
                *out = byte ^ mask;
            }
        }
    }
}

/// Writes the input XOR the start of `mask`.
pub(super) fn xor(cpu: Cpu, io: Io<'_>, mask: &[u8]) {
    struct Xor<'a>(Io<'a>, &'a [u8]);

    impl Pass for Xor<'_> {
        #[inline(always)]
        fn run(self) {
            xor_short(self.0, self.1);
        }
    }

    run(cpu, Xor(io, mask));
}

/// XORs every block of `blocks` into `sum`.
pub(super) fn sum_blocks(cpu: Cpu, sum: &mut Block, blocks: &[u8]) {
    struct Sum<'a>(&'a mut Block, &'a [u8]);

    impl Pass for Sum<'_> {
        #[inline(always)]
        fn run(self) {
            let (rows, rest) = self.1.as_chunks::<64>();
            let mut columns = [0; 64];
            for row in rows {
                xor_into(&mut columns, row);
            }
            let mut sum = *self.0;
            for block in columns.as_chunks().0.iter().chain(rest.as_chunks().0) {
                sum = super::xor_blocks(&sum, block);
            }
            *self.0 = sum;
        }
    }

    run(cpu, Sum(sum, blocks));
}

/// The core of XTS and OCB: XORs each block with its mask before and after the cipher.
pub(super) fn masked(engine: &dyn Engine, direction: Direction, mut io: Io<'_>, masks: &[u8]) {
    let cpu = engine.cpu();
    xor(cpu, io.reborrow(), masks);
    direction.apply(engine, Io::in_place(io.output()));
    xor(cpu, Io::in_place(io.output()), masks);
}

/// Writes each block of `input` XOR `mask`. For use inside a [`Pass`].
#[inline(always)]
pub(super) fn xor_repeated(output: &mut [u8], input: &[u8], mask: &Block) {
    let wide = [*mask; 4];
    let (rows, rest) = output.as_chunks_mut::<64>();
    let (input_rows, input_rest) = input.as_chunks::<64>();
    for (row, input) in rows.iter_mut().zip(input_rows) {
        let mut sum = *input;
        xor_into(&mut sum, wide.as_flattened());
        *row = sum;
    }
    for (block, input) in rest.as_chunks_mut().0.iter_mut().zip(input_rest.as_chunks().0) {
        *block = super::xor_blocks(input, mask);
    }
}
