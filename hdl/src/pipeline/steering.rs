//! The two things that fetch needs from decode within the cycle: whether it stalls, and whether it redirects.

use picmode_isa::{Op, Reg};

use super::decoder::question;
use crate::late::MappedAlone;
use crate::matcher::Matcher;
use crate::prelude::*;

/// A register that an instruction further on has yet to produce.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Awaited {
    pub valid: Bit,
    pub rd: Bits<5>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Steering {
    pub valid: Signal<In, Bit>,
    pub word: Signal<In, Word>,
    /// The instruction follows a skip, and is predicted annulled.
    pub guarded: Signal<In, Bit>,
    /// Fetch has already gone to a target.
    pub followed: Signal<In, Bit>,
    pub in_execute: Signal<In, Awaited>,
    pub in_memory: Signal<In, Awaited>,
    pub stall: Signal<Out, Bit>,
    pub redirects: Signal<Out, Bit>,
    /// The word is a return, and the core has a return stack.
    pub returns: Signal<Out, Bit>,
    reads_rs1: Matcher,
    reads_rs2: Matcher,
    jal: Matcher,
    jalr: Matcher,
    rs1: Signal<Local, Bits<5>>,
    rs2: Signal<Local, Bits<5>>,
    link_register: Fixed<Bits<5>>,
    has_return_stack: Fixed<Bit>,
    mapped_alone: MappedAlone,
}

impl Steering {
    pub fn new(config: &Config) -> Self {
        Steering {
            reads_rs1: question(config, &|op| op.format().reads_rs1()),
            reads_rs2: question(config, &|op| op.format().reads_rs2()),
            jal: question(config, &|op| op == Op::Jal),
            jalr: question(config, &|op| op == Op::Jalr),
            link_register: fixed(Reg::RA.index() as u32),
            has_return_stack: Fixed::new(config.return_stack_entries != 0),
            ..Default::default()
        }
    }
}

impl Logic for Steering {
    #[hdl_gen]
    fn update(&mut self) {
        self.reads_rs1.word.next = self.word.val();
        self.reads_rs2.word.next = self.word.val();
        self.jal.word.next = self.word.val();
        self.jalr.word.next = self.word.val();
        self.rs1.next = self.word.val().get_bits::<5>(15);
        self.rs2.next = self.word.val().get_bits::<5>(20);

        self.stall.next = self.valid.val()
            && ((self.reads_rs1.yes.val()
                && ((self.in_execute.val().valid && self.in_execute.val().rd == self.rs1.val())
                    || (self.in_memory.val().valid && self.in_memory.val().rd == self.rs1.val())))
                || (self.reads_rs2.yes.val()
                    && ((self.in_execute.val().valid && self.in_execute.val().rd == self.rs2.val())
                        || (self.in_memory.val().valid && self.in_memory.val().rd == self.rs2.val()))));

        self.returns.next = self.has_return_stack.val()
            && self.jalr.yes.val()
            && self.word.val().get_bits::<5>(7) == 0
            && self.rs1.val() == self.link_register.val();
        self.redirects.next = self.valid.val()
            && !self.guarded.val()
            && (self.returns.val() || (self.jal.yes.val() && !self.followed.val()));
    }
}
