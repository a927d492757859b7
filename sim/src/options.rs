//! What a machine is given beside its configuration: instruments, and disturbances for tests.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use crate::{Address, Retired};

/// Receives each step with the cycle in which it was reported. On the model that is the instructions retired before it.
pub type Observer = Box<dyn FnMut(u64, &Retired) -> io::Result<()>>;

/// The default has no instrument and no disturbance. The model ignores the fields from `stalls` on.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    pub observer: Option<Observer>,
    /// A word of RAM through which the program ends, by the RISC-V test convention: storing an odd value `v` is
    /// [`crate::Event::Exit`] with status `v >> 1`. Any other value but 0 is a [`crate::Event::HostCall`].
    pub tohost: Option<Address>,
    /// Cycles at which the external interrupt is raised.
    pub interrupts: Vec<u64>,
    /// Addresses at which the core gets a bus error. Each range is widened to whole cache lines.
    pub bus_errors: Vec<Range<Address>>,
    /// The seed of random stalls on the bus.
    pub stalls: Option<u64>,
    /// A file for the waves of every signal.
    pub vcd: Option<PathBuf>,
    /// The words of the command that repeats this run, for the report of a divergence.
    pub replay: Vec<String>,
    /// Verilog to run in place of the configuration's own, with the same top module and ports.
    pub verilog: Option<String>,
}
