//! What the assignments share in reading an output.
