//! Execute: computes results and addresses, resolves branches and skips, and checks tags.
//!
//! An annulled slot goes on to commit with its control cleared, so that slots stay countable there.

use super::alu::Alu;
use super::records::*;
use crate::late::Select;
use crate::pic::cache::Pair;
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
    /// The PC and type of a send, unless it has to load its type.
    pub pair: Signal<Out, Pair>,

    alu: Alu,
    out: DFF<Executed>,
    /// The next valid instruction is annulled.
    annul: DFF<Bit>,
    step: Signal<Local, Step>,
    control: Signal<Local, Control>,
    taken: Signal<Local, Bit>,
    target_was_guessed: Signal<Local, Bit>,
    wrong_if_taken: Signal<Local, Bit>,
    wrong_unless_taken: Signal<Local, Bit>,
    rs1: Select<32>,
    rs2: Select<32>,
    nothing: Fixed<Control>,
    /// With no predictor and no return stack, fetch goes only to the target of a `jal`, which decode has computed.
    follows_only_jal: Fixed<Bit>,
}

impl Execute {
    pub fn new(config: &Config) -> Self {
        let follows_only_jal = Fixed::new(config.branch_predictor_entries == 0 && config.return_stack_entries == 0);
        Execute { alu: Alu::new(config), follows_only_jal, ..Default::default() }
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
        self.alu.used.next =
            !self.decoded.val().control.jump && !self.decoded.val().control.branch && !self.decoded.val().control.float;
        self.alu.passes.next = false;
        self.alu.passed.next = 0.into();
        self.alu.otherwise.next = self.decoded.val().following;
        if self.decoded.val().control.float {
            self.alu.otherwise.next = self.from_float.val();
        }
        self.address.next = self.alu.sum.val();
        self.pair.next.pc = self.step.val().pc;
        self.pair.next.ty = self.decoded.val().a;
        if self.decoded.val().control.load {
            self.pair.next.ty = 0.into();
        }

        self.forward.next.writes = self.decoded.val().valid && self.control.val().writes;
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
        self.wrong_if_taken.next =
            !self.step.val().guess.branch.taken || !self.target_was_guessed.val() || self.step.val().guess.line.valid;
        // Fetch may have gone to a target, on through a line that this branch ends, or into a line behind no send.
        self.wrong_unless_taken.next = self.step.val().guess.branch.taken
            || (self.control.val().branch && self.step.val().in_line && !self.step.val().last)
            || (self.step.val().guess.line.valid && !self.control.val().send);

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

        self.out.d.next.outcome.failed = self.control.val().tagged
            && !self.control.val().deferred
            && (self.decoded.val().a.get_bit(0) || self.decoded.val().b.get_bit(0) || self.alu.overflow.val());
        self.out.d.next.to_integer = false;
        if self.control.val().send && self.control.val().load && !self.decoded.val().a.get_bit(0) {
            self.out.d.next.to_integer = true;
            self.out.d.next.outcome.control.load = false;
        }
    }
}
