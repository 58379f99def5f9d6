//! All that is particular to Moodle, Canvas and Blackboard.

pub mod gradebook;
pub mod times;
