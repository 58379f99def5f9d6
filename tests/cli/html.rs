//! The pages, in a real browser.

mod browser;
mod class;
mod student;
