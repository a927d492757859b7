//! From a method's syntax to the runtime's bytecode.

mod cells;
mod emitter;
pub mod generate;
pub mod resolve;
pub mod tree;
