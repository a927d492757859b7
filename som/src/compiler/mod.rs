//! From a method's syntax to the runtime's bytecode.

mod cells;
pub mod emitter;
pub mod generate;
pub mod resolve;
pub mod tree;
