//! The authenticated file format.

#[doc(hidden)]
pub mod pipeline;
