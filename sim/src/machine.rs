//! The one view of a machine that the runtime has, whether it is the model, the Verilog or both in lockstep.
//!
//! Invariant: the host touches memory only while the core is halted in normal mode, and coherently with the instruction
//! and data caches. Code that the host writes needs no `fence.i`; a line that it changes or removes does.

use std::ops::Range;

use picmode_isa::csr;

use crate::{Address, Config, Hart, Snapshot, Trap};

/// A core, its RAM and its devices. A new machine is halted at its reset address, and its registers are zero.
/// A simulator's RAM is zero too, and a board's is not.
pub trait Machine {
    fn config(&self) -> &Config;

    /// Reads RAM.
    fn read(&mut self, address: Address, bytes: &mut [u8]) -> Result<(), MachineError>;

    /// Reads ranges of RAM, each an address and a length, one after the other. On a board that takes fewer round trips.
    fn gather(&mut self, ranges: &[(Address, usize)]) -> Result<Vec<u8>, MachineError> {
        let mut bytes = Vec::new();
        for &(address, length) in ranges {
            let start = bytes.len();
            bytes.resize(start + length, 0);
            self.read(address, &mut bytes[start..])?;
        }
        Ok(bytes)
    }

    /// Writes RAM.
    fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), MachineError>;

    /// Makes the next [`Machine::run`] continue at `pc`, a multiple of four.
    fn jump(&mut self, pc: Address) -> Result<(), MachineError>;

    /// Runs until an event, or for about `budget` cycles. The model takes one cycle an instruction.
    fn run(&mut self, budget: u64) -> Result<Event, MachineError>;

    /// Runs one instruction, a send with all its line, or else takes one trap. An event that waits comes in place of that.
    fn step(&mut self) -> Result<Event, MachineError>;

    /// Halts the core, and gives the address of its next instruction.
    fn pc(&mut self) -> Result<Address, MachineError>;

    fn hart(&mut self) -> Result<Hart, MachineError>;

    fn set_hart(&mut self, hart: &Hart) -> Result<(), MachineError>;

    /// Raises the external interrupt. Software lowers it through [`crate::devices::EXTERNAL_INTERRUPT`].
    fn interrupt(&mut self);

    /// Lets `cycles` of simulated time pass without the core. They advance `mtime`, and are not the core's cycles.
    fn wait(&mut self, cycles: u64);

    /// Counts `cycles` of work on the host as waited. Our machines leave `mtime` alone, so that the timer measures the
    /// program, and a board does not sit through a delay that its link has already caused.
    fn charge(&mut self, cycles: u64) {
        self.wait(cycles);
    }

    fn counters(&self) -> Counters;

    /// Names a range of code in traces and in the report of a divergence, in place of any name that overlaps it.
    fn name_code(&mut self, _code: Range<Address>, _name: &str) {}

    /// The bytes stored to [`crate::devices::CONSOLE`] since the last call.
    fn take_console(&mut self) -> Vec<u8>;

    /// The state that a program can see.
    fn save(&mut self) -> Result<Snapshot, MachineError>;

    /// Takes over a state that any engine saved, as if through a `fence.i`. [`Machine::counters`] do not change.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), MachineError>;
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The program stored this word to [`crate::devices::HOST`].
    HostCall(u32),
    /// The program ended with this status. [`Machine::run`] repeats that until a jump or a restore.
    Exit(u32),
    /// The budget is used up.
    Budget,
}

/// Totals since the machine was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Instructions retired, as `minstret` counts them.
    pub instructions: u64,
    /// Sends retired, failed tagged instructions included.
    pub sends: u64,
    /// Sends that trapped because the table had no line.
    pub pic_misses: u64,
    /// Cycles passed in [`Machine::wait`].
    pub waited: u64,
    /// Steps that lockstep has compared.
    pub checked: u64,
    /// What only hardware can count; `None` on the model.
    pub hardware: Option<HardwareCounters>,
}

impl Counters {
    /// The time that the core has run: cycles on hardware, instructions on the model.
    pub fn core_time(&self) -> u64 {
        self.hardware.map_or(self.instructions, |hardware| hardware.cycles)
    }
}

/// Totals from the core's `events` port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HardwareCounters {
    /// Cycles in which the core was not halted.
    pub cycles: u64,
    pub(crate) events: [u64; csr::Event::ALL.len()],
}

impl HardwareCounters {
    /// `events` are in the order of [`csr::Event::ALL`].
    pub fn new(cycles: u64, events: [u64; csr::Event::ALL.len()]) -> HardwareCounters {
        HardwareCounters { cycles, events }
    }

    /// How often `event` happened.
    pub fn count(&self, event: csr::Event) -> u64 {
        self.events[event as usize]
    }

    /// Counts one cycle's value of the `events` port.
    #[inline]
    pub(crate) fn add(&mut self, mut events: u32) {
        while events != 0 {
            self.events[events.trailing_zeros() as usize] += 1;
            events &= events - 1;
        }
    }
}

/// Why a machine cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MachineError {
    #[error("{length} bytes at {address} do not lie in the machine's RAM")]
    OutsideRam { address: Address, length: usize },
    #[error("cannot jump to {0}, which is not a multiple of four")]
    MisalignedJump(Address),
    #[error("the snapshot comes from a machine that differs in its memory's place or size, or in having Xpic")]
    ForeignSnapshot,
    /// The first instruction of the trap handler trapped, which it would do for ever.
    #[error("{} at {pc} (mtval {:#x}), and no working trap handler at {handler}", trap.cause, trap.value)]
    UnhandledTrap { pc: Address, trap: Trap, handler: Address },
    /// The program did something whose result differs between correct cores.
    #[error("software error at {pc}: {problem}")]
    Software { pc: Address, problem: String },
    /// The Verilog and the model disagree, or the Verilog broke a rule of its ports. This is the whole report.
    #[error("{0}")]
    Divergence(String),
    /// A board cannot be reached, or cannot do what was asked.
    #[error("{0}")]
    Link(String),
    /// All that a board can tell of an unhandled trap.
    #[error("the core retired nothing for {0} cycles: the program has trapped, and has no working trap handler")]
    Stalled(u64),
    #[error("the debugger has ended the program")]
    Killed,
    /// An outside tool is missing or failed.
    #[error("{0}")]
    Tool(String),
    #[error(transparent)]
    Config(#[from] crate::ConfigError),
    /// The observer failed, or a file of waves or coverage did. The error names the file.
    #[error("cannot write {0}")]
    Trace(std::io::Error),
}
