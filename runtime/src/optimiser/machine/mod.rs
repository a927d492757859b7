//! From MIR to machine code: registers, frames, the order of blocks, and the instructions themselves.

pub mod allocate;
pub mod check;
mod conventions;
pub mod emit;
mod hints;
mod holdings;
mod joins;
mod layout;
mod uses;
