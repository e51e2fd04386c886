//! Rounds whose instruction order was tuned on a real core by scripts/schedule.
//!
//! Each computes exactly what its cipher's Rust round does, from the same tables, on any number of
//! batches of 16 slices. The tables' layouts are given in scripts/schedule/rounds.py.

use super::Lane;

#[derive(Clone, Copy)]
pub(crate) enum ScheduledRound<'a> {
    /// From the first eight slices into the last eight, or the reverse through AES's inverse.
    Camellia { reverse: bool, keyed: &'a [Lane; 8], constants: &'a [Lane; 5] },
    /// F0 reads word `first`, modulo 4.
    Clefia { first: usize, keyed: &'a [[Lane; 4]; 2], constants: &'a [Lane; 12] },
}
