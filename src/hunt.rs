//! Searches beyond the cases for the smallest input that a program gets wrong.
