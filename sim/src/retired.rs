//! One step of the core, as both the retirement port and the golden model report it. Lockstep compares the two with `==`.

use picmode_isa::pic::Type;
use picmode_isa::{Cause, Reg};

use crate::Address;

/// An instruction that retired, was annulled or trapped, or an interrupt that was taken before one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retired {
    /// The PC; in a line, the send's.
    pub pc: Address,
    /// The instruction, or 0 for an interrupt or an instruction access fault.
    pub word: u32,
    /// The PC of the next step: `pc` itself while a line goes on, and the handler after a trap.
    pub next_pc: Address,
    /// Where in a line the instruction stood.
    pub slot: Option<Slot>,
    /// The type supplied by a send, or by a failed tagged instruction, that retired.
    pub sent: Option<Type>,
    /// The register written, if it is not `x0`, and its new value.
    pub write: Option<(Reg, u32)>,
    /// The load or store, which for `send` is the load of the type. The table search is not reported.
    pub access: Option<Access>,
    /// A step that traps has no `sent`, `write` or `access`.
    pub trap: Option<Trap>,
}

/// A place in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub ty: Type,
    pub index: u8,
    pub annulled: bool,
}

/// A load or store, as the bus would see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub store: bool,
    /// The address of the word.
    pub address: Address,
    /// One bit for each byte of the word that took part.
    pub lanes: u8,
    /// The bytes in their lanes, and zero in the others.
    pub data: u32,
}

/// A trap, with the values that it left in `mcause` and `mtval`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    pub cause: Cause,
    pub value: u32,
}
