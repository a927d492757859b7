//! The method copier: turns bytecode into machine code, one basic block at a time, one template for each op.
//!
//! A block is copied from the state in which it is reached, so only reachable code is copied, and a path that
//! makes no call builds no frame.

mod blocks;
pub mod copy;
pub mod guess;
mod hooks;
mod join;
pub mod lines;
mod moves;
mod sends;
mod state;
mod tags;
mod templates;

pub use blocks::{FrameUse, Points};
pub use copy::{Job, Start};
pub use hooks::{Arrangement, Prologue, Usual};
pub use sends::after_failure;
pub use state::{Location, State};
pub use tags::{Copied, FailedGuard, OsrPoint};
