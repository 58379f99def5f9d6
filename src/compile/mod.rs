//! Builds a submission with the configured compiler.
