//! The shared builds of one version, and which of its edits each holds.

use std::ops::Range;

use super::edit::Edit;
use super::schema;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A small build, which is quick and holds most fixes.
    Likeliest,
    /// The likeliest edits again with the next ones, so that they can be switched on together.
    Wider,
    /// The edits that a long program has beyond those.
    Rest,
}

impl Stage {
    /// Those of a version that has so many `edits` already.
    pub fn all(edits: u32) -> &'static [Self] {
        match edits {
            0 => &[Self::Likeliest, Self::Wider, Self::Rest],
            _ => &[Self::Likeliest, Self::Wider],
        }
    }

    /// How many bytes of edits go into its build.
    pub fn bytes(self) -> usize {
        match self {
            Self::Likeliest => 30_000,
            Self::Wider => 90_000,
            Self::Rest => 130_000,
        }
    }

    /// Which of `edits` it holds, when the stages before it have `tried` so many.
    pub fn holds(self, edits: &[Edit], tried: usize) -> Range<usize> {
        let start = if self == Self::Rest { tried } else { 0 };
        let end = |bytes| start + schema::how_many(&edits[start..], bytes);
        // A few edits that are left over are not worth another build.
        match end(self.bytes() * 3 / 2) == edits.len() {
            true => start..edits.len(),
            false => start..end(self.bytes()),
        }
    }
}
