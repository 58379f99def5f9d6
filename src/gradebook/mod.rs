//! Fills in the gradebook that an LMS exported.
