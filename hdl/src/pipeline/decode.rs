//! Decode: reads the operands, waits for those that are not ready, and follows `jal` and returns that fetch did not.
//!
//! A jump right after a skip is a guard. It is predicted annulled, so it neither redirects nor moves the return stack.

use super::decoder::Decoder;
use super::operand::Operand;
use super::records::*;
use crate::predict::return_stack::{ReturnStack, StackMove};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Decode {
    pub clock: Signal<In, Clock>,
    pub fetched: Signal<In, Fetched>,
    pub guessed_pc: Signal<In, Word>,
    pub decoded: Signal<Out, Decoded>,
    pub stall: Signal<Out, Bit>,
    /// It takes effect only without `stall`.
    pub redirect: Signal<Out, Redirect>,
    /// An older instruction discards this one.
    pub discard: Signal<In, Bit>,
    /// An interrupt or a halt is waiting for an instruction in normal mode.
    pub attention: Signal<In, Bit>,
    pub from_execute: Signal<In, Forward>,
    pub from_memory: Signal<In, Forward>,
    pub from_commit: Signal<In, Forward>,
    /// The call or return that retires.
    pub committed_move: Signal<In, StackMove>,
    /// The memory stage holds an instruction.
    pub memory_valid: Signal<In, Bit>,

    decoder: Decoder,
    rs1: Operand,
    rs2: Operand,
    returns: Vec<ReturnStack>,
    out: DFF<Decoded>,
    /// The instruction before this one was a skip that can annul it.
    guarded: DFF<Bit>,
    step: Signal<Local, Step>,
    control: Signal<Local, Control>,
    issue: Signal<Local, Bit>,
    following: Signal<Local, Word>,
    target: Signal<Local, Word>,
    return_address: Signal<Local, Word>,
    guessed_move: Signal<Local, StackMove>,
}

impl Decode {
    pub fn new(config: &Config) -> Self {
        let depth = config.return_stack_entries;
        Decode {
            decoder: Decoder::new(config),
            rs1: Operand::new(),
            rs2: Operand::new(),
            returns: optional(depth != 0, || ReturnStack::new(depth)),
            ..Default::default()
        }
    }
}

impl Logic for Decode {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out, guarded);
        clock!(self, clock, rs1, rs2);
        self.decoded.next = self.out.q.val();
        self.step.next = self.fetched.val().step;
        self.decoder.word.next = self.step.val().word;
        self.decoder.in_line.next = self.step.val().in_line;
        self.control.next = self.decoder.control.val();

        self.rs1.register.next = self.step.val().word.get_bits::<5>(15);
        self.rs1.used.next = self.control.val().reads_rs1;
        self.rs1.otherwise.next = 0.into();
        if self.decoder.uses_pc.val() {
            self.rs1.otherwise.next = self.step.val().pc;
        }
        self.rs1.from_execute.next = self.from_execute.val();
        self.rs1.from_memory.next = self.from_memory.val();
        self.rs1.from_commit.next = self.from_commit.val();
        self.rs2.register.next = self.step.val().word.get_bits::<5>(20);
        self.rs2.used.next = true;
        self.rs2.otherwise.next = 0.into();
        self.rs2.from_execute.next = self.from_execute.val();
        self.rs2.from_memory.next = self.from_memory.val();
        self.rs2.from_commit.next = self.from_commit.val();
        self.stall.next = self.fetched.val().valid
            && (self.rs1.pending.val() || (self.control.val().reads_rs2 && self.rs2.pending.val()));
        self.issue.next = self.fetched.val().valid && !self.stall.val() && !self.discard.val();

        self.following.next = self.step.val().pc + 4;
        self.target.next = self.step.val().pc + self.decoder.offset.val();
        self.guessed_move.next.push = self.issue.val() && !self.guarded.q.val() && self.control.val().call;
        self.guessed_move.next.pop = self.issue.val() && !self.guarded.q.val() && self.control.val().returns;
        self.guessed_move.next.link = self.following.val();
        self.return_address.next = 0.into();
        for i in 0..self.returns.len() {
            self.returns[i].clock.next = self.clock.val();
            self.returns[i].guessed.next = self.guessed_move.val();
            self.returns[i].committed.next = self.committed_move.val();
            self.returns[i].drained.next =
                !self.fetched.val().valid && !self.out.q.val().valid && !self.memory_valid.val();
            self.return_address.next = self.returns[i].top.val();
        }

        self.redirect.next.valid = self.fetched.val().valid
            && !self.guarded.q.val()
            && (self.control.val().returns
                || (self.control.val().jump && !self.control.val().indirect && !self.step.val().guess.branch.taken));
        // Bit 3 alone tells `jal` from `jalr`.
        self.redirect.next.pc = self.return_address.val();
        if self.step.val().word.get_bit(3) {
            self.redirect.next.pc = self.target.val();
        }

        if self.issue.val() {
            self.guarded.d.next = self.control.val().skip && !self.step.val().last;
        }
        if self.discard.val() {
            self.guarded.d.next = false;
        }

        self.out.d.next.valid = self.issue.val();
        self.out.d.next.step = self.step.val();
        self.out.d.next.control = self.control.val();
        self.out.d.next.cause = self.decoder.cause.val();
        if self.attention.val() && !self.step.val().in_line {
            self.out.d.next.task = Task::Attend;
        } else if self.fetched.val().missed {
            self.out.d.next.task = Task::Refill;
        } else {
            self.out.d.next.task = self.decoder.asks_for.val();
        }
        self.out.d.next.a = self.rs1.value.val();
        self.out.d.next.b = self.rs2.value.val();
        if self.decoder.uses_immediate.val() {
            self.out.d.next.b = self.decoder.immediate.val();
        }
        self.out.d.next.rs2 = self.rs2.value.val();
        self.out.d.next.following = self.following.val();
        self.out.d.next.target = self.target.val();
        self.out.d.next.guessed_pc = self.guessed_pc.val();
        if self.redirect.val().valid {
            self.out.d.next.step.guess.branch.taken = true;
            self.out.d.next.guessed_pc = self.redirect.val().pc;
        }
    }
}
