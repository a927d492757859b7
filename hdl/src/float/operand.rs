//! An operand, taken apart. A normal double is ready as it is loaded. Anything else takes a cycle to classify, and a
//! subnormal number one more for each leading zero.

use crate::late::MappedAlone;
use crate::prelude::*;

/// A double's exponent field plus 4096, which keeps that of every product and quotient positive. Zero has less
/// than any of those.
pub(super) type Exponent = Bits<13>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Number {
    pub negative: Bit,
    pub exponent: Exponent,
    /// With its leading one at the top.
    pub significand: Bits<53>,
    pub zero: Bit,
    pub infinite: Bit,
    pub nan: Bit,
    pub signalling: Bit,
    pub subnormal: Bit,
}

#[derive(LogicBlock, Default)]
pub(super) struct FloatOperand {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Bit>,
    pub register: Signal<In, Bits<64>>,
    /// Takes a number that is ready.
    pub replace: Signal<In, Bit>,
    pub replacement: Signal<In, Number>,
    /// Takes a step toward being ready, as a single or as a double.
    pub prepare: Signal<In, Bit>,
    pub single: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    pub number: Signal<Out, Number>,
    /// Before the first step: the register.
    pub whole: Signal<Out, Bits<64>>,
    /// From a cycle later: the single in it, which is a NaN unless the upper word is all ones.
    pub unboxed: Signal<Out, Word>,
    held: DFF<Number>,
    fresh: DFF<Bit>,
    was_boxed: DFF<Bit>,
    low_word: Signal<Local, Word>,
    fraction: Signal<Local, Bits<52>>,
    lowest: Signal<Local, Bit>,
    highest: Signal<Local, Bit>,
    has_fraction: Signal<Local, Bit>,
    fields: Fields,
    blank: Fixed<Number>,
    mapped_alone: MappedAlone,
}

impl Logic for FloatOperand {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held, fresh, was_boxed);
        self.number.next = self.held.q.val();
        self.whole.next = (bit_cast::<64, 1>(self.held.q.val().negative.into()) << 63)
            | (bit_cast::<64, 11>(self.held.q.val().exponent.get_bits::<11>(0)) << 52)
            | bit_cast::<64, 52>(self.held.q.val().significand.get_bits::<52>(0));
        self.fields.whole.next = self.whole.val();
        self.was_boxed.d.next = self.fields.boxed.val();
        self.unboxed.next = 0x7fc0_0000.into();
        if self.was_boxed.q.val() {
            self.unboxed.next = self.whole.val().get_bits::<32>(0);
        }
        self.low_word.next = 0x7fc0_0000.into();
        if self.fields.boxed.val() {
            self.low_word.next = self.whole.val().get_bits::<32>(0);
        }
        self.ready.next = self.held.q.val().zero || self.held.q.val().significand.get_bit(52);
        if self.fresh.q.val() {
            self.ready.next = !self.single.val() && !self.fields.lowest[1].val() && !self.fields.highest[1].val();
        }

        if self.single.val() {
            self.fraction.next = bit_cast::<52, 23>(self.low_word.val().get_bits::<23>(0)) << 29;
            self.lowest.next = self.fields.boxed.val() && self.fields.lowest[0].val();
            self.highest.next = !self.fields.boxed.val() || self.fields.highest[0].val();
            self.has_fraction.next = !self.fields.boxed.val() || self.fields.has_fraction[0].val();
        } else {
            self.fraction.next = self.whole.val().get_bits::<52>(0);
            self.lowest.next = self.fields.lowest[1].val();
            self.highest.next = self.fields.highest[1].val();
            self.has_fraction.next = self.fields.has_fraction[1].val();
        }

        if self.load.val() {
            self.held.d.next = self.blank.val();
            self.held.d.next.negative = self.register.val().get_bit(63);
            self.held.d.next.exponent = bit_cast::<13, 11>(self.register.val().get_bits::<11>(52)) | 4096;
            self.held.d.next.significand =
                bit_cast::<53, 52>(self.register.val().get_bits::<52>(0)) | 0x10_0000_0000_0000_u64;
            self.fresh.d.next = true;
        } else if self.replace.val() {
            self.held.d.next = self.replacement.val();
            self.fresh.d.next = false;
        } else if self.prepare.val() && self.fresh.q.val() {
            self.fresh.d.next = false;
            self.held.d.next.significand =
                (bit_cast::<53, 1>((!self.lowest.val()).into()) << 52) | bit_cast::<53, 52>(self.fraction.val());
            self.held.d.next.zero = self.lowest.val() && !self.has_fraction.val();
            self.held.d.next.subnormal = self.lowest.val() && self.has_fraction.val();
            self.held.d.next.infinite = self.highest.val() && !self.has_fraction.val();
            self.held.d.next.nan = self.highest.val() && self.has_fraction.val();
            self.held.d.next.signalling =
                self.highest.val() && self.has_fraction.val() && !self.fraction.val().get_bit(51);
            if self.single.val() {
                self.held.d.next.negative = self.low_word.val().get_bit(31);
            }
            // A single's exponent is 896 less than that of the same double.
            if self.lowest.val() && self.single.val() {
                self.held.d.next.exponent = (bit_cast::<13, 1>(self.has_fraction.val().into()) << 12) | 897;
            } else if self.lowest.val() {
                self.held.d.next.exponent = (bit_cast::<13, 1>(self.has_fraction.val().into()) << 12) | 1;
            } else if self.single.val() {
                self.held.d.next.exponent = bit_cast::<13, 8>(self.whole.val().get_bits::<8>(23)) + 4992;
            }
        } else if self.prepare.val() && !self.held.q.val().zero && !self.held.q.val().significand.get_bit(52) {
            self.held.d.next.significand = self.held.q.val().significand << 1;
            self.held.d.next.exponent = self.held.q.val().exponent - 1;
        }
    }
}

/// What a register's exponent and fraction are, first as a single's and then as a double's.
#[derive(LogicBlock, Default)]
struct Fields {
    whole: Signal<In, Bits<64>>,
    boxed: Signal<Out, Bit>,
    lowest: [Signal<Out, Bit>; 2],
    highest: [Signal<Out, Bit>; 2],
    has_fraction: [Signal<Out, Bit>; 2],
    mapped_alone: MappedAlone,
}

impl Logic for Fields {
    #[hdl_gen]
    fn update(&mut self) {
        self.boxed.next = self.whole.val().get_bits::<32>(32).all();
        self.lowest[0].next = self.whole.val().get_bits::<8>(23) == 0;
        self.lowest[1].next = self.whole.val().get_bits::<11>(52) == 0;
        self.highest[0].next = self.whole.val().get_bits::<8>(23).all();
        self.highest[1].next = self.whole.val().get_bits::<11>(52).all();
        self.has_fraction[0].next = self.whole.val().get_bits::<23>(0).any();
        self.has_fraction[1].next = self.whole.val().get_bits::<52>(0).any();
    }
}
