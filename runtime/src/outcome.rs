//! What a run leaves behind.

use std::time::Duration;

use crate::choices::Level;
use crate::error::{Activation, Error};

/// The host's work during a run. The machine counts the core's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Including those for PIC misses.
    pub host_calls: u64,
    /// Sends that found no line, and had the host make one.
    pub pic_misses: u64,
    /// Methods and blocks copied into the code cache.
    pub methods_compiled: u64,
    /// Of those, by whether none, some or all of the paths that were copied build a frame.
    pub methods_never_framed: u64,
    pub methods_sometimes_framed: u64,
    pub methods_always_framed: u64,
    /// Basic blocks that were copied when an edge reached them, and groups of blocks that were copied again.
    pub blocks_copied: u64,
    pub regions_copied: u64,
    pub code_bytes: u64,
    /// The frame templates of `Framing::Cloned`.
    pub template_bytes: u64,
    /// The link's time for all host calls, and under `Jit::Eager` the optimiser's, at the machine's clock.
    pub host_delay_cycles: u64,
    /// The part of that for the calls in which code was copied, or optimised code installed.
    pub install_cycles: u64,
    pub collections: u64,
    /// Those of them that took in the old objects, and the longest of the others.
    pub full_collections: u64,
    pub longest_pause_cycles: u64,
    /// Times that the code cache was full, and was emptied of what was cold.
    pub code_reclaims: u64,
    /// Sites whose lines found no place in the PIC table, and became inline caches.
    pub overflowed_sites: u64,
    /// Sites that lost their lines because a global or a class changed.
    pub invalidations: u64,
    /// The PIC table's size at the end; 0 if it was not used.
    pub pic_table_entries: u64,
    /// Times that the optimiser's code for a method or block was installed, and its size.
    pub optimized_methods: u64,
    pub optimized_bytes: u64,
    /// The host's modelled time in the optimiser, at the machine's clock. Only under `Jit::Eager` does the core wait.
    pub optimizer_cycles: u64,
    /// Frames of optimised code that were turned back into the copier's.
    pub deoptimizations: u64,
    /// Places in the middle of the copier's code that were made to lead to optimised code.
    pub replacements: u64,
}

/// Optimised code that was installed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compilation {
    pub method: String,
    pub level: Level,
    /// The method's own.
    pub bytecodes: usize,
    /// The number of calls that were inlined.
    pub inlined: usize,
    pub code_bytes: usize,
    /// Real time, and so the one figure that differs between runs.
    pub host_time: Duration,
}

/// A send in the program, and the classes of the receivers that it has met.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SendSite {
    pub place: Activation,
    /// The send's index in the bytecode of its method or block.
    pub index: usize,
    pub selector: String,
    /// In the order in which they came. A block is named by where it is written.
    pub receivers: Vec<String>,
}

/// How a run ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The program's exit status.
    pub result: Result<i32, Error>,
    pub statistics: Statistics,
    /// Every send that has run, in the order of their first runs.
    pub sites: Vec<SendSite>,
    pub compilations: Vec<Compilation>,
}
