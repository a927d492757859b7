//! What the host and all code on the core agree on: registers, objects, frames and variables.

pub mod frame;
pub mod object;
pub mod parked;
pub mod registers;
pub mod slots;
mod variables;

pub use object::*;
pub use picmode_isa::Reg;
pub use picmode_isa::pic::Type;
pub use picmode_sim::Address;
pub use registers::*;
pub use variables::*;
