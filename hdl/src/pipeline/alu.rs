//! The single-cycle arithmetic, and the conditions of branches and skips.

use super::records::AluControl;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Alu {
    pub control: Signal<In, AluControl>,
    /// Only `funct3` and the arithmetic-shift bit are read.
    pub word: Signal<In, Word>,
    pub a: Signal<In, Word>,
    pub b: Signal<In, Word>,
    pub result: Signal<Out, Word>,
    /// The adder's output, ahead of the choice of result.
    pub sum: Signal<Out, Word>,
    pub overflow: Signal<Out, Bit>,
    /// The condition that `funct3` names for a branch or skip.
    pub condition: Signal<Out, Bit>,
    funct3: Signal<Local, Bits<3>>,
    addend: Signal<Local, Word>,
    sign_flip: Signal<Local, Word>,
    less: Signal<Local, Bit>,
    fill: Signal<Local, Bits<64>>,
    amount: Signal<Local, Bits<5>>,
    has_xpic: Fixed<Bit>,
}

impl Alu {
    pub fn new(config: &Config) -> Self {
        Alu { has_xpic: Fixed::new(config.has_xpic()), ..Default::default() }
    }
}

impl Logic for Alu {
    #[hdl_gen]
    fn update(&mut self) {
        self.funct3.next = self.word.val().get_bits::<3>(12);

        self.addend.next = self.b.val();
        if self.control.val().subtract {
            self.addend.next = !self.b.val();
        }
        self.sum.next = self.a.val() + self.addend.val() + self.control.val().subtract;
        self.overflow.next = self.a.val().get_bit(31) == self.addend.val().get_bit(31)
            && self.a.val().get_bit(31) != self.sum.val().get_bit(31);

        self.sign_flip.next = 0x8000_0000_u64.into();
        if self.control.val().compares_unsigned {
            self.sign_flip.next = 0.into();
        }
        self.less.next = (self.a.val() ^ self.sign_flip.val()) < (self.b.val() ^ self.sign_flip.val());
        if self.funct3.val().get_bit(2) {
            self.condition.next = self.less.val() != self.funct3.val().get_bit(0);
        } else if self.has_xpic.val() && self.funct3.val().get_bit(1) {
            self.condition.next = (self.a.val() & self.b.val()).any() == self.funct3.val().get_bit(0);
        } else {
            self.condition.next = (self.a.val() == self.b.val()) != self.funct3.val().get_bit(0);
        }

        self.amount.next = self.b.val().get_bits::<5>(0);
        self.fill.next = 0.into();
        if self.word.val().get_bit(30) && self.a.val().get_bit(31) {
            self.fill.next = 0xffff_ffff_0000_0000_u64.into();
        }

        if self.control.val().set_if_less {
            self.result.next = bit_cast::<32, 1>(self.less.val().into());
        } else if self.control.val().shift {
            if self.funct3.val().get_bit(2) {
                self.result.next =
                    bit_cast::<32, 64>((self.fill.val() | bit_cast::<64, 32>(self.a.val())) >> self.amount.val());
            } else {
                self.result.next = self.a.val() << self.amount.val();
            }
        } else if self.control.val().bitwise {
            match self.funct3.val().get_bits::<2>(0).index() {
                0 => self.result.next = self.a.val() ^ self.b.val(),
                2 => self.result.next = self.a.val() | self.b.val(),
                _ => self.result.next = self.a.val() & self.b.val(),
            }
        } else {
            self.result.next = self.sum.val();
        }
    }
}
