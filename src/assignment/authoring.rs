//! Making inputs: for a suite, and for a hunt.

use super::Undecided;

/// How an assignment makes its inputs. Every input here is text in the clean form. The methods that
/// have a default need to know what an input means, as only a puzzle does.
pub trait Authoring {
    /// A whole suite. The same seed always gives the same suite. Empty if there is no way to make one.
    fn generate(&self, seed: u64) -> Result<Vec<Draft>, Undecided>;

    /// A suite of the same groups that has none of the inputs in `known`. Empty if there are no others.
    fn generate_unseen(&self, seed: u64, known: &[&str]) -> Result<Vec<Draft>, Undecided>;

    /// Further inputs for a hunt, without end if there are any.
    fn larger_inputs(&self, seed: u64) -> Inputs;

    /// The most work that the method of the handout can need on `input`. `None` when that does
    /// not depend on the student's choices, so that every case is fair.
    fn effort(&self, _input: &str) -> Option<Effort> {
        None
    }

    /// The inputs that a hunt always tries, smallest first.
    fn small_inputs(&self) -> Vec<String> {
        Vec::new()
    }

    /// Inputs one step smaller than `input`.
    fn shrink(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Inputs that are made as they are needed. Only a course's own generator can fail.
pub type Inputs = Box<dyn Iterator<Item = Result<String, Undecided>> + Send>;

/// A generated case.
pub struct Draft {
    pub group: &'static str,
    pub name: String,
    pub input: String,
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
