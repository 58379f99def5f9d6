//! Times `grader grade` beside the floor.

fn main() {}
