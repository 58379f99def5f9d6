//! What a TA should look at, though it costs nothing. A flag must not fall on honest work.

use crate::course::Suite;
use crate::intake::Source;
use crate::outcome::Flag;
use crate::trial::Trial;

/// The flags that one program's source and runs show. `trials` are in the suite's order.
pub fn of_runs(_suite: &Suite, _source: &Source, _trials: &[Trial]) -> Vec<Flag> {
    Vec::new()
}

/// For each of `class`, the ids and sources of one assignment, its `copy` flag if it has one.
pub fn copies(class: &[(&str, &Source)]) -> Vec<Option<Flag>> {
    vec![None; class.len()]
}
