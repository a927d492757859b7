//! Where a run's cycles went. `docs/measuring.md` says how to read it.
//!
//! Every step of the core is counted and nothing is sampled, so the program runs exactly as it does unprofiled.
//! Invariant: the cycles of all words add up to the core's, up to its last step.

mod conflicts;
pub(crate) mod frames;
mod profiler;
mod recorder;
mod report;
mod stacks;
mod stalls;

pub use conflicts::Conflict;
pub use frames::Activations;
pub use profiler::Profiler;
pub use report::{Bytecode, Code, Line, Method, Profile, Site, Word};
pub use stacks::Call;
pub use stalls::{Cycles, Use};
