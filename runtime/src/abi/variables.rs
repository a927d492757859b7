//! The words at the start of the static region, which the core reaches through `gp`.

use picmode_isa::Reg;
use picmode_sim::Address;

#[derive(Clone, Copy, Debug)]
pub enum Variable {
    /// A register, while the core waits for the host.
    Saved(Reg),
    /// The low or high word of one of the FPU's registers, at a trap. Those of `F0` and `F1` are scratch.
    SavedDouble(Reg, usize),
    TrapCause,
    TrapPc,
    TrapValue,
    Collections,
    /// Not zero if the host has removed a line since the core last fenced.
    StaleLines,
    /// For `mpicmask`.
    PicMask,
    /// The top of the newest frame that a non-local return can reach, or 0.
    Home,
    /// The number of the last such frame.
    HomeSerial,
    LastHash,
    /// The end of what has been taken from the start of the static region.
    StaticsEnd,
    /// Tagged: the end of the heap's loans, the start of the nursery, and the lowest old object.
    Lent,
    Young,
    Old,
    /// The first group of the slot table that has a remembered slot, or 0.
    Remembered,
    /// A register, while a slot is being remembered.
    Spare,
    FullCollections,
    /// After the last of those: `Old`, and the low word of the bytes allocated.
    OldWhenFull,
    AllocatedWhenFull,
    /// The cycles of the longest collection that was not full.
    LongestPause,
    /// Where the next timer sample goes, and the cycles between two.
    NextSample,
    SamplePeriod,
    /// One of three registers, while the timer's handler runs.
    Interrupted(usize),
    /// The low word of `mtime` at the last collection's start.
    CollectionStart,
    /// The low word of `mtime` from which polls go off.
    Alarm,
    /// In a collection: the record of the next parked stack.
    NextStack,
    /// The free bytes of the heap that only a program that has been told of low space may use.
    Withheld,
    Low(Total),
    High(Total),
}

/// A sum of 64 bits over all collections.
#[derive(Clone, Copy, Debug)]
pub enum Total {
    CollectorCycles,
    AllocatedBytes,
}

/// The variables that the host reads at every call: the registers and the trap's three.
pub const MAILBOX_WORDS: usize = 35;
pub const VARIABLES_BYTES: u32 = 400;

impl Variable {
    /// Given the start of the statics.
    pub fn address(self, statics: Address) -> Address {
        statics + 4 * self.index() as u32
    }

    pub fn index(self) -> usize {
        match self {
            Variable::Saved(register) => register.index(),
            Variable::SavedDouble(register, half) => 64 + 2 * register.index() + half,
            Variable::TrapCause => 32,
            Variable::TrapPc => 33,
            Variable::TrapValue => 34,
            Variable::Collections => 35,
            Variable::Home => 36,
            Variable::HomeSerial => 37,
            Variable::LastHash => 38,
            Variable::Lent => 39,
            Variable::Remembered => 57,
            Variable::StaticsEnd => 40,
            Variable::StaleLines => 41,
            Variable::Old => 42,
            Variable::OldWhenFull => 43,
            Variable::AllocatedWhenFull => 44,
            Variable::Withheld => 60,
            Variable::PicMask => 45,
            Variable::NextSample => 46,
            Variable::SamplePeriod => 47,
            Variable::Interrupted(register) => 48 + register,
            Variable::Alarm => 58,
            Variable::NextStack => 59,
            Variable::Young => 51,
            Variable::Spare => 61,
            Variable::FullCollections => 62,
            Variable::LongestPause => 63,
            Variable::CollectionStart => 52,
            Variable::Low(total) => 53 + 2 * total as usize,
            Variable::High(total) => 54 + 2 * total as usize,
        }
    }

    /// From `gp`.
    pub fn offset(self) -> i32 {
        4 * self.index() as i32 - 2048
    }
}

/// What the core stores to the host's device after a trap. For a request it stores `T3`.
pub const TRAPPED: u32 = 0;
/// What it stores when a collection has left no room for `T0` bytes.
pub const HEAP_FULL: u32 = 1;
/// What it stores when the buffer of samples is full.
pub const SAMPLED: u32 = 2;
