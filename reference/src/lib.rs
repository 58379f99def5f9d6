//! The rules, a validator and a solver for each puzzle.
