//! Whether the instruction in decode has to wait for an operand, which fetch needs to know within the cycle.

use super::records::Kind;
use crate::late::MappedAlone;
use crate::prelude::*;

/// A register that an instruction further on has yet to produce.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Awaited {
    pub valid: Bit,
    pub rd: Bits<5>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Interlock {
    pub valid: Signal<In, Bit>,
    pub word: Signal<In, Word>,
    pub kind: Signal<In, Kind>,
    pub in_execute: Signal<In, Awaited>,
    /// The result of the instruction in execute will not come from the memory stage either.
    pub late: Signal<In, Bit>,
    pub in_memory: Signal<In, Awaited>,
    /// It stays in decode anyway.
    pub held: Signal<In, Bit>,
    pub waits: Signal<Out, Bit>,
    pub stall: Signal<Out, Bit>,
    rs1: Signal<Local, Bits<5>>,
    rs2: Signal<Local, Bits<5>>,
    mapped_alone: MappedAlone,
}

impl Logic for Interlock {
    #[hdl_gen]
    fn update(&mut self) {
        self.rs1.next = self.word.val().get_bits::<5>(15);
        self.rs2.next = self.word.val().get_bits::<5>(20);

        self.stall.next = self.waits.val() || self.held.val();
        self.waits.next = self.valid.val()
            && ((self.in_execute.val().valid
                && ((self.in_execute.val().rd == self.rs1.val()
                    && (self.kind.val().needs_rs1 || (self.late.val() && self.kind.val().reads_rs1)))
                    || (self.in_execute.val().rd == self.rs2.val()
                        && (self.kind.val().needs_rs2 || (self.late.val() && self.kind.val().reads_rs2)))))
                || (self.in_memory.val().valid
                    && ((self.in_memory.val().rd == self.rs1.val() && self.kind.val().reads_rs1)
                        || (self.in_memory.val().rd == self.rs2.val() && self.kind.val().reads_rs2))));
    }
}
