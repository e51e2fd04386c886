//! Authenticated encryption that makes its own nonces.
