//! The RustCrypto traits.
