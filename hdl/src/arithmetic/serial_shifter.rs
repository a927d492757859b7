//! Shifts by one bit a cycle.

use super::{Answer, Problem};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct SerialShifter {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub problem: Signal<In, Problem>,
    pub answer: Signal<Out, Answer>,
    remaining: DFF<Bits<5>>,
    value: DFF<Word>,
}

impl Logic for SerialShifter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remaining, value);
        if self.start.val() {
            self.value.d.next = self.problem.val().a;
            self.remaining.d.next = self.problem.val().word.get_bits::<5>(20);
            if self.problem.val().word.get_bit(5) {
                self.remaining.d.next = self.problem.val().b.get_bits::<5>(0);
            }
        } else if self.remaining.q.val().any() {
            self.remaining.d.next = self.remaining.q.val() - 1;
            if !self.problem.val().word.get_bit(14) {
                self.value.d.next = self.value.q.val() << 1;
            } else if self.problem.val().word.get_bit(30) {
                self.value.d.next = (self.value.q.val() >> 1) | (self.value.q.val() & 0x8000_0000_u64);
            } else {
                self.value.d.next = self.value.q.val() >> 1;
            }
        }
        self.answer.next.done = self.remaining.q.val() == 0;
        self.answer.next.value = self.value.q.val();
    }
}
