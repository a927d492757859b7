//! What the operands decide before any arithmetic: a special result, the sign, the exponent, and which of two is larger.

use super::operand::{Exponent, Number};
use super::operation::Operation;
use super::rounder::Facts;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Plan {
    pub operation: Signal<In, Operation>,
    pub x: Signal<In, Number>,
    pub y: Signal<In, Number>,
    /// For `fmin` and `fmax`: `x` lies below `y`.
    pub below: Signal<In, Bit>,
    pub facts: Signal<Out, Facts>,
    /// `y` gives the result its sign and exponent. In a sum it is the larger, as far as its first bits tell.
    pub leads: Signal<Out, Bit>,
    /// For a sum: the signs differ, and by how much the exponents do.
    pub subtracts: Signal<Out, Bit>,
    pub distance: Signal<Out, Exponent>,
    x_head: Signal<Local, Bits<20>>,
    y_head: Signal<Local, Bits<20>>,
    addend_negative: Signal<Local, Bit>,
    exponents: Signal<Local, Bits<14>>,
    undefined: Signal<Local, Bit>,
}

impl Logic for Plan {
    #[hdl_gen]
    fn update(&mut self) {
        self.addend_negative.next = self.y.val().negative != self.operation.val().negates_second;
        self.subtracts.next = self.x.val().negative != self.addend_negative.val();
        self.x_head.next = (bit_cast::<20, 13>(self.x.val().exponent) << 7)
            | bit_cast::<20, 7>(self.x.val().significand.get_bits::<7>(45));
        self.y_head.next = (bit_cast::<20, 13>(self.y.val().exponent) << 7)
            | bit_cast::<20, 7>(self.y.val().significand.get_bits::<7>(45));
        self.leads.next = self.operation.val().choose
            && (self.x.val().nan || (!self.y.val().nan && self.below.val() == self.operation.val().variant.get_bit(0)));
        if self.operation.val().add {
            self.leads.next = self.x_head.val() < self.y_head.val();
        }

        self.facts.next.subnormal = false;
        self.facts.next.by_zero = false;
        self.undefined.next = false;
        if self.leads.val() {
            self.distance.next = self.y.val().exponent - self.x.val().exponent;
            self.facts.next.negative = self.addend_negative.val();
            self.facts.next.exponent = self.y.val().exponent;
        } else {
            self.distance.next = self.x.val().exponent - self.y.val().exponent;
            self.facts.next.negative = self.x.val().negative;
            self.facts.next.exponent = self.x.val().exponent;
        }
        self.facts.next.infinite = self.x.val().infinite;
        self.facts.next.zero = self.x.val().zero;

        // The exponent of 1 is 5119.
        self.exponents.next = bit_cast::<14, 13>(self.x.val().exponent) + 5119;
        if self.operation.val().add {
            self.undefined.next = self.x.val().infinite && self.y.val().infinite && self.subtracts.val();
            self.facts.next.infinite = self.x.val().infinite || self.y.val().infinite;
            self.facts.next.zero = false;
            if self.x.val().infinite {
                self.facts.next.negative = self.x.val().negative;
            } else if self.y.val().infinite {
                self.facts.next.negative = self.addend_negative.val();
            }
        } else if self.operation.val().multiply {
            self.undefined.next =
                (self.x.val().infinite && self.y.val().zero) || (self.x.val().zero && self.y.val().infinite);
            self.facts.next.infinite = self.x.val().infinite || self.y.val().infinite;
            self.facts.next.zero = self.x.val().zero || self.y.val().zero;
            self.facts.next.negative =
                (self.x.val().negative != self.y.val().negative) != self.operation.val().negates_first;
            self.facts.next.exponent = self.x.val().exponent + self.y.val().exponent - 5119;
        } else if self.operation.val().divide {
            self.undefined.next =
                (self.x.val().zero && self.y.val().zero) || (self.x.val().infinite && self.y.val().infinite);
            self.facts.next.infinite = self.x.val().infinite || self.y.val().zero;
            self.facts.next.zero = self.x.val().zero || self.y.val().infinite;
            self.facts.next.by_zero =
                self.y.val().zero && !self.x.val().zero && !self.x.val().infinite && !self.x.val().nan;
            self.facts.next.negative = self.x.val().negative != self.y.val().negative;
            self.facts.next.exponent = self.exponents.val().get_bits::<13>(0) - self.y.val().exponent;
        } else if self.operation.val().root {
            self.undefined.next = self.x.val().negative && !self.x.val().zero && !self.x.val().nan;
            self.facts.next.exponent = self.exponents.val().get_bits::<13>(1);
        } else if self.operation.val().choose && self.leads.val() {
            self.facts.next.infinite = self.y.val().infinite;
            self.facts.next.zero = self.y.val().zero;
        }

        self.facts.next.invalid =
            self.undefined.val() || self.x.val().signalling || (self.operation.val().binary && self.y.val().signalling);
        self.facts.next.nan =
            self.undefined.val() || self.x.val().nan || (self.operation.val().binary && self.y.val().nan);
        if self.operation.val().choose {
            self.facts.next.nan = self.x.val().nan && self.y.val().nan;
        }
    }
}
