//! The numbers of the host link, which the hardware and the host both take from here. `docs/link.md` explains them.

/// It rises with any change that an older host would misunderstand.
pub const VERSION: u8 = 1;
/// The first bytes of the identity. [`VERSION`] follows, and then TOML text up to a zero byte.
pub const MAGIC: &[u8; 7] = b"picmode";

/// Ends a frame.
pub const FLAG: u8 = 0x7e;
/// Stands before a reserved byte of a frame, which has [`ESCAPE_BIT`] flipped.
pub const ESCAPE: u8 = 0x7d;
pub const ESCAPE_BIT: u8 = 0x20;
/// The board is still at work. It is no part of a frame.
pub const ALIVE: u8 = 0x7c;
/// The most cycles between two of those while time passes.
pub const ALIVE_CYCLES: u32 = 1 << 16;

/// Whether a byte of a frame must be escaped.
pub fn is_reserved(byte: u8) -> bool {
    byte & !3 == ALIVE
}

/// The first byte of a command. Every command but `End` goes on with a count less one, and a little-endian operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    End,
    /// Answers bytes of RAM.
    Read,
    /// Answers bytes of the [`window`].
    Peek,
    /// Stores the bytes that follow.
    Write,
    /// Clears words.
    Zero,
    /// Lets the core run until an event, for at most minus the operand cycles.
    Run,
    /// Lets `mtime` advance by minus the operand, with the core halted.
    Sleep,
    Jump,
    Interrupt,
    Reset,
}

/// For how many cycles to lower `halt`, try after try, until the core has taken exactly one step. In four, one instruction
/// passes decode, unless it misses the cache. An interrupt needs more, and so does an instruction that waits for the FPU.
pub fn step_pulses() -> impl Iterator<Item = u32> {
    (4..200).flat_map(|cycles| [cycles; 2])
}

/// The most bytes or words of one command.
pub const MAX_COUNT: usize = 256;

/// The addresses of [`Command::Peek`].
pub mod window {
    /// Nine words that wrap: the core's eight events, and instructions. Only a core with `counters` has them.
    pub const COUNTERS: u32 = 0;
    /// The low word of `mtime`.
    pub const TIME: u32 = 36;
    /// One byte: the number of entries in the log, and [`RETIRED`].
    pub const STATUS: u32 = 40;
    /// An instruction has retired since the last run began.
    pub const RETIRED: u8 = 0x80;
    /// The PC at which the core last halted. A jump does not change it.
    pub const PC: u32 = 64;
    pub const IDENTITY: u32 = 0x400;
    pub const IDENTITY_BYTES: usize = 0x400;
    /// The last run's stores to `HOST`, `EXIT` and `CONSOLE`, oldest first. An entry has the word, then a byte with the
    /// lanes in its low half and the device's index in its high half.
    pub const LOG: u32 = 0x800;
    pub const LOG_ENTRY_BYTES: usize = 8;

    /// The bits that [`PC`] has. A board with no room for counters has none for those that all of RAM shares.
    pub fn pc_bits(config: &crate::Config) -> u32 {
        if config.counters { !3 } else { config.ram_bytes - 4 }
    }
}
