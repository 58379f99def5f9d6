//! Making inputs: for a suite, and for a hunt.

use crate::trial::{Case, Undecided};

/// A puzzle's inputs, made as they are needed.
pub type Inputs = Box<dyn Iterator<Item = String> + Send>;

/// Cases that are made as they are needed. Only a course's own generator can fail.
pub type Cases<'a> = Box<dyn Iterator<Item = Result<Box<dyn Case>, Undecided>> + 'a>;

/// A generated case. A puzzle makes it as text first.
pub struct Draft<I = Box<dyn Case>> {
    pub group: &'static str,
    pub name: String,
    pub input: I,
}

/// The worst that the handout's search can do on one input.
pub struct Effort {
    /// The most positions visited, under any move order.
    pub positions: u64,
    /// Whether counting stopped early, so that `positions` is only a lower bound.
    pub capped: bool,
    /// The CPU time that a clumsy, unoptimised program needs for them.
    pub cpu_ms: u64,
}

impl Effort {
    /// A time limit is fair if it is this many times the clumsy program's time. A higher value
    /// allows for slower machines, and rules out more cases.
    pub const MARGIN: u64 = 10;

    /// Whether every correct program passes under a limit of `limit_ms`.
    pub fn is_fair(&self, limit_ms: u64) -> bool {
        !self.capped && self.cpu_ms.saturating_mul(Self::MARGIN) <= limit_ms
    }
}
