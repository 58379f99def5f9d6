//! Tests of gradebook.
