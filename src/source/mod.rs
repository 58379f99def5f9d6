//! The rules that the handouts set for the source.
