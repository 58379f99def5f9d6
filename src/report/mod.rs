//! Renders the result record. Each report reads it and nothing else.

pub mod github;
pub mod gradescope;
pub mod html;
pub mod junit;
