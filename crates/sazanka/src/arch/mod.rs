//! Vector types and dispatch.
