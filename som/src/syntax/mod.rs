//! From source text to syntax trees.

pub mod ast;
pub mod lexer;
mod literals;
pub mod parser;
pub mod source;
mod tokens;
