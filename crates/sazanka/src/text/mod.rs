//! Hex, base64 and files that people type.
