//! Runs the compilers that the program cannot do without, installs their code, and connects it.
//!
//! Invariant: after the start, code that the program needs is made only at a trap, and the core goes on by running
//! again the site, call or guard that trapped, or from the start of a block. So work that finds no room can be dropped,
//! and done afresh once there is some.

mod entries;
mod install;
pub mod lines;
pub mod reclaim;
pub mod routines;

pub use install::{Copying, Handler, LayOut, Linker};
pub use reclaim::Keep;
