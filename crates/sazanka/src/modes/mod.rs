//! Modes of operation, each written once over the batch trait.
