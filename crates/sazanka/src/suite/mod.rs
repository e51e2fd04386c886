//! The one table from names to algorithms.
