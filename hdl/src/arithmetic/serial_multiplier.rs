//! Shift-and-add multiplication, one bit a cycle. The top bit of a signed multiplier has negative weight, so it subtracts.

use super::{Answer, Problem};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct SerialMultiplier {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub problem: Signal<In, Problem>,
    pub answer: Signal<Out, Answer>,
    steps: DFF<Bits<6>>,
    /// Signed, with room for the sum not to overflow.
    high: DFF<Bits<34>>,
    /// The multiplier leaves at the bottom as the product's low word enters at the top.
    low: DFF<Word>,
    /// 0 for mul, 1 for mulh, 2 for mulhsu and 3 for mulhu.
    kind: Signal<Local, Bits<2>>,
    multiplicand: Signal<Local, Bits<34>>,
    subtract: Signal<Local, Bit>,
    addend: Signal<Local, Bits<34>>,
    sum: Signal<Local, Bits<34>>,
}

impl Logic for SerialMultiplier {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, steps, high, low);
        self.kind.next = self.problem.val().word.get_bits::<2>(12);
        self.multiplicand.next = bit_cast::<34, 32>(self.problem.val().a);
        if self.problem.val().a.get_bit(31) && self.kind.val() != 3 {
            self.multiplicand.next = bit_cast::<34, 32>(self.problem.val().a) | 0x3_0000_0000_u64;
        }
        self.subtract.next = self.low.q.val().get_bit(0) && self.steps.q.val() == 31 && !self.kind.val().get_bit(1);
        if self.subtract.val() {
            self.addend.next = !self.multiplicand.val();
        } else if self.low.q.val().get_bit(0) {
            self.addend.next = self.multiplicand.val();
        } else {
            self.addend.next = 0.into();
        }
        self.sum.next = self.high.q.val() + self.addend.val() + self.subtract.val();

        if self.start.val() {
            self.steps.d.next = 0.into();
            self.high.d.next = 0.into();
            self.low.d.next = self.problem.val().b;
        } else if !self.steps.q.val().get_bit(5) {
            self.steps.d.next = self.steps.q.val() + 1;
            self.high.d.next = (self.sum.val() >> 1) | (self.sum.val() & 0x2_0000_0000_u64);
            self.low.d.next = (self.low.q.val() >> 1) | (self.sum.val().get_bits::<32>(0) << 31);
        }

        self.answer.next.done = self.steps.q.val().get_bit(5);
        self.answer.next.value = self.low.q.val();
        if self.kind.val().any() {
            self.answer.next.value = self.high.q.val().get_bits::<32>(0);
        }
    }
}
