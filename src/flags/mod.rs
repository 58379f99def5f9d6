//! Flags: things that a TA should look at, and that cost no points. Honest work must not be
//! flagged.

mod answers;
mod copy;
mod hidden_gap;
mod near_miss;
pub mod out_of_time;
mod starter;
mod substance;
pub mod zero_by_rule;

pub use copy::copies;

use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::Flag;
use crate::trial::Trial;

/// The flags that one program's source and runs show. `trials` are in the suite's order.
pub fn of_runs(suite: &Suite, source: &Source, trials: &[Trial]) -> Vec<Flag> {
    let flags = [
        near_miss::find(suite, trials),
        answers::find(suite, source, trials),
        hidden_gap::find(suite, trials),
    ];
    flags.into_iter().flatten().collect()
}
