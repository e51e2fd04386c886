//! The authenticated file format.
