//! The computations. Nothing here knows a paper's figures or how results are shown.

pub mod avalanche;
pub mod branch;
pub mod ciphers;
pub mod field;
pub mod forgery;
pub mod impossible;
pub mod integral;
pub mod linear_sum;
pub mod matrix;
pub mod panama;
pub mod saturation;
pub mod sbox;
pub mod statistics;
pub mod toys;
pub mod trails;
