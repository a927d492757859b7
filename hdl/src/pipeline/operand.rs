//! The register file's read ports, and forwarding from the three later stages.

use super::records::Forward;
use crate::late::SelectLate;
use crate::prelude::*;
use crate::primitives::LutRam;

/// One read port. It shows a register as it will be once the instruction in commit has retired.
#[derive(LogicBlock, Default)]
pub(super) struct RegisterPort {
    pub clock: Signal<In, Clock>,
    pub register: Signal<In, Bits<5>>,
    /// This is the write port.
    pub from_commit: Signal<In, Forward>,
    pub value: Signal<Out, Word>,
    file: LutRam<32>,
}

impl RegisterPort {
    pub fn new() -> Self {
        RegisterPort { file: LutRam::new(32), ..Default::default() }
    }
}

impl Logic for RegisterPort {
    #[hdl_gen]
    fn update(&mut self) {
        self.file.clock.next = self.clock.val();
        self.file.read_address.next = bit_cast::<6, 5>(self.register.val());
        self.file.write_enable.next = self.from_commit.val().writes && !self.from_commit.val().pending;
        self.file.write_address.next = bit_cast::<6, 5>(self.from_commit.val().rd);
        self.file.write_data.next = self.from_commit.val().value;

        if self.register.val() == 0 {
            self.value.next = 0.into();
        } else if self.from_commit.val().writes && self.from_commit.val().rd == self.register.val() {
            self.value.next = self.from_commit.val().value;
        } else {
            self.value.next = self.file.read_data.val();
        }
    }
}

/// An operand: the newest value of a register, or something else.
#[derive(LogicBlock, Default)]
pub(super) struct Operand {
    pub register: Signal<In, Bits<5>>,
    /// What the register's port shows.
    pub stored: Signal<In, Word>,
    /// When low, `value` is `otherwise`.
    pub used: Signal<In, Bit>,
    pub otherwise: Signal<In, Word>,
    pub from_execute: Signal<In, Forward>,
    pub from_memory: Signal<In, Forward>,
    pub value: Signal<Out, Word>,
    newest: SelectLate,
    in_execute: Signal<Local, Bit>,
    in_memory: Signal<Local, Bit>,
}

impl Logic for Operand {
    #[hdl_gen]
    fn update(&mut self) {
        self.in_execute.next =
            self.used.val() && self.from_execute.val().writes && self.from_execute.val().rd == self.register.val();
        self.in_memory.next =
            self.used.val() && self.from_memory.val().writes && self.from_memory.val().rd == self.register.val();
        self.newest.first.next = self.from_execute.val().value;
        self.newest.second.next = self.from_memory.val().value;
        self.newest.late.next = self.in_execute.val() || self.in_memory.val();
        if self.in_execute.val() {
            self.newest.early.next = 0xffff_ffff_u64.into();
        } else if self.in_memory.val() {
            self.newest.early.next = 0.into();
        } else if self.used.val() {
            self.newest.early.next = self.stored.val();
        } else {
            self.newest.early.next = self.otherwise.val();
        }
        self.value.next = self.newest.chosen.val();
    }
}
