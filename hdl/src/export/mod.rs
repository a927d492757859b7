//! From rust-hdl blocks to Verilog that means what the Rust means.
//!
//! rust-hdl's own printer leaves widths and precedence to Verilog's rules, which differ from Rust's, and puts a whole
//! block in one `always`, which makes false loops. This one takes the same syntax tree, gives every operation its Rust
//! width, splits structs into one net for each field, and gives each net its own process. As in rust-hdl's simulator,
//! the last assignment wins and every read sees the settled value. What cannot be given that meaning is an error.
//!
//! An [`Assertion`](crate::prelude::Assertion) is printed only on request, and then changes nothing else.

mod expression;
mod hierarchy;
mod netlist;
mod print;
mod scope;
mod statement;
#[cfg(test)]
mod tests;

use rust_hdl_core::prelude::Block;

/// A design that has no faithful Verilog.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    #[error(transparent)]
    Config(#[from] crate::ConfigError),
    #[error("in {block}: {problem}")]
    Design { block: String, problem: String },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Assertions {
    Dropped,
    Kept,
}

/// What is wrong inside one block.
type Problem = String;

/// The modules of `block`. The top is `{prefix}_{top}`, and the others are named after their first instance.
pub(crate) fn export(
    block: &dyn Block,
    prefix: &str,
    top: &str,
    assertions: Assertions,
) -> Result<String, ExportError> {
    print::design(&hierarchy::capture(block, top), prefix, assertions)
}
