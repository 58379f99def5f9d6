//! What the assignments share in drawing a sequence of moves.
