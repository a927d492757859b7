//! RV32IMFD, Zicsr, Zifencei, Xpic and Xcheck as one table, and the tools derived from it.
//!
//! `docs/isa.md` is the specification. This crate knows what instructions look like, never what they do.

mod assembler;
mod cause;
pub mod csr;
mod disassemble;
mod format;
mod instruction;
pub mod pic;
mod reg;
mod table;

pub use assembler::{AssembleError, Program, assemble};
pub use cause::Cause;
pub use disassemble::disassemble;
pub use format::{Format, ROUNDING_MODES};
pub use instruction::{EncodeError, Instruction};
pub use reg::Reg;
pub use table::{Class, Extension, Op};
