//! The places in a program where hooks stand.

use super::calls::Watch;

/// One hook.
pub struct HookSite {
    pub kind: SiteKind,
    /// The line in the preprocessed text, counted from 1.
    pub line: usize,
    /// The variable, the expression or the call.
    pub code: String,
}

/// What stands at a site.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SiteKind {
    Variable,
    Pointer,
    Array,
    /// A call of `malloc`.
    Block,
    /// An argument that is read up to its `'\0'`.
    String,
    Call(Watch),
    Other,
}

impl SiteKind {
    /// Whether it is memory that starts without a value.
    pub fn starts_unset(self) -> bool {
        matches!(
            self,
            Self::Variable | Self::Pointer | Self::Array | Self::Block
        )
    }
}
