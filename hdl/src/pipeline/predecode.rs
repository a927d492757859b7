//! Looks at the word that is being fetched, so that decode can hold fetch or send it on early in its cycle.

use picmode_isa::{Class, Op, Reg};

use super::decoder::{is_serial, question, stores};
use super::records::Kind;
use crate::late::MappedAlone;
use crate::matcher::Matcher;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Predecode {
    pub word: Signal<In, Word>,
    pub kind: Signal<Out, Kind>,
    /// It is a `sendi`, whose lines may skip words.
    pub skips: Signal<Out, Bit>,
    reads_rs1: Matcher,
    reads_rs2: Matcher,
    needs_rs1: Matcher,
    needs_rs2: Matcher,
    float: Matcher,
    float_store: Matcher,
    has_halves: Matcher,
    is_jal: Matcher,
    is_jalr: Matcher,
    is_leave: Matcher,
    is_sendi: Matcher,
    link_register: Fixed<Bits<5>>,
    has_return_stack: Fixed<Bit>,
    mapped_alone: MappedAlone,
}

/// Whether the second ALU can do the instruction's work.
fn can_defer(config: &Config, op: Op) -> bool {
    let suits = matches!(op.class(), Class::Alu | Class::Branch | Class::Tagged | Class::TaggedBranch);
    config.second_alu && suits && !is_serial(config, op)
}

impl Predecode {
    pub fn new(config: &Config) -> Self {
        let takes_rs2_later = |op: Op| can_defer(config, op) || config.second_alu && stores(op);
        Predecode {
            reads_rs1: question(config, &|op| op.format().reads_rs1()),
            reads_rs2: question(config, &|op| op.format().reads_rs2()),
            needs_rs1: question(config, &|op| op.format().reads_rs1() && !can_defer(config, op)),
            needs_rs2: question(config, &|op| op.format().reads_rs2() && !takes_rs2_later(op)),
            is_jal: question(config, &|op| op == Op::Jal),
            is_jalr: question(config, &|op| op == Op::Jalr),
            is_leave: question(config, &|op| op == Op::Leave),
            is_sendi: question(config, &|op| op == Op::Sendi),
            float: question(config, &|op| op.class() == Class::Float),
            float_store: question(config, &|op| op.class() == Class::FloatStore),
            has_halves: question(config, &|op| op == Op::Fld || op == Op::Fsd),
            link_register: fixed(Reg::RA.index() as u32),
            has_return_stack: Fixed::new(config.return_stack_entries != 0),
            ..Default::default()
        }
    }
}

impl Logic for Predecode {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_jal.word.next = self.word.val();
        self.is_jalr.word.next = self.word.val();
        self.is_leave.word.next = self.word.val();
        self.is_sendi.word.next = self.word.val();
        self.reads_rs1.word.next = self.word.val();
        self.reads_rs2.word.next = self.word.val();
        self.needs_rs1.word.next = self.word.val();
        self.needs_rs2.word.next = self.word.val();
        self.float.word.next = self.word.val();
        self.float_store.word.next = self.word.val();
        self.has_halves.word.next = self.word.val();
        self.kind.next.reads_rs1 = self.reads_rs1.yes.val();
        self.kind.next.reads_rs2 = self.reads_rs2.yes.val();
        self.kind.next.needs_rs1 = self.needs_rs1.yes.val();
        self.kind.next.needs_rs2 = self.needs_rs2.yes.val();
        self.kind.next.float = self.float.yes.val();
        self.kind.next.float_store = self.float_store.yes.val();
        self.kind.next.has_halves = self.has_halves.yes.val();
        self.kind.next.jal = self.is_jal.yes.val();
        self.kind.next.returns = self.has_return_stack.val()
            && (self.is_leave.yes.val()
                || (self.is_jalr.yes.val()
                    && self.word.val().get_bits::<5>(7) == 0
                    && self.word.val().get_bits::<5>(15) == self.link_register.val()));
        self.skips.next = self.is_sendi.yes.val();
    }
}
