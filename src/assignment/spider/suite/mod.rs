//! Makes the inputs of the spider assignment.
