//! The SOM language, from source text to bytecode.

pub(crate) mod ast;
mod source;

pub(crate) use source::Source;
pub use source::SourceError;
