//! From bytecode to HIR, inlining as it goes, since what can be inlined depends on what is known by then.
//!
//! The parser runs bytecode on values. Each way to an op is a path, and ops are taken in the order of their indices,
//! so all paths to an op are known when its turn comes. A back edge to a header that has not been passed, as when code
//! starts in the middle of a loop, is a way in like any other.

mod inlining;
pub mod parser;
mod sends;
mod stack;
