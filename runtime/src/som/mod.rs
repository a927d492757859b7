//! The SOM language, from source text to bytecode.

pub(crate) mod ast;
mod lexer;
mod parser;
mod source;

pub(crate) use parser::parse;
pub(crate) use source::Source;
pub use source::SourceError;
