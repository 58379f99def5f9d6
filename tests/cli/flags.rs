//! The flags for a TA.
