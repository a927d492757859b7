//! Execute: computes results and addresses, resolves branches and skips, and checks tags.
//!
//! An annulled slot goes on to commit with its control cleared, so that slots stay countable there.

use super::alu::Alu;
use super::records::*;
use crate::late::Select;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Execute {
    pub clock: Signal<In, Clock>,
    pub decoded: Signal<In, Decoded>,
    pub executed: Signal<Out, Executed>,
    /// An older instruction discards this one.
    pub discard: Signal<In, Bit>,
    pub forward: Signal<Out, Forward>,
    /// The integer that the FPU has made, and the register that a store takes from it.
    pub from_float: Signal<In, Word>,
    pub float_to_store: Signal<In, Bits<64>>,
    /// The result of the instruction in the memory stage.
    pub awaited: Signal<In, Word>,
    /// The address that the data cache should read in this cycle.
    pub address: Signal<Out, Word>,
    pub lanes: Signal<Out, Bits<4>>,
    /// The tag of the entry that was guessed for this instruction.
    pub line_check: Signal<In, LineCheck>,

    alu: Alu,
    out: DFF<Executed>,
    /// The next valid instruction is annulled.
    annul: DFF<Bit>,
    step: Signal<Local, Step>,
    control: Signal<Local, Control>,
    taken: Signal<Local, Bit>,
    /// Fetch has gone on into a line, and this instruction can have one.
    line_is_guessed: Signal<Local, Bit>,
    /// What `index`, `enter` or `leave` adds to `rs1`.
    stride: Signal<Local, Word>,
    is_branch: Signal<Local, Bit>,
    target_was_guessed: Signal<Local, Bit>,
    wrong_if_taken: Signal<Local, Bit>,
    wrong_unless_taken: Signal<Local, Bit>,
    rs1: Select<32>,
    rs2: Select<32>,
    nothing: Fixed<Control>,
    /// With no predictor and no return stack, fetch goes only to the target of a `jal`, which decode has computed.
    follows_only_jal: Fixed<Bit>,
    has_checks: Fixed<Bit>,
}

impl Execute {
    pub fn new(config: &Config) -> Self {
        let follows_only_jal = Fixed::new(config.branch_predictor_entries == 0 && config.return_stack_entries == 0);
        Execute {
            alu: Alu::new(config),
            follows_only_jal,
            has_checks: Fixed::new(config.has_checks()),
            ..Default::default()
        }
    }
}

impl Logic for Execute {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out, annul);
        self.executed.next = self.out.q.val();
        self.step.next = self.decoded.val().step;
        self.control.next = self.decoded.val().control;
        if self.annul.q.val() {
            self.control.next = self.nothing.val();
        }

        self.alu.control.next = self.decoded.val().control.alu;
        self.alu.word.next = self.step.val().word;
        self.alu.a.next = self.decoded.val().a;
        self.alu.b.next = self.decoded.val().b;
        self.alu.used.next = !self.decoded.val().control.jump
            && !self.decoded.val().control.branch
            && !self.decoded.val().control.float
            && !self.decoded.val().control.check.steps;
        // Of the last two, only `leave` has bit 31 set.
        if self.decoded.val().control.check.index {
            self.stride.next = self.decoded.val().rs2 << 1;
        } else if self.step.val().word.get_bit(31) {
            self.stride.next = (self.step.val().word >> 23) & 0xfc | 3;
        } else {
            self.stride.next = !((self.step.val().word >> 23) & 0xfc | 3);
        }
        self.alu.passes.next = self.decoded.val().control.check.steps;
        self.alu.passed.next = 0.into();
        if self.has_checks.val() {
            self.alu.passed.next = self.decoded.val().a + self.stride.val() + self.step.val().word.get_bit(31);
        }
        self.alu.otherwise.next = self.decoded.val().following;
        if self.decoded.val().control.float {
            self.alu.otherwise.next = self.from_float.val();
        } else if self.decoded.val().control.check.steps {
            self.alu.otherwise.next = 0.into();
        }
        self.address.next = self.alu.sum.val();

        // A check that is guessed to fail gives its line no result.
        self.forward.next.writes =
            self.decoded.val().valid && self.control.val().writes && !self.step.val().guess.line.valid;
        self.forward.next.rd = self.step.val().word.get_bits::<5>(7);
        self.forward.next.pending = self.decoded.val().pending;
        self.forward.next.value = self.alu.result.val();

        if self.decoded.val().valid {
            self.annul.d.next = self.control.val().skip && !self.step.val().last && self.alu.condition.val();
        }
        if self.discard.val() {
            self.annul.d.next = false;
        }

        self.taken.next = self.control.val().jump
            || (self.control.val().branch && (self.control.val().deferred || self.alu.condition.val()));
        if self.follows_only_jal.val() {
            self.target_was_guessed.next = true;
        } else if self.decoded.val().control.indirect {
            // Comparing `rs1` is a whole addition quicker than comparing the target. An offset is never guessed right.
            self.target_was_guessed.next =
                self.decoded.val().a == self.decoded.val().guessed_pc && self.step.val().word.get_bits::<12>(20) == 0;
        } else {
            self.target_was_guessed.next = self.decoded.val().target == self.decoded.val().guessed_pc;
        }
        // The memory stage judges the guess of a line, and the target of `leave`.
        self.line_is_guessed.next = self.step.val().guess.line.valid && self.control.val().may_send;
        self.wrong_if_taken.next = !self.line_is_guessed.val()
            && (!self.step.val().guess.branch.taken
                || !self.target_was_guessed.val()
                || self.step.val().guess.line.valid);
        // Fetch may have gone to a target, on through a line that this branch ends, or into a line behind no send.
        self.wrong_unless_taken.next = !self.control.val().check.leaves
            && (self.step.val().guess.branch.taken
                || (self.control.val().branch && self.step.val().in_line && !self.step.val().last)
                || (self.step.val().guess.line.valid && !self.control.val().may_send));

        if self.step.val().guess.line.valid {
            self.out.d.next.outcome.expected = self.line_check.val().ty;
        } else if self.decoded.val().control.check.leaves {
            self.out.d.next.outcome.expected = self.decoded.val().guessed_pc;
        } else {
            self.out.d.next.outcome.expected = self.step.val().word >> 20;
        }
        // `sendi` has no line for the type that it names, and fetch skips words only during a slot.
        self.out.d.next.doubted = self.step.val().guess.line.valid
            && ((self.control.val().may_send && !self.line_check.val().same_site)
                || self.control.val().check.index
                || self.control.val().check.leaves
                || (self.control.val().check.expects
                    && (self.line_check.val().ty.get_bits::<12>(0) == self.step.val().word.get_bits::<12>(20)
                        || (self.step.val().guess.line.empty && self.step.val().word.get_bits::<5>(7).any()))));

        self.out.d.next.valid = self.decoded.val().valid && !self.discard.val();
        self.out.d.next.task = self.decoded.val().task;
        if self.annul.q.val() {
            self.out.d.next.task = Task::None;
        }
        self.out.d.next.cause = self.decoded.val().cause;
        self.out.d.next.outcome.step = self.step.val();
        self.out.d.next.outcome.control = self.control.val();
        self.out.d.next.outcome.annulled = self.annul.q.val();
        self.out.d.next.outcome.result = self.forward.val().value;
        self.out.d.next.outcome.address = self.forward.val().value;
        if self.has_checks.val() {
            self.out.d.next.outcome.address = self.alu.sum.val();
        }
        if self.decoded.val().control.byte {
            self.lanes.next = bits::<4>(1) << self.alu.sum.val().get_bits::<2>(0);
        } else if self.decoded.val().control.half {
            self.lanes.next = bits::<4>(3) << self.alu.sum.val().get_bits::<2>(0);
        } else {
            self.lanes.next = 15.into();
        }
        self.out.d.next.outcome.lanes = self.lanes.val();
        self.rs1.when.next = self.decoded.val().awaits_a;
        self.rs1.then.next = self.awaited.val();
        self.rs1.otherwise.next = self.decoded.val().a;
        self.out.d.next.outcome.rs1 = self.rs1.chosen.val();
        self.rs2.when.next = self.decoded.val().awaits_rs2;
        self.rs2.then.next = self.awaited.val();
        if !self.decoded.val().control.float_store {
            self.rs2.otherwise.next = self.decoded.val().rs2;
        } else if self.decoded.val().control.second_half {
            self.rs2.otherwise.next = self.float_to_store.val().get_bits::<32>(32);
        } else {
            self.rs2.otherwise.next = self.float_to_store.val().get_bits::<32>(0);
        }
        self.out.d.next.outcome.rs2 = self.rs2.chosen.val();
        self.out.d.next.wrong_if_taken = self.wrong_if_taken.val();
        self.out.d.next.wrong_unless_taken = self.wrong_unless_taken.val();
        self.out.d.next.outcome.taken = self.taken.val();
        if !self.taken.val() {
            self.out.d.next.outcome.next_pc = self.decoded.val().following;
            self.out.d.next.outcome.mispredicted = self.wrong_unless_taken.val();
        } else {
            self.out.d.next.outcome.next_pc = self.decoded.val().target;
            if self.decoded.val().control.indirect {
                self.out.d.next.outcome.next_pc = self.alu.sum.val() & 0xffff_fffe_u64;
            }
            self.out.d.next.outcome.mispredicted = self.wrong_if_taken.val() && !self.control.val().deferred;
        }

        self.is_branch.next = self.has_checks.val() && self.decoded.val().control.branch;
        self.out.d.next.outcome.failed = self.control.val().tagged
            && !self.control.val().deferred
            && (self.decoded.val().a.get_bit(0)
                || self.decoded.val().b.get_bit(0)
                || (self.alu.overflow.val() && !self.is_branch.val()));
        self.out.d.next.to_integer = false;
        if self.control.val().send && self.control.val().load && !self.decoded.val().a.get_bit(0) {
            self.out.d.next.to_integer = true;
            self.out.d.next.outcome.control.load = false;
        }
    }
}
