//! Each command's result: recomputed values beside the papers', with verdicts.

pub mod components;
mod design;
pub mod experiments;
pub mod forgery;
pub mod impossible;
pub mod panama;
pub mod report;
pub mod statistics;
pub mod trace;
pub mod trails;
