//! Wishbone inside the system, as two plain structs. The rules are those of the core's port.

use crate::prelude::*;

/// It holds until it is acknowledged, and `valid` is low for a cycle between transfers.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Request {
    pub valid: Bit,
    pub write: Bit,
    /// The transfer is a whole cache line, from its first word.
    pub burst: Bit,
    pub address: Word,
    pub lanes: Bits<4>,
    pub data: Word,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Reply {
    pub ack: Bit,
    pub data: Word,
}
