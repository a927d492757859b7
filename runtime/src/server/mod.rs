//! Runs the machine, and turns each of its calls into one of the linker, the optimiser's manager or the front end.
//!
//! Invariant: the host runs only while the core is halted in a host call, and reads no register but from memory.

pub mod calls;
mod debuggee;
mod halt;
mod profiling;
pub mod run;
pub mod start;
mod traps;
