//! Rijndael.
