//! The single-cycle arithmetic, and the conditions of branches and skips.

use super::records::AluControl;
use crate::late::{Either, MappedAlone, Merge};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Alu {
    pub control: Signal<In, AluControl>,
    /// Only `funct3` and the arithmetic-shift bit are read.
    pub word: Signal<In, Word>,
    pub a: Signal<In, Word>,
    pub b: Signal<In, Word>,
    /// When low, `result` is `otherwise`.
    pub used: Signal<In, Bit>,
    pub otherwise: Signal<In, Word>,
    /// With `passes`, and `otherwise` zero, it is this, which may come as late as a sum.
    pub passes: Signal<In, Bit>,
    pub passed: Signal<In, Word>,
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
    /// A shift is a rotation, of which these bits are kept.
    rotator: Rotator,
    amount: Signal<Local, Bits<5>>,
    kept: Signal<Local, Word>,
    total: Either,
    other: Signal<Local, Word>,
    merge: Merge,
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
        self.rotator.word.next = self.a.val();
        self.rotator.amount.next = self.amount.val();
        self.rotator.right.next = self.funct3.val().get_bit(2);
        self.kept.next = 0.into();
        self.other.next = 0.into();
        self.total.takes_a.next = false;
        if !self.used.val() {
            self.other.next = self.otherwise.val();
        } else if self.control.val().set_if_less {
            self.other.next = bit_cast::<32, 1>(self.less.val().into());
        } else if self.control.val().shift {
            self.kept.next = bits::<32>(0xffff_ffff_u64) << self.amount.val();
            if self.funct3.val().get_bit(2) {
                self.kept.next = bits::<32>(0xffff_ffff_u64) >> self.amount.val();
            }
            if self.word.val().get_bit(30) && self.a.val().get_bit(31) {
                self.other.next = !(bits::<32>(0xffff_ffff_u64) >> self.amount.val());
            }
        } else if self.control.val().bitwise {
            match self.funct3.val().get_bits::<2>(0).index() {
                0 => self.other.next = self.a.val() ^ self.b.val(),
                2 => self.other.next = self.a.val() | self.b.val(),
                _ => self.other.next = self.a.val() & self.b.val(),
            }
        } else {
            self.total.takes_a.next = true;
        }
        self.total.a.next = self.sum.val();
        self.total.takes_b.next = self.passes.val();
        self.total.b.next = self.passed.val();
        self.merge.a.next = self.rotator.rotated.val();
        self.merge.b.next = self.kept.val();
        self.merge.c.next = self.total.chosen.val();
        self.merge.d.next = self.other.val();
        self.result.next = self.merge.merged.val();
    }
}

#[derive(LogicBlock, Default)]
struct Rotator {
    word: Signal<In, Word>,
    amount: Signal<In, Bits<5>>,
    right: Signal<In, Bit>,
    rotated: Signal<Out, Word>,
    rightwards: Signal<Local, Bits<5>>,
    stages: [Signal<Local, Word>; 4],
    mapped_alone: MappedAlone,
}

impl Logic for Rotator {
    #[hdl_gen]
    fn update(&mut self) {
        // Negation, spelt out so that it takes no carry chain.
        self.rightwards.next = self.amount.val();
        if !self.right.val() {
            self.rightwards.next = self.amount.val()
                ^ ((self.amount.val() << 1)
                    | (self.amount.val() << 2)
                    | (self.amount.val() << 3)
                    | (self.amount.val() << 4));
        }
        self.stages[0].next = self.word.val();
        if self.rightwards.val().get_bit(0) {
            self.stages[0].next = (self.word.val() >> 1) | (self.word.val() << 31);
        }
        self.stages[1].next = self.stages[0].val();
        if self.rightwards.val().get_bit(1) {
            self.stages[1].next = (self.stages[0].val() >> 2) | (self.stages[0].val() << 30);
        }
        self.stages[2].next = self.stages[1].val();
        if self.rightwards.val().get_bit(2) {
            self.stages[2].next = (self.stages[1].val() >> 4) | (self.stages[1].val() << 28);
        }
        self.stages[3].next = self.stages[2].val();
        if self.rightwards.val().get_bit(3) {
            self.stages[3].next = (self.stages[2].val() >> 8) | (self.stages[2].val() << 24);
        }
        self.rotated.next = self.stages[3].val();
        if self.rightwards.val().get_bit(4) {
            self.rotated.next = (self.stages[3].val() >> 16) | (self.stages[3].val() << 16);
        }
    }
}
