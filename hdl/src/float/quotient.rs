//! The quotient of two significands, or the square root of one, a bit a cycle by restoring steps.

use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Quotient {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// The rest hold until `done`.
    pub a: Signal<In, Bits<53>>,
    pub b: Signal<In, Bits<53>>,
    /// Takes the root of `a`; of twice `a`.
    pub root: Signal<In, Bit>,
    pub doubled: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// The top bit has the weight 1.
    pub digits: Signal<Out, Bits<55>>,
    pub inexact: Signal<Out, Bit>,
    remainder: DFF<Bits<58>>,
    found: DFF<Bits<55>>,
    /// The bit that is being found.
    place: DFF<Bits<55>>,
    finished: DFF<Bit>,
    trial: Signal<Local, Bits<59>>,
    difference: Signal<Local, Bits<59>>,
}

impl Logic for Quotient {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remainder, found, place, finished);
        self.done.next = self.finished.q.val();
        self.digits.next = self.found.q.val();
        self.inexact.next = self.remainder.q.val().any();
        self.trial.next = bit_cast::<59, 53>(self.b.val()) << 2;
        if self.root.val() {
            self.trial.next = (bit_cast::<59, 55>(self.found.q.val()) << 1) | bit_cast::<59, 55>(self.place.q.val());
        }
        self.difference.next = bit_cast::<59, 58>(self.remainder.q.val()) - self.trial.val();
        self.finished.d.next = !self.start.val() && self.place.q.val().get_bit(0);
        self.place.d.next = self.place.q.val() >> 1;
        if self.start.val() {
            self.remainder.d.next = bit_cast::<58, 53>(self.a.val()) << 2;
            if self.root.val() && self.doubled.val() {
                self.remainder.d.next = bit_cast::<58, 53>(self.a.val()) << 3;
            }
            self.found.d.next = 0.into();
            self.place.d.next = 0x40_0000_0000_0000_u64.into();
        } else if self.difference.val().get_bit(58) {
            self.remainder.d.next = self.remainder.q.val() << 1;
        } else {
            self.remainder.d.next = self.difference.val().get_bits::<58>(0) << 1;
            self.found.d.next = self.found.q.val() | self.place.q.val();
        }
    }
}
