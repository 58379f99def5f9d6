//! Making inputs: for a suite, and for a hunt.

/// How an assignment makes its inputs. Every input here is text in the clean form.
pub trait Authoring {
    /// A whole suite. The same seed always gives the same suite.
    fn generate(&self, seed: u64) -> Vec<Draft>;

    /// A suite of the same groups that has none of the inputs in `known`. Empty if the puzzle has
    /// no others.
    fn generate_unseen(&self, seed: u64, known: &[&str]) -> Vec<Draft>;

    /// The most work that the method of the handout can need on `input`. `None` when that does
    /// not depend on the student's choices, so that every case is fair.
    fn effort(&self, input: &str) -> Option<Effort>;

    /// The inputs that a hunt always tries, smallest first.
    fn small_inputs(&self) -> Vec<String>;

    /// Larger inputs for a hunt, without end if the puzzle has any.
    fn larger_inputs(&self, seed: u64) -> Box<dyn Iterator<Item = String> + Send>;

    /// Inputs one step smaller than `input`.
    fn shrink(&self, input: &str) -> Vec<String>;
}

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
