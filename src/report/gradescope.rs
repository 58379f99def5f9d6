//! The `results.json` of Gradescope.
