//! The devices of every machine. They lie in the last 2 KiB of the address space, so that `imm(zero)` reaches them.
//!
//! An address that is neither RAM nor one of these words is a bus error. A register that can only be written reads 0.

use crate::Address;

/// A store halts the core before its next instruction in normal mode, and gives the host [`crate::Event::HostCall`].
pub const HOST: Address = Address(0xffff_f800);
/// A store ends the program with this exit status.
pub const EXIT: Address = Address(0xffff_f804);
/// A store prints its low byte.
pub const CONSOLE: Address = Address(0xffff_f808);
/// Bit 0 is the external interrupt's level. The host can set it too.
pub const EXTERNAL_INTERRUPT: Address = Address(0xffff_f80c);
/// Simulated time in cycles: two words, low first, which ignore stores.
pub const MTIME: Address = Address(0xffff_f810);
/// The timer interrupt is pending while `mtime` is at least this: two words, low first, all ones at the start.
pub const MTIMECMP: Address = Address(0xffff_f818);
