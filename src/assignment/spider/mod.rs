//! The spider assignment.

mod suite;

pub struct Spider;
