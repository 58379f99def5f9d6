//! What the wrong outputs of a program have in common.

use super::Comparison;
use crate::assignment::Observation;
use crate::outcome::Hint;

pub fn hints(_: &Comparison, _: &[Observation<'_>]) -> Vec<Hint> {
    Vec::new()
}
