//! Restoring division of magnitudes, one bit a cycle. Division by zero and the one overflow need no special case.
//!
//! Unless the core is built for size, four bits of the quotient that are all zero take one cycle.

use super::{Answer, Problem};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Divider {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub problem: Signal<In, Problem>,
    pub answer: Signal<Out, Answer>,
    steps: DFF<Bits<6>>,
    divisor: DFF<Word>,
    remainder: DFF<Word>,
    /// The dividend leaves at the top as the quotient enters at the bottom.
    quotient: DFF<Word>,
    negate: DFF<Bit>,
    wants_remainder: Signal<Local, Bit>,
    a_negative: Signal<Local, Bit>,
    b_negative: Signal<Local, Bit>,
    shifted: Signal<Local, Bits<33>>,
    difference: Signal<Local, Bits<33>>,
    magnitude: Signal<Local, Word>,
    dividend: Negator,
    by: Negator,
    result: Negator,
    leap: Signal<Local, Bits<36>>,
    leaps: Fixed<Bit>,
}

impl Divider {
    pub fn new(config: &Config) -> Self {
        Divider { leaps: Fixed::new(!config.serial_arithmetic), ..Default::default() }
    }
}

impl Logic for Divider {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, steps, divisor, remainder, quotient, negate);
        self.wants_remainder.next = self.problem.val().word.get_bit(13);
        self.a_negative.next = !self.problem.val().word.get_bit(12) && self.problem.val().a.get_bit(31);
        self.b_negative.next = !self.problem.val().word.get_bit(12) && self.problem.val().b.get_bit(31);
        self.dividend.negate.next = self.a_negative.val();
        self.dividend.value.next = self.problem.val().a;
        self.by.negate.next = self.b_negative.val();
        self.by.value.next = self.problem.val().b;

        self.shifted.next =
            (bit_cast::<33, 32>(self.remainder.q.val()) << 1) | bit_cast::<33, 32>(self.quotient.q.val() >> 31);
        self.difference.next = self.shifted.val() - bit_cast::<33, 32>(self.divisor.q.val());
        self.leap.next =
            (bit_cast::<36, 32>(self.remainder.q.val()) << 4) | bit_cast::<36, 32>(self.quotient.q.val() >> 28);
        if self.start.val() {
            self.steps.d.next = 0.into();
            self.remainder.d.next = 0.into();
            self.quotient.d.next = self.dividend.result.val();
            self.divisor.d.next = self.by.result.val();
            self.negate.d.next = self.a_negative.val();
            if !self.wants_remainder.val() {
                self.negate.d.next = self.a_negative.val() != self.b_negative.val() && self.problem.val().b.any();
            }
        } else if self.leaps.val()
            && self.steps.q.val() <= 28
            && self.leap.val() < bit_cast::<36, 32>(self.divisor.q.val())
        {
            self.steps.d.next = self.steps.q.val() + 4;
            self.remainder.d.next = self.leap.val().get_bits::<32>(0);
            self.quotient.d.next = self.quotient.q.val() << 4;
        } else if !self.steps.q.val().get_bit(5) {
            self.steps.d.next = self.steps.q.val() + 1;
            if self.difference.val().get_bit(32) {
                self.remainder.d.next = self.shifted.val().get_bits::<32>(0);
                self.quotient.d.next = self.quotient.q.val() << 1;
            } else {
                self.remainder.d.next = self.difference.val().get_bits::<32>(0);
                self.quotient.d.next = (self.quotient.q.val() << 1) | 1;
            }
        }

        self.magnitude.next = self.quotient.q.val();
        if self.wants_remainder.val() {
            self.magnitude.next = self.remainder.q.val();
        }
        self.result.negate.next = self.negate.q.val();
        self.result.value.next = self.magnitude.val();
        self.answer.next.done = self.steps.q.val().get_bit(5);
        self.answer.next.value = self.result.result.val();
    }
}

/// `value`, or its two's complement, with one adder and no multiplexer after it.
#[derive(LogicBlock, Default)]
struct Negator {
    negate: Signal<In, Bit>,
    value: Signal<In, Word>,
    result: Signal<Out, Word>,
    flipped: Signal<Local, Word>,
}

impl Logic for Negator {
    #[hdl_gen]
    fn update(&mut self) {
        self.flipped.next = self.value.val();
        if self.negate.val() {
            self.flipped.next = !self.value.val();
        }
        self.result.next = self.flipped.val() + self.negate.val();
    }
}
