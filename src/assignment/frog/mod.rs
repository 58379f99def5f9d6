//! The frog assignment.

mod suite;

pub struct Frog;
