//! Doubles and integers of up to 64 bits, with the FPU or in plain RV32IM. `docs/runtime.md` gives the design.
//!
//! A primitive's routine checks its operands, loads their raw bits, and jumps to kernels that all routines share.
//! Invariant: `A0` and `A1` keep the operands until the host can no longer be needed.

pub mod boxing;
mod double;
pub mod fpu;
mod integer;
pub mod kernels;
pub mod operations;
pub mod pair;
mod product;
pub mod routine;
mod sum;
