//! The layouts and activations other than the default. `docs/runtime.md` describes them.
//!
//! Each works through the copier's hooks and the linker's handlers, and nothing below knows of it.

mod block;
mod cloned;
mod eager;
mod merge;
mod profile;
pub mod select;
