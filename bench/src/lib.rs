//! Measures SOM programs, Squeak images and executables across options of the runtime and configurations of the core.
//! `docs/measuring.md` gives the method.
//!
//! Invariant: a cycle is counted by the Verilog or not at all, and only a run whose every result was right has figures.

mod axes;
mod images;
mod meter;
mod plan;
mod ratio;
mod reference;
mod results;
mod sample;
mod schedule;
mod sends;
mod store;
mod suite;
mod twins;
mod variant;

use std::io;
use std::path::PathBuf;

pub use axes::{AXES, Axis};
pub use images::{START_UP, widen_ram};
pub use plan::{Method, Plan};
pub use ratio::Ratio;
pub use results::{Measurement, Results, Summary};
pub use sample::{Figure, Phases, Sample};
pub use sends::{MOST_TYPES, SendCost};
pub use store::Store;
pub use suite::{Benchmark, Subject, Suite};
pub use twins::{TWIN_FLAGS, TWINS, twin_compiler, twin_cycles};
pub use variant::Variant;

/// Why nothing can be measured.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("cannot write {}: {source}", path.display())]
    Unwritable { path: PathBuf, source: io::Error },
    #[error("cannot unpack the built-in programs into a temporary folder: {0}")]
    Unpack(io::Error),
    #[error("there is no benchmark in {}: no class there or in its folders is a subclass of Benchmark", .0.display())]
    Empty(PathBuf),
    #[error("there is no benchmark {name}; the suite has {}", known.join(", "))]
    Unknown { name: String, known: Vec<String> },
    #[error("{0}")]
    Setting(String),
    #[error("{variant} has no {extension}, which {what} needs")]
    Lacks { variant: String, extension: &'static str, what: &'static str },
    #[error(transparent)]
    Image(#[from] picmode_runtime::Error),
    #[error(transparent)]
    Config(#[from] picmode_sim::ConfigError),
    #[error("{0}")]
    Tool(String),
    #[error("{0}")]
    Twin(String),
    #[error(transparent)]
    Machine(#[from] picmode_sim::MachineError),
}

/// Why one benchmark has no figures under one variant.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    #[error(transparent)]
    Runtime(#[from] picmode_runtime::Error),
    #[error(transparent)]
    Bare(#[from] picmode_bare::Error),
    /// A result was wrong, or the program ended itself. `output` is the end of what it printed.
    #[error("it ended with status {status} after {iterations} good iterations: {output}")]
    Ended { status: i32, iterations: usize, output: String },
}
