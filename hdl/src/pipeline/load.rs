//! Moves the bytes of a load to the low end of a register, and extends them.

use crate::late::{AnyOf, MappedAlone};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct LoadedValue {
    pub word: Signal<In, Word>,
    /// The bytes to take: one, two or all. With none, `value` is `otherwise`, which must be zero with any.
    pub lanes: Signal<In, Bits<4>>,
    pub keeps_sign: Signal<In, Bit>,
    pub otherwise: Signal<In, Word>,
    pub value: Signal<Out, Word>,
    gather: Gather,
    merged: AnyOf,
    lowest: Signal<Local, Bits<4>>,
    highest: Signal<Local, Bits<4>>,
}

impl Logic for LoadedValue {
    #[hdl_gen]
    fn update(&mut self) {
        self.lowest.next = self.lanes.val() & !(self.lanes.val() << 1);
        self.highest.next = 0.into();
        if self.keeps_sign.val() && !self.lanes.val().all() {
            self.highest.next = self.lanes.val() & !(self.lanes.val() >> 1);
        }
        self.gather.word.next = self.word.val();
        self.gather.first.next = self.lowest.val();
        self.gather.second.next = (self.lowest.val() << 1) & self.lanes.val();
        self.gather.upper.next = self.lanes.val().all();
        self.gather.second_sign.next = self.highest.val() & self.lowest.val();
        self.gather.upper_sign.next = self.highest.val();
        self.merged.words[0].next = self.gather.parts[0].val();
        self.merged.words[1].next = self.gather.parts[1].val();
        self.merged.words[2].next = self.gather.parts[2].val();
        self.merged.words[3].next = self.otherwise.val();
        self.value.next = self.merged.any.val();
    }
}

/// Three parts of the value, each one LUT from `word`. Each choice has a bit for each byte of the word.
#[derive(LogicBlock, Default)]
struct Gather {
    word: Signal<In, Word>,
    first: Signal<In, Bits<4>>,
    second: Signal<In, Bits<4>>,
    upper: Signal<In, Bit>,
    second_sign: Signal<In, Bits<4>>,
    upper_sign: Signal<In, Bits<4>>,
    parts: [Signal<Out, Word>; 3],
    /// What each byte of the word gives to the low half of the value, and its sign to the rest.
    low: [Signal<Local, Bits<8>>; 4],
    high: [Signal<Local, Bits<8>>; 4],
    second_fill: [Signal<Local, Word>; 4],
    upper_fill: [Signal<Local, Word>; 4],
    upper_half: Signal<Local, Word>,
    mapped_alone: MappedAlone,
}

impl Logic for Gather {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..4 {
            self.low[i].next = 0.into();
            if self.first.val().get_bit(i) {
                self.low[i].next = self.word.val().get_bits::<8>(8 * i);
            }
            self.high[i].next = 0.into();
            if self.second.val().get_bit(i) {
                self.high[i].next = self.word.val().get_bits::<8>(8 * i);
            }
            self.second_fill[i].next = 0.into();
            if self.second_sign.val().get_bit(i) && self.word.val().get_bit(8 * i + 7) {
                self.second_fill[i].next = 0xff00.into();
            }
            self.upper_fill[i].next = 0.into();
            if self.upper_sign.val().get_bit(i) && self.word.val().get_bit(8 * i + 7) {
                self.upper_fill[i].next = 0xffff_0000_u64.into();
            }
        }
        self.upper_half.next = 0.into();
        if self.upper.val() {
            self.upper_half.next = self.word.val() & 0xffff_0000_u64;
        }
        self.parts[0].next = self.upper_half.val() | (bit_cast::<32, 8>(self.high[1].val() | self.high[3].val()) << 8);
        self.parts[1].next = bit_cast::<32, 8>(self.low[0].val() | self.low[1].val())
            | self.second_fill[0].val()
            | self.second_fill[1].val()
            | self.upper_fill[0].val()
            | self.upper_fill[1].val();
        self.parts[2].next = bit_cast::<32, 8>(self.low[2].val() | self.low[3].val())
            | self.second_fill[2].val()
            | self.second_fill[3].val()
            | self.upper_fill[2].val()
            | self.upper_fill[3].val();
    }
}
