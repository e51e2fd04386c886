//! Fast constant-time Camellia, CLEFIA, Rijndael, Square, BKSQ, PANAMA and MULTI-S01.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[allow(unsafe_code)]
mod arch;
mod ciphers;
#[cfg(feature = "compat")]
pub mod compat;
mod error;
#[cfg(feature = "file")]
pub mod file;
pub mod hazmat;
mod modes;
#[cfg(feature = "rustcrypto")]
mod rustcrypto;
mod sealed;
#[cfg(feature = "alloc")]
pub mod suite;
pub mod text;
pub mod weak;

pub use arch::{Backend, BackendError};
pub use error::*;
#[cfg(feature = "rustcrypto")]
pub use rustcrypto::*;
pub use sealed::*;
