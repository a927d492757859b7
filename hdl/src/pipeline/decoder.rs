//! What an instruction's word says. Each flag is a question put to the instruction table.
//!
//! For a word that is not `legal`, the other outputs mean nothing.

use picmode_isa::{Class, Format, Op, Reg};

use super::records::*;
use crate::float::FloatState;
use crate::matcher::{Matcher, Pattern};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Decoder {
    pub word: Signal<In, Word>,
    pub in_line: Signal<In, Bit>,
    pub kind: Signal<In, Kind>,
    pub float_state: Signal<In, FloatState>,
    pub control: Signal<Out, Control>,
    pub asks_for: Signal<Out, Task>,
    pub cause: Signal<Out, CauseCode>,
    /// The first operand is the PC, and not `rs1` or zero.
    pub uses_pc: Signal<Out, Bit>,
    /// The second operand is `immediate`, and not `rs2`.
    pub uses_immediate: Signal<Out, Bit>,
    pub immediate: Signal<Out, Word>,
    /// That of the second half of `fld` or `fsd`.
    pub high_offset: Signal<Out, Word>,
    /// The rounding mode that applies.
    pub rounding: Signal<Out, Bits<3>>,
    /// The distance to the target of a branch or `jal`.
    pub offset: Signal<Out, Word>,

    legal: Matcher,
    only_outside_line: Matcher,
    writes_rd: Matcher,
    adds_to_pc: Matcher,
    takes_rs2: Matcher,
    upper_immediate: Matcher,
    csr_immediate: Matcher,
    no_immediate: Matcher,
    subtract: Matcher,
    bitwise: Matcher,
    shift: Matcher,
    set_if_less: Matcher,
    compares_unsigned: Matcher,
    load: Matcher,
    store: Matcher,
    one_byte: Matcher,
    two_bytes: Matcher,
    multiply: Matcher,
    serial: Matcher,
    branch: Matcher,
    jal: Matcher,
    jalr: Matcher,
    skip: Matcher,
    send: Matcher,
    may_send: Matcher,
    checks_tags: Matcher,
    sendi: Matcher,
    index: Matcher,
    swb: Matcher,
    enter: Matcher,
    leave: Matcher,
    steps: Matcher,
    needs_fpu: Matcher,
    rounds: Matcher,
    writes_float: Matcher,
    csr: Matcher,
    fence_i: Matcher,
    mret: Matcher,
    ecall: Matcher,
    ebreak: Matcher,
    sign: Signal<Local, Word>,
    low_offset: Signal<Local, Word>,
    is_uneven: Signal<Local, Bit>,
    causes: Fixed<Causes>,
    link_register: Fixed<Bits<5>>,
    has_checks: Fixed<Bit>,
}

fn patterns(config: &Config, chosen: &dyn Fn(Op) -> bool) -> Vec<Pattern> {
    let ops = Op::ALL.iter().copied().filter(|&op| config.has_op(op));
    ops.filter(|&op| chosen(op)).map(|op| Pattern { mask: op.mask(), bits: op.bits() }).collect()
}

/// Tells the instructions for which `holds` from the core's other instructions.
pub(super) fn question(config: &Config, holds: &dyn Fn(Op) -> bool) -> Matcher {
    Matcher::separating(&patterns(config, holds), &patterns(config, &|op| !holds(op)))
}

/// Whether the sequencer waits for one of the serial units.
pub(super) fn is_serial(config: &Config, op: Op) -> bool {
    op.class() == Class::Divide || (config.serial_arithmetic && (op.class() == Class::Multiply || shifts(op)))
}

pub(super) fn stores(op: Op) -> bool {
    matches!(op.class(), Class::Store | Class::FloatStore) || matches!(op, Op::Swb | Op::Enter)
}

fn shifts(op: Op) -> bool {
    matches!(op, Op::Sll | Op::Srl | Op::Sra | Op::Slli | Op::Srli | Op::Srai)
}

impl Decoder {
    pub fn new(config: &Config) -> Self {
        use Op::*;
        let when = |holds: &dyn Fn(Op) -> bool| question(config, holds);
        let one_of = |chosen: &[Op]| when(&|op| chosen.contains(&op));
        let class = |class| when(&|op| op.class() == class);

        let serial = |op| is_serial(config, op);
        Decoder {
            legal: Matcher::exactly(&patterns(config, &|_| true)),
            only_outside_line: when(&|op| !op.legal_in_line()),
            writes_rd: when(&|op| op.format().writes_rd()),
            adds_to_pc: one_of(&[Auipc]),
            takes_rs2: when(&|op| op.format().reads_rs2() && !stores(op) && op != Index && !serial(op)),
            upper_immediate: when(&|op| op.format() == Format::Upper),
            csr_immediate: when(&|op| op.format() == Format::CsrImmediate),
            // These add zero, which carries `rs1` to commit as their result.
            no_immediate: when(&|op| op.format() == Format::Csr || serial(op)),
            subtract: one_of(&[Sub, Tsub, Tsubi]),
            bitwise: one_of(&[And, Or, Xor, Andi, Ori, Xori]),
            shift: when(&|op| shifts(op) && !serial(op)),
            set_if_less: one_of(&[Slt, Sltu, Slti, Sltiu]),
            compares_unsigned: one_of(&[Sltu, Sltiu, Bltu, Bgeu, Skltu, Skgeu, Skltiu, Skgeiu]),
            load: when(&|op| {
                matches!(op.class(), Class::Load | Class::FloatLoad) || [Send, Sendi, Index, Leave].contains(&op)
            }),
            store: when(&stores),
            one_byte: one_of(&[Lb, Lbu, Sb]),
            two_bytes: one_of(&[Lh, Lhu, Sh]),
            multiply: when(&|op| op.class() == Class::Multiply && !serial(op)),
            serial: when(&serial),
            branch: when(&|op| matches!(op.class(), Class::Branch | Class::TaggedBranch)),
            jal: one_of(&[Jal]),
            jalr: one_of(&[Jalr]),
            skip: class(Class::Skip),
            send: one_of(&[Send, Sendr, Sendi]),
            may_send: when(&Op::may_send),
            checks_tags: when(&|op| matches!(op.class(), Class::Tagged | Class::TaggedBranch)),
            sendi: one_of(&[Sendi]),
            index: one_of(&[Index]),
            swb: one_of(&[Swb]),
            enter: one_of(&[Enter]),
            leave: one_of(&[Leave]),
            steps: one_of(&[Index, Enter, Leave]),
            has_checks: Fixed::new(config.has_checks()),
            needs_fpu: when(&|op| op.extension().needs_fpu()),
            rounds: when(&|op| op.format().rounds()),
            writes_float: when(&|op| op.format().floats()[0]),
            csr: class(Class::Csr),
            fence_i: one_of(&[FenceI]),
            mret: one_of(&[Mret]),
            ecall: one_of(&[Ecall]),
            ebreak: one_of(&[Ebreak]),
            causes: causes(),
            link_register: fixed(Reg::RA.index() as u32),
            ..Default::default()
        }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.legal.word.next = self.word.val();
        self.only_outside_line.word.next = self.word.val();
        self.writes_rd.word.next = self.word.val();
        self.adds_to_pc.word.next = self.word.val();
        self.takes_rs2.word.next = self.word.val();
        self.upper_immediate.word.next = self.word.val();
        self.csr_immediate.word.next = self.word.val();
        self.no_immediate.word.next = self.word.val();
        self.subtract.word.next = self.word.val();
        self.bitwise.word.next = self.word.val();
        self.shift.word.next = self.word.val();
        self.set_if_less.word.next = self.word.val();
        self.compares_unsigned.word.next = self.word.val();
        self.load.word.next = self.word.val();
        self.store.word.next = self.word.val();
        self.one_byte.word.next = self.word.val();
        self.two_bytes.word.next = self.word.val();
        self.multiply.word.next = self.word.val();
        self.serial.word.next = self.word.val();
        self.branch.word.next = self.word.val();
        self.jal.word.next = self.word.val();
        self.jalr.word.next = self.word.val();
        self.skip.word.next = self.word.val();
        self.send.word.next = self.word.val();
        self.checks_tags.word.next = self.word.val();
        self.may_send.word.next = self.word.val();
        self.sendi.word.next = self.word.val();
        self.index.word.next = self.word.val();
        self.swb.word.next = self.word.val();
        self.enter.word.next = self.word.val();
        self.leave.word.next = self.word.val();
        self.steps.word.next = self.word.val();
        self.needs_fpu.word.next = self.word.val();
        self.rounds.word.next = self.word.val();
        self.writes_float.word.next = self.word.val();
        self.csr.word.next = self.word.val();
        self.fence_i.word.next = self.word.val();
        self.mret.word.next = self.word.val();
        self.ecall.word.next = self.word.val();
        self.ebreak.word.next = self.word.val();

        self.control.next.reads_rs1 = self.kind.val().reads_rs1;
        self.control.next.reads_rs2 = self.kind.val().reads_rs2;
        self.control.next.writes = self.writes_rd.yes.val() && self.word.val().get_bits::<5>(7).any();
        self.control.next.late = self.multiply.yes.val() && self.word.val().get_bits::<2>(12).any();
        self.control.next.deferred = false;
        self.control.next.alu.subtract = self.subtract.yes.val();
        self.control.next.alu.bitwise = self.bitwise.yes.val();
        self.control.next.alu.shift = self.shift.yes.val();
        self.control.next.alu.set_if_less = self.set_if_less.yes.val();
        self.control.next.alu.compares_unsigned = self.compares_unsigned.yes.val();
        self.control.next.load = self.load.yes.val();
        self.control.next.store = self.store.yes.val();
        self.control.next.byte = self.one_byte.yes.val();
        self.control.next.half = self.two_bytes.yes.val();
        self.control.next.multiply = self.multiply.yes.val();
        self.control.next.branch = self.branch.yes.val();
        self.control.next.jump = self.jal.yes.val() || self.jalr.yes.val();
        self.control.next.indirect = self.jalr.yes.val();
        self.control.next.call =
            self.control.val().jump && self.word.val().get_bits::<5>(7) == self.link_register.val();
        self.control.next.returns = self.kind.val().returns;
        self.control.next.skip = self.skip.yes.val();
        self.control.next.send = self.send.yes.val();
        self.control.next.tagged = self.checks_tags.yes.val();
        self.control.next.may_send = self.may_send.yes.val();
        self.control.next.check.expects = self.sendi.yes.val();
        self.control.next.check.index = self.index.yes.val();
        self.control.next.check.barrier = self.swb.yes.val();
        self.control.next.check.enters = self.enter.yes.val();
        self.control.next.check.leaves = self.leave.yes.val();
        self.control.next.check.steps = self.steps.yes.val();
        self.control.next.float = self.kind.val().float;
        self.control.next.writes_float = self.writes_float.yes.val();
        self.control.next.float_store = self.kind.val().float_store;
        self.control.next.first_half = false;
        self.control.next.second_half = false;

        self.rounding.next = self.word.val().get_bits::<3>(12);
        if self.word.val().get_bits::<3>(12).all() {
            self.rounding.next = self.float_state.val().rounding;
        }

        self.asks_for.next = Task::Raise;
        self.cause.next = self.causes.val().illegal;
        if self.legal.yes.val()
            && !(self.in_line.val() && self.only_outside_line.yes.val())
            && (self.in_line.val() || !self.skip.yes.val())
            && (self.float_state.val().on || !self.needs_fpu.yes.val())
            && !(self.rounds.yes.val() && self.rounding.val() > 4)
        {
            if self.ecall.yes.val() {
                self.cause.next = self.causes.val().environment_call;
            } else if self.ebreak.yes.val() {
                self.cause.next = self.causes.val().breakpoint;
            } else if self.csr.yes.val() {
                self.asks_for.next = Task::Csr;
            } else if self.serial.yes.val() {
                self.asks_for.next = Task::Calculate;
            } else if self.fence_i.yes.val() {
                self.asks_for.next = Task::Fence;
            } else if self.mret.yes.val() {
                self.asks_for.next = Task::Return;
            } else {
                self.asks_for.next = Task::None;
            }
        }

        self.uses_pc.next = self.adds_to_pc.yes.val();
        self.uses_immediate.next = !self.takes_rs2.yes.val();
        self.sign.next = 0.into();
        if self.word.val().get_bit(31) {
            self.sign.next = 0xffff_ffff_u64.into();
        }
        if self.no_immediate.yes.val() {
            self.immediate.next = 0.into();
        } else if self.sendi.yes.val() {
            self.immediate.next = 0xffff_ffff_u64.into();
        } else if self.steps.yes.val() {
            // Where they access: the length, the top word of the frame that ends, or that of the new one.
            if !self.word.val().get_bit(12) {
                self.immediate.next = (self.word.val() >> 25) & 0x3f;
            } else if self.word.val().get_bit(31) {
                self.immediate.next = (self.word.val() >> 23) & 0xfc;
            } else {
                self.immediate.next = 0xffff_fffc_u64.into();
            }
        } else if self.upper_immediate.yes.val() {
            self.immediate.next = self.word.val() & 0xffff_f000_u64;
        } else if self.csr_immediate.yes.val() {
            self.immediate.next = (self.word.val() >> 15) & 0x1f;
        } else if self.store.yes.val() {
            self.immediate.next =
                (self.sign.val() << 12) | ((self.word.val() >> 20) & 0xfe0) | ((self.word.val() >> 7) & 0x1f);
        } else {
            self.immediate.next = (self.sign.val() << 12) | (self.word.val() >> 20);
        }
        // Bit 5 alone tells a store from a load.
        self.low_offset.next = (self.sign.val() << 12) | (self.word.val() >> 20);
        if self.word.val().get_bit(5) {
            self.low_offset.next =
                (self.sign.val() << 12) | ((self.word.val() >> 20) & 0xfe0) | ((self.word.val() >> 7) & 0x1f);
        }
        self.high_offset.next = self.low_offset.val() + 4;
        // In a tagged branch, which bit 3 marks, the offset's lowest bit belongs to the opcode.
        self.is_uneven.next = self.word.val().get_bit(8) && !(self.has_checks.val() && self.word.val().get_bit(3));
        // Bit 2 alone tells `jal` from a branch, and this choice lies on the way to the next fetch address.
        if self.word.val().get_bit(2) {
            self.offset.next = (self.sign.val() << 20)
                | (self.word.val() & 0xf_f000)
                | ((self.word.val() >> 9) & 0x800)
                | ((self.word.val() >> 20) & 0x7fe);
        } else {
            self.offset.next = (self.sign.val() << 12)
                | ((self.word.val() << 4) & 0x800)
                | ((self.word.val() >> 20) & 0x7e0)
                | ((self.word.val() >> 7) & 0x1c)
                | (bit_cast::<32, 1>(self.is_uneven.val().into()) << 1);
        }
    }
}
