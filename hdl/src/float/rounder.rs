//! Rounds and packs a number, and finds its exceptions. Tininess is detected after rounding.

use super::Computed;
use super::accumulator::Wide;
use super::operand::Exponent;
use super::operation::Operation;
use crate::late::MappedAlone;
use crate::prelude::*;

/// What is known of a result besides its significand.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Facts {
    pub negative: Bit,
    /// When it is packed: the exponent's field, plus 4096.
    pub exponent: Exponent,
    pub zero: Bit,
    pub infinite: Bit,
    pub nan: Bit,
    pub subnormal: Bit,
    pub invalid: Bit,
    pub by_zero: Bit,
}

/// Whether a magnitude is rounded up.
#[derive(LogicBlock, Default)]
struct Increment {
    rounding: Signal<In, Bits<3>>,
    negative: Signal<In, Bit>,
    odd: Signal<In, Bit>,
    half: Signal<In, Bit>,
    more: Signal<In, Bit>,
    up: Signal<Out, Bit>,
}

impl Logic for Increment {
    #[hdl_gen]
    fn update(&mut self) {
        match self.rounding.val().index() {
            0 => self.up.next = self.half.val() && (self.more.val() || self.odd.val()),
            1 => self.up.next = false,
            2 => self.up.next = self.negative.val() && (self.half.val() || self.more.val()),
            3 => self.up.next = !self.negative.val() && (self.half.val() || self.more.val()),
            _ => self.up.next = self.half.val(),
        }
    }
}

#[derive(LogicBlock, Default)]
struct Raise {
    wanted: Signal<In, Bit>,
    is_number: Signal<In, Bit>,
    too_large: Signal<In, Bit>,
    rounding: Signal<In, Bits<3>>,
    negative: Signal<In, Bit>,
    significand: Signal<In, Wide>,
    up: Signal<Out, Bit>,
    yes: Signal<Out, Bit>,
    increment: Increment,
    mapped_alone: MappedAlone,
}

impl Logic for Raise {
    #[hdl_gen]
    fn update(&mut self) {
        self.increment.rounding.next = self.rounding.val();
        self.increment.negative.next = self.negative.val();
        self.increment.odd.next = self.significand.val().get_bit(56);
        self.increment.half.next = self.significand.val().get_bit(55);
        self.increment.more.next = self.significand.val().get_bits::<55>(0).any();
        self.up.next = self.increment.up.val();
        self.yes.next = self.increment.up.val() && self.wanted.val() && self.is_number.val() && !self.too_large.val();
    }
}

/// Whatever the precision, the last place is bit 56 of the accumulator. So is an integer's.
#[derive(LogicBlock, Default)]
pub(super) struct Rounder {
    pub operation: Signal<In, Operation>,
    pub facts: Signal<In, Facts>,
    pub significand: Signal<In, Wide>,
    /// For an integer, its magnitude.
    pub rounded: Signal<Out, Computed>,
    /// The value is `raised` instead, which is known late, and said only while `wanted`.
    pub wanted: Signal<In, Bit>,
    pub raises: Signal<Out, Bit>,
    pub raised: Signal<Out, Bits<64>>,
    /// For the result with one more bit, which tells whether it is tiny; for one that overflows.
    increments: [Increment; 2],
    raise: Raise,
    inexact: Signal<Local, Bit>,
    all_ones: Signal<Local, Bit>,
    too_large: Signal<Local, Bit>,
    overflows: Signal<Local, Bit>,
    tiny: Signal<Local, Bit>,
    special: Signal<Local, Bit>,
    /// Sign and box; the largest finite magnitude; the NaN's.
    frame: Signal<Local, Bits<64>>,
    largest: Signal<Local, Bits<64>>,
    infinity: Signal<Local, Bits<64>>,
    nan: Signal<Local, Bits<64>>,
    highest: Signal<Local, Exponent>,
    magnitude: Signal<Local, Bits<64>>,
}

impl Logic for Rounder {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..2 {
            self.increments[i].rounding.next = self.operation.val().rounding;
            self.increments[i].negative.next = self.facts.val().negative;
            self.increments[i].odd.next = true;
            self.increments[i].half.next = true;
            self.increments[i].more.next = true;
        }
        self.increments[0].half.next = self.significand.val().get_bit(54);
        self.increments[0].more.next = self.significand.val().get_bits::<54>(0).any();
        self.inexact.next = self.significand.val().get_bits::<56>(0).any();

        if self.operation.val().single {
            self.frame.next = (bit_cast::<64, 1>(self.facts.val().negative.into()) << 31) | 0xffff_ffff_0000_0000_u64;
            self.largest.next = 0x7f7f_ffff.into();
            self.infinity.next = 0x7f80_0000.into();
            self.nan.next = 0xffff_ffff_7fc0_0000_u64.into();
            self.highest.next = 4350.into();
            self.all_ones.next = self.significand.val().get_bits::<23>(56).all();
            self.magnitude.next = (bit_cast::<64, 8>(self.facts.val().exponent.get_bits::<8>(0)) << 23)
                | bit_cast::<64, 23>(self.significand.val().get_bits::<23>(56));
        } else {
            self.frame.next = bit_cast::<64, 1>(self.facts.val().negative.into()) << 63;
            self.largest.next = 0x7fef_ffff_ffff_ffff_u64.into();
            self.infinity.next = 0x7ff0_0000_0000_0000_u64.into();
            self.nan.next = 0x7ff8_0000_0000_0000_u64.into();
            self.highest.next = 6142.into();
            self.all_ones.next = self.significand.val().get_bits::<52>(56).all();
            self.magnitude.next = (bit_cast::<64, 11>(self.facts.val().exponent.get_bits::<11>(0)) << 52)
                | bit_cast::<64, 52>(self.significand.val().get_bits::<52>(56));
        }
        self.too_large.next = self.facts.val().exponent > self.highest.val();
        self.special.next = self.facts.val().zero || self.facts.val().infinite || self.facts.val().nan;
        if self.operation.val().to_integer {
            self.frame.next = 0.into();
            self.too_large.next = false;
            self.magnitude.next = bit_cast::<64, 32>(self.significand.val().get_bits::<32>(56));
        }
        self.overflows.next = self.too_large.val()
            || (self.facts.val().exponent == self.highest.val() && self.all_ones.val() && self.raise.up.val());
        self.tiny.next = self.facts.val().subnormal
            && !(self.all_ones.val() && self.significand.val().get_bit(55) && self.increments[0].up.val());

        // A carry out of the fraction goes into the exponent, and from the largest number to infinity.
        if self.facts.val().nan {
            self.rounded.next.value = self.nan.val();
        } else if self.facts.val().zero {
            self.rounded.next.value = self.frame.val();
        } else if self.facts.val().infinite || (self.too_large.val() && self.increments[1].up.val()) {
            self.rounded.next.value = self.frame.val() | self.infinity.val();
        } else if self.too_large.val() {
            self.rounded.next.value = self.frame.val() | self.largest.val();
        } else {
            self.rounded.next.value = self.frame.val() | self.magnitude.val();
        }
        self.raised.next = self.frame.val() | (self.magnitude.val() + 1);
        self.raises.next = self.raise.yes.val();
        self.raise.wanted.next = self.wanted.val();
        self.raise.is_number.next = !self.special.val();
        self.raise.too_large.next = self.too_large.val();
        self.raise.rounding.next = self.operation.val().rounding;
        self.raise.negative.next = self.facts.val().negative;
        self.raise.significand.next = self.significand.val();
        self.rounded.next.flags = (bit_cast::<5, 1>(self.facts.val().invalid.into()) << 4)
            | (bit_cast::<5, 1>(self.facts.val().by_zero.into()) << 3)
            | (bit_cast::<5, 1>((!self.special.val() && self.overflows.val()).into()) << 2)
            | (bit_cast::<5, 1>((!self.special.val() && self.tiny.val() && self.inexact.val()).into()) << 1)
            | bit_cast::<5, 1>((!self.special.val() && (self.inexact.val() || self.too_large.val())).into());
    }
}
