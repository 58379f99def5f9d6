//! Tests of ci_formats.
