//! Decides what to optimise, and moves calls and activations to optimised code and back. `docs/jit.md` gives the design.
//!
//! Invariants: optimised code leaves for the copier's only by a trap. Code becomes invalid only while each of its
//! activations waits in a call, or is about to make one. An interrupt can stop the core anywhere, so at one the host only
//! adds code, and changes single words that are safe to run before or after the change.

mod controller;
mod deoptimise;
pub mod frames;
mod journal;
mod manager;
mod sampler;
mod units;

pub use journal::Journal;
pub use manager::Adaptive;
pub use sampler::Sampler;
