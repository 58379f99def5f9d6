//! The verified fix.
