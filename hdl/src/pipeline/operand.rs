//! One read port of the register file, with forwarding from the three later stages.

use super::records::Forward;
use crate::prelude::*;
use crate::primitives::LutRam;

#[derive(LogicBlock, Default)]
pub(crate) struct Operand {
    pub clock: Signal<In, Clock>,
    pub register: Signal<In, Bits<5>>,
    /// When low, `value` is `otherwise`.
    pub used: Signal<In, Bit>,
    pub otherwise: Signal<In, Word>,
    pub from_execute: Signal<In, Forward>,
    pub from_memory: Signal<In, Forward>,
    /// This is also the register file's write port.
    pub from_commit: Signal<In, Forward>,
    pub value: Signal<Out, Word>,
    /// An earlier instruction has yet to produce the register.
    pub pending: Signal<Out, Bit>,
    file: LutRam,
    settled: Signal<Local, Word>,
    in_execute: Signal<Local, Bit>,
    in_memory: Signal<Local, Bit>,
}

impl Operand {
    pub fn new() -> Self {
        Operand { file: LutRam::new(32), ..Default::default() }
    }
}

impl Logic for Operand {
    #[hdl_gen]
    fn update(&mut self) {
        self.file.clock.next = self.clock.val();
        self.file.read_address.next = bit_cast::<6, 5>(self.register.val());
        self.file.write_enable.next = self.from_commit.val().writes && !self.from_commit.val().pending;
        self.file.write_address.next = bit_cast::<6, 5>(self.from_commit.val().rd);
        self.file.write_data.next = self.from_commit.val().value;

        if !self.used.val() {
            self.settled.next = self.otherwise.val();
        } else if self.register.val() == 0 {
            self.settled.next = 0.into();
        } else if self.from_commit.val().writes && self.from_commit.val().rd == self.register.val() {
            self.settled.next = self.from_commit.val().value;
        } else {
            self.settled.next = self.file.read_data.val();
        }

        self.in_execute.next =
            self.used.val() && self.from_execute.val().writes && self.from_execute.val().rd == self.register.val();
        self.in_memory.next =
            self.used.val() && self.from_memory.val().writes && self.from_memory.val().rd == self.register.val();
        if self.in_execute.val() {
            self.value.next = self.from_execute.val().value;
            self.pending.next = self.from_execute.val().pending;
        } else if self.in_memory.val() {
            self.value.next = self.from_memory.val().value;
            self.pending.next = self.from_memory.val().pending;
        } else {
            self.value.next = self.settled.val();
            self.pending.next = false;
        }
    }
}
