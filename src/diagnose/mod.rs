//! What explains a result.

pub mod crash;
