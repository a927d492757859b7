//! The product of two significands: nine products of 18 bits, and two cycles of sums.

use crate::prelude::*;
use crate::primitives::Product;

#[derive(LogicBlock, Default)]
pub(super) struct SignificandProduct {
    pub clock: Signal<In, Clock>,
    /// High in the cycle after the factors.
    pub enable: Signal<In, Bit>,
    pub a: Signal<In, Bits<53>>,
    pub b: Signal<In, Bits<53>>,
    /// Two cycles after its factors.
    pub product: Signal<Out, Bits<106>>,
    /// Number `3 * i + j` multiplies part `i` of `a` by part `j` of `b`.
    multipliers: [Product; 9],
    parts: [DFF<Bits<36>>; 9],
    even: DFF<Bits<106>>,
    odd: DFF<Bits<73>>,
    wide_a: Signal<Local, Bits<54>>,
    wide_b: Signal<Local, Bits<54>>,
}

impl Logic for SignificandProduct {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, even, odd);
        self.wide_a.next = bit_cast::<54, 53>(self.a.val());
        self.wide_b.next = bit_cast::<54, 53>(self.b.val());
        self.multipliers[0].a.next = self.wide_a.val().get_bits::<18>(0);
        self.multipliers[0].b.next = self.wide_b.val().get_bits::<18>(0);
        self.multipliers[1].a.next = self.wide_a.val().get_bits::<18>(0);
        self.multipliers[1].b.next = self.wide_b.val().get_bits::<18>(18);
        self.multipliers[2].a.next = self.wide_a.val().get_bits::<18>(0);
        self.multipliers[2].b.next = self.wide_b.val().get_bits::<18>(36);
        self.multipliers[3].a.next = self.wide_a.val().get_bits::<18>(18);
        self.multipliers[3].b.next = self.wide_b.val().get_bits::<18>(0);
        self.multipliers[4].a.next = self.wide_a.val().get_bits::<18>(18);
        self.multipliers[4].b.next = self.wide_b.val().get_bits::<18>(18);
        self.multipliers[5].a.next = self.wide_a.val().get_bits::<18>(18);
        self.multipliers[5].b.next = self.wide_b.val().get_bits::<18>(36);
        self.multipliers[6].a.next = self.wide_a.val().get_bits::<18>(36);
        self.multipliers[6].b.next = self.wide_b.val().get_bits::<18>(0);
        self.multipliers[7].a.next = self.wide_a.val().get_bits::<18>(36);
        self.multipliers[7].b.next = self.wide_b.val().get_bits::<18>(18);
        self.multipliers[8].a.next = self.wide_a.val().get_bits::<18>(36);
        self.multipliers[8].b.next = self.wide_b.val().get_bits::<18>(36);
        for i in 0..9 {
            self.parts[i].clock.next = self.clock.val();
            self.parts[i].d.next = self.multipliers[i].product.val();
        }
        if self.enable.val() {
            self.even.d.next = ((bit_cast::<106, 36>(self.parts[8].q.val()) << 72)
                | (bit_cast::<106, 36>(self.parts[4].q.val()) << 36)
                | bit_cast::<106, 36>(self.parts[0].q.val()))
                + (bit_cast::<106, 36>(self.parts[2].q.val()) << 36)
                + (bit_cast::<106, 36>(self.parts[6].q.val()) << 36);
            self.odd.d.next = ((bit_cast::<73, 36>(self.parts[5].q.val()) << 36)
                | bit_cast::<73, 36>(self.parts[1].q.val()))
                + ((bit_cast::<73, 36>(self.parts[7].q.val()) << 36) | bit_cast::<73, 36>(self.parts[3].q.val()));
        }
        self.product.next = self.even.q.val() + (bit_cast::<106, 73>(self.odd.q.val()) << 18);
    }
}
