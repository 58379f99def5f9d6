//! A C program: its files, and how they are lexed, preprocessed, parsed and compiled.

pub mod compile;
pub mod course_code;
pub mod lex;
pub mod outline;
pub mod parse;
pub mod preprocessed;
pub mod source;
pub mod splice;
