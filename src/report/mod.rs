//! Renders the result record. Each report reads it and nothing else.

pub mod cases;
pub mod csv;
pub mod doctor;
mod findings;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod hunt;
pub mod json;
pub mod junit;
mod mistakes;
mod order;
mod reading;
pub mod review_items;
pub mod terminal;
pub mod wording;

pub use order::natural_key;
pub use reading::cause_in_brief;
