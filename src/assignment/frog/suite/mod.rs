//! Makes the inputs of the frog assignment.
