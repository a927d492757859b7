//! What a machine is given beside its configuration: instruments, and disturbances for tests.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use picmode_isa::csr;

use crate::{Address, CodeNames, Retired, Watcher};

/// Receives each step with the cycle in which it was reported. On the model that is the instructions retired before it.
pub type Observer = Box<dyn FnMut(u64, &Retired) -> io::Result<()>>;

/// Receives each step of the Verilog with what went on around it.
pub type Probe = Box<dyn FnMut(&Retired, &Activity)>;

/// What the core's other ports showed between the step before and this one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Activity {
    /// The cycle in which the step was reported.
    pub cycle: u64,
    /// The last cycle in which an interrupt line rose.
    pub interrupt_raised: Option<u64>,
    /// Whether the data cache wrote a line back.
    pub wrote_back: bool,
    /// Whether the bus stalled at random.
    pub stalled: bool,
    pub(crate) events: u32,
}

impl Activity {
    /// Whether the `events` port showed `event`.
    #[inline]
    pub fn saw(&self, event: csr::Event) -> bool {
        self.events >> event as u32 & 1 != 0
    }
}

/// The default has no instrument and no disturbance. The model ignores the fields from `stalls` on.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    pub observer: Option<Observer>,
    /// Keep a clone to see the names that the host gives to code.
    pub names: CodeNames,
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
    /// The cycles that `vcd` and `watcher` get, if not all.
    pub vcd_window: Option<Range<u64>>,
    /// A file for Verilator's line counts, written when the machine is dropped. `vcd` overrides it.
    pub code_coverage: Option<PathBuf>,
    /// Makes `code_coverage` tell which bits have toggled, in place of the lines.
    pub toggles: bool,
    pub probe: Option<Probe>,
    pub watcher: Option<Watcher>,
    /// Whether a needless miss in a cache, the type predictor or the return stack is a divergence too, and the
    /// core has its assertions.
    pub check_speed: bool,
    /// The words of the command that repeats this run, for the report of a divergence.
    pub replay: Vec<String>,
    /// Verilog to run in place of the configuration's own, with the same top module and ports.
    pub verilog: Option<String>,
    /// The value of `debug_address` during reset. The core ignores it; `verilog` may choose a variant of itself by it.
    pub strap: u32,
}

impl Options {
    /// Adds an observer after any that it has.
    pub fn observe(&mut self, mut observer: impl FnMut(u64, &Retired) -> io::Result<()> + 'static) {
        self.observer = Some(match self.observer.take() {
            Some(mut first) => Box::new(move |cycle, step| first(cycle, step).and_then(|()| observer(cycle, step))),
            None => Box::new(observer),
        });
    }
}
