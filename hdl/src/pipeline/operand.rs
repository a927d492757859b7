//! The register file's read ports, and forwarding from the three later stages.

use super::records::Forward;
use crate::late::Select;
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
    file: LutRam,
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
    older: Select<32>,
    newer: Select<32>,
}

impl Logic for Operand {
    #[hdl_gen]
    fn update(&mut self) {
        self.older.when.next =
            self.used.val() && self.from_memory.val().writes && self.from_memory.val().rd == self.register.val();
        self.older.then.next = self.from_memory.val().value;
        self.older.otherwise.next = self.otherwise.val();
        if self.used.val() {
            self.older.otherwise.next = self.stored.val();
        }
        self.newer.when.next =
            self.used.val() && self.from_execute.val().writes && self.from_execute.val().rd == self.register.val();
        self.newer.then.next = self.from_execute.val().value;
        self.newer.otherwise.next = self.older.chosen.val();
        self.value.next = self.newer.chosen.val();
    }
}
