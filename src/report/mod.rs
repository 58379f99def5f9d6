//! Renders the result record. Each report reads it and nothing else.

pub mod cases;
pub mod csv;
pub mod doctor;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod json;
pub mod junit;
mod order;
pub mod terminal;

pub use order::natural_key;
