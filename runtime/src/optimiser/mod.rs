//! The optimiser: from a function's bytecode and feedback to code that guesses, and can give up. See `docs/jit.md`.

mod build;
mod machine;
mod passes;
pub mod pipeline;
mod plan;
mod unit;

pub use pipeline::Compiled;
pub use plan::{OsrStart, Plan, can_optimise};
pub use unit::{Exit, Return, Status, Unit, header, safepoint};
