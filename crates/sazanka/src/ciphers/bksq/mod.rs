//! BKSQ.
