//! Makes the results that need no arithmetic, and fits a rounded magnitude into an integer.

use super::Computed;
use super::operand::Number;
use super::operation::Operation;
use super::rounder::Facts;
use crate::prelude::*;

/// How the magnitude of the first operand compares with the second's.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Order {
    pub less: Bit,
    pub equal: Bit,
}

/// The result of any instruction, in its last cycle.
#[derive(LogicBlock, Default)]
pub(super) struct Finisher {
    pub operation: Signal<In, Operation>,
    pub facts: Signal<In, Facts>,
    pub x: Signal<In, Number>,
    pub y: Signal<In, Number>,
    pub order: Signal<In, Order>,
    /// The first operand's register and the single in it, and the second's sign.
    pub whole: Signal<In, Bits<64>>,
    pub unboxed: Signal<In, Word>,
    pub other_sign: Signal<In, Bit>,
    pub whole_number: Signal<In, Word>,
    pub rounded: Signal<In, Computed>,
    /// For a conversion to an integer, what `rounded` was in the cycle before.
    pub magnitude: Signal<In, Computed>,
    pub finished: Signal<Out, Computed>,
    /// The first operand lies below the second, with -0 below +0.
    pub below: Signal<Out, Bit>,
    same: Signal<Local, Bit>,
    unordered: Signal<Local, Bit>,
    sign: Signal<Local, Bit>,
    kind: Signal<Local, Bits<64>>,
    fits: Signal<Local, Bit>,
}

impl Logic for Finisher {
    #[hdl_gen]
    fn update(&mut self) {
        self.unordered.next = self.x.val().nan || self.y.val().nan;
        self.same.next =
            self.order.val().equal && (self.x.val().negative == self.y.val().negative || self.x.val().zero);
        self.below.next = self.x.val().negative;
        if self.x.val().negative == self.y.val().negative {
            self.below.next = !self.order.val().equal && self.order.val().less != self.x.val().negative;
        }

        self.sign.next = self.other_sign.val() != self.operation.val().variant.get_bit(0);
        if self.operation.val().variant.get_bit(1) && self.operation.val().single {
            self.sign.next = self.other_sign.val() != self.unboxed.val().get_bit(31);
        } else if self.operation.val().variant.get_bit(1) {
            self.sign.next = self.other_sign.val() != self.whole.val().get_bit(63);
        }

        if self.x.val().signalling {
            self.kind.next = 0x100.into();
        } else if self.x.val().nan {
            self.kind.next = 0x200.into();
        } else if self.x.val().infinite {
            self.kind.next = 0x81.into();
        } else if self.x.val().zero {
            self.kind.next = 0x18.into();
        } else if self.x.val().subnormal {
            self.kind.next = 0x24.into();
        } else {
            self.kind.next = 0x42.into();
        }

        if self.facts.val().nan || self.facts.val().infinite {
            self.fits.next = false;
        } else if self.operation.val().natural && self.facts.val().negative {
            self.fits.next = self.magnitude.val().value.get_bits::<33>(0) == 0;
        } else if self.operation.val().natural {
            self.fits.next = !self.magnitude.val().value.get_bit(32);
        } else {
            self.fits.next = self.magnitude.val().value.get_bits::<2>(31) == 0
                || (self.facts.val().negative && self.magnitude.val().value.get_bits::<33>(0) == 0x8000_0000_u64);
        }

        self.finished.next.flags = 0.into();
        if self.operation.val().compare {
            // `fle`, `flt` and `feq` are variants 0, 1 and 2. Only the last is quiet.
            self.finished.next.value = bit_cast::<64, 1>(
                (!self.unordered.val()
                    && ((self.same.val() && !self.operation.val().variant.get_bit(0))
                        || (self.below.val() && !self.same.val() && !self.operation.val().variant.get_bit(1))))
                .into(),
            );
            if self.facts.val().invalid || (self.unordered.val() && !self.operation.val().variant.get_bit(1)) {
                self.finished.next.flags = 16.into();
            }
        } else if self.operation.val().classify && self.x.val().negative {
            self.finished.next.value = self.kind.val() & 0x30f;
        } else if self.operation.val().classify {
            self.finished.next.value = self.kind.val() & 0x3f0;
        } else if self.operation.val().to_bits {
            self.finished.next.value = self.whole.val() & 0xffff_ffff_u64;
        } else if self.operation.val().from_bits {
            self.finished.next.value = bit_cast::<64, 32>(self.whole_number.val()) | 0xffff_ffff_0000_0000_u64;
        } else if self.operation.val().copy_sign && self.operation.val().single {
            self.finished.next.value = (bit_cast::<64, 1>(self.sign.val().into()) << 31)
                | bit_cast::<64, 31>(self.unboxed.val().get_bits::<31>(0))
                | 0xffff_ffff_0000_0000_u64;
        } else if self.operation.val().copy_sign {
            self.finished.next.value = (bit_cast::<64, 1>(self.sign.val().into()) << 63)
                | bit_cast::<64, 63>(self.whole.val().get_bits::<63>(0));
        } else if !self.operation.val().to_integer {
            self.finished.next = self.rounded.val();
        } else if self.fits.val() {
            self.finished.next.flags = self.magnitude.val().flags & 1;
            self.finished.next.value = self.magnitude.val().value & 0xffff_ffff_u64;
            if self.facts.val().negative {
                self.finished.next.value = bit_cast::<64, 32>(!self.magnitude.val().value.get_bits::<32>(0) + 1);
            }
        } else {
            self.finished.next.flags = 16.into();
            self.finished.next.value = bit_cast::<64, 1>(self.operation.val().natural.into()) << 31 | 0x7fff_ffff;
            if self.facts.val().negative && !self.facts.val().nan {
                self.finished.next.value = bit_cast::<64, 1>((!self.operation.val().natural).into()) << 31;
            }
        }
    }
}
