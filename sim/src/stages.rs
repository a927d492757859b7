//! One cycle of the Verilog's pipeline.

use std::io;

use picmode_isa::csr;

use crate::{Address, Retired};

/// Receives each cycle in which the core runs.
pub type Watcher = Box<dyn FnMut(&Cycle) -> io::Result<()>>;

/// An instruction in a stage. It may yet be discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    /// In a line, the send's.
    pub pc: Address,
    pub word: u32,
    pub in_line: bool,
}

/// A transfer that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Bus {
    pub address: Address,
    pub writes: bool,
}

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cycle {
    /// As in a trace.
    pub number: u64,
    /// The next instruction of normal mode.
    pub fetch_pc: Address,
    /// Decode, execute, memory and commit.
    pub stages: [Option<Occupant>; 4],
    /// The instruction in decode was not in the cache, so its word means nothing.
    pub fetch_missed: bool,
    /// It stays there for the next cycle.
    pub stalls: bool,
    /// The instruction in commit is in its first cycle there.
    pub enters_commit: bool,
    /// The sequencer has that instruction, and all behind it are discarded.
    pub busy: bool,
    /// Fetch has guessed a PC wrong, and all that it fetched since is discarded.
    pub corrects: bool,
    pub step: Option<Retired>,
    pub bus: Option<Bus>,
    pub(crate) events: u32,
}

impl Cycle {
    pub fn saw(&self, event: csr::Event) -> bool {
        self.events >> event as u32 & 1 != 0
    }
}
