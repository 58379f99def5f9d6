//! The pages, in a real browser.

mod browser;
mod class;
mod listing;
mod replay;
mod staff;
mod student;

use crate::support::Desk;

/// Widths of a window, in pixels.
const DESKTOP: u32 = 1100;
const PHONE: u32 = 340;

/// The most bytes that a page may have.
const PAGE_LIMIT: usize = 500_000;

/// Checks a faulty submission, and gives its page, which is also saved as `page.html`.
fn check(desk: &Desk, args: &[&str]) -> String {
    desk.grader(&[&["check", "--quick", "--html", "page.html"], args].concat())
        .exits(1);
    desk.read("page.html")
}
