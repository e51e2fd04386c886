//! Recomputes the security tables of the papers behind Sazanka.

fn main() {}
