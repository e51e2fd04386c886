//! The ciphers: key schedules and kernels for every back end.

#[cfg(feature = "bksq")]
pub(crate) mod bksq;
pub(crate) mod engine;
pub(crate) mod ghash;
mod layered;
#[cfg(feature = "multi-s01")]
pub(crate) mod multi_s01;
#[cfg(feature = "panama")]
pub(crate) mod panama;
#[cfg(feature = "rijndael")]
pub(crate) mod rijndael;
#[cfg(feature = "square")]
pub(crate) mod square;
