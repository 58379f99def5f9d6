//! An output against the nearest legal answer, line by line.
