//! Finds the line behind a crash, with the sanitizers.
