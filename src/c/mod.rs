//! A C program: its one lexer and one parser, and compiling it.

pub mod compile;
pub mod lex;
pub mod outline;
pub mod parse;
pub mod preprocessed;
pub mod source;
pub mod splice;
