//! Vector types, proofs of what the CPU has, and dispatch. All of the library's `unsafe` is here.
//!
//! This layer knows no cipher. A kernel is written once over [`Simd`] and run through [`Cpu::run`].

// No single build uses every operation: that depends on the target and the ciphers chosen.
#![allow(dead_code)]

mod backend;
mod barrier;
mod declassify;
mod dispatch;
mod lazy;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod scheduled;
mod self_test;
mod vector;
mod wiped;
mod words;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

pub use backend::{Backend, BackendError};
#[allow(unused_imports)]
pub(crate) use {
    barrier::{in_memory, opaque, wipe},
    declassify::{declassify, declassify_bytes},
    dispatch::{Cpu, Kernel},
    lazy::Lazy,
    scheduled::ScheduledRound,
    self_test::{Fingerprint, SelfTest, fill_distinct},
    vector::{Lane, Narrow, Simd, Vector},
    wiped::Wiped,
    words::Words,
};
