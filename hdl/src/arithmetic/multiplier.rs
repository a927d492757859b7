//! The pipelined multiplier: four 16-bit products in execute, summed over memory and commit.
//!
//! A negative operand is 2^32 less than its unsigned reading, which takes the other operand off the high word.

use super::Problem;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Multiplier {
    pub clock: Signal<In, Clock>,
    /// The instruction in execute.
    pub problem: Signal<In, Problem>,
    /// The low word of its product a cycle later, and the high word after another.
    pub low_word: Signal<Out, Word>,
    pub high_word: Signal<Out, Word>,
    low: DFF<Word>,
    cross: [DFF<Word>; 2],
    high: DFF<Word>,
    correction: DFF<Word>,
    outer: DFF<Bits<64>>,
    middle: DFF<Bits<33>>,
    kind: Signal<Local, Bits<2>>,
    for_negative_a: Signal<Local, Word>,
    for_negative_b: Signal<Local, Word>,
    total: Signal<Local, Bits<64>>,
}

impl Logic for Multiplier {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, low, high, correction, outer, middle);
        self.cross[0].clock.next = self.clock.val();
        self.cross[1].clock.next = self.clock.val();

        // `kind` is 0 for mul, 1 for mulh, 2 for mulhsu and 3 for mulhu.
        self.kind.next = self.problem.val().word.get_bits::<2>(12);
        self.for_negative_a.next = 0.into();
        if self.problem.val().a.get_bit(31) && self.kind.val() != 3 {
            self.for_negative_a.next = self.problem.val().b;
        }
        self.for_negative_b.next = 0.into();
        if self.problem.val().b.get_bit(31) && !self.kind.val().get_bit(1) {
            self.for_negative_b.next = self.problem.val().a;
        }
        self.low.d.next = self.problem.val().a.get_bits::<16>(0) * self.problem.val().b.get_bits::<16>(0);
        self.cross[0].d.next = self.problem.val().a.get_bits::<16>(0) * self.problem.val().b.get_bits::<16>(16);
        self.cross[1].d.next = self.problem.val().a.get_bits::<16>(16) * self.problem.val().b.get_bits::<16>(0);
        self.high.d.next = self.problem.val().a.get_bits::<16>(16) * self.problem.val().b.get_bits::<16>(16);
        self.correction.d.next = self.for_negative_a.val() + self.for_negative_b.val();

        self.low_word.next = self.low.q.val() + (self.cross[0].q.val() << 16) + (self.cross[1].q.val() << 16);
        self.outer.d.next = (bit_cast::<64, 32>(self.high.q.val() - self.correction.q.val()) << 32)
            | bit_cast::<64, 32>(self.low.q.val());
        self.middle.d.next = bit_cast::<33, 32>(self.cross[0].q.val()) + bit_cast::<33, 32>(self.cross[1].q.val());

        self.total.next = self.outer.q.val() + (bit_cast::<64, 33>(self.middle.q.val()) << 16);
        self.high_word.next = self.total.val().get_bits::<32>(32);
    }
}
