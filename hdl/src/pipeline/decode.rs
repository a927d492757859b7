//! Decode: reads the operands, waits for those that are not ready, and follows `jal` and returns that fetch did not.
//!
//! A jump right after a skip is a guard. It is predicted annulled, so it neither redirects nor moves the return stack.

use super::decoder::Decoder;
use super::operand::{Operand, RegisterPort};
use super::records::*;
use super::steering::Steering;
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
    steering: Steering,
    ports: [RegisterPort; 2],
    /// `a`, `b` and `rs2` of the instruction.
    operands: [Operand; 3],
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
            steering: Steering::new(config),
            ports: [RegisterPort::new(), RegisterPort::new()],
            returns: optional(depth != 0, || ReturnStack::new(depth)),
            ..Default::default()
        }
    }
}

impl Logic for Decode {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out, guarded);
        self.decoded.next = self.out.q.val();
        self.step.next = self.fetched.val().step;
        self.decoder.word.next = self.step.val().word;
        self.decoder.in_line.next = self.step.val().in_line;
        self.decoder.returns.next = self.steering.returns.val();
        self.control.next = self.decoder.control.val();

        self.steering.valid.next = self.fetched.val().valid;
        self.steering.word.next = self.step.val().word;
        self.steering.guarded.next = self.guarded.q.val();
        self.steering.followed.next = self.step.val().guess.branch.taken;
        self.steering.in_execute.next.valid = self.from_execute.val().pending;
        self.steering.in_execute.next.rd = self.from_execute.val().rd;
        self.steering.in_memory.next.valid = self.from_memory.val().pending;
        self.steering.in_memory.next.rd = self.from_memory.val().rd;
        self.stall.next = self.steering.stall.val();

        for i in 0..2 {
            self.ports[i].clock.next = self.clock.val();
            self.ports[i].from_commit.next = self.from_commit.val();
        }
        self.ports[0].register.next = self.step.val().word.get_bits::<5>(15);
        self.ports[1].register.next = self.step.val().word.get_bits::<5>(20);
        for i in 0..3 {
            self.operands[i].register.next = self.step.val().word.get_bits::<5>(20);
            self.operands[i].stored.next = self.ports[1].value.val();
            self.operands[i].otherwise.next = 0.into();
            self.operands[i].from_execute.next = self.from_execute.val();
            self.operands[i].from_memory.next = self.from_memory.val();
        }
        self.operands[0].register.next = self.step.val().word.get_bits::<5>(15);
        self.operands[0].stored.next = self.ports[0].value.val();
        self.operands[0].used.next = self.control.val().reads_rs1;
        if self.decoder.uses_pc.val() {
            self.operands[0].otherwise.next = self.step.val().pc;
        }
        self.operands[1].used.next = !self.decoder.uses_immediate.val();
        self.operands[1].otherwise.next = self.decoder.immediate.val();
        self.operands[2].used.next = true;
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
            self.returns[i].calling.next = self.fetched.val().valid && !self.guarded.q.val() && self.control.val().call;
            self.returns[i].committed.next = self.committed_move.val();
            self.returns[i].drained.next =
                !self.fetched.val().valid && !self.out.q.val().valid && !self.memory_valid.val();
            self.return_address.next = self.returns[i].top.val();
        }

        self.redirect.next.valid = self.steering.redirects.val();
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
        self.out.d.next.a = self.operands[0].value.val();
        self.out.d.next.b = self.operands[1].value.val();
        self.out.d.next.rs2 = self.operands[2].value.val();
        self.out.d.next.following = self.following.val();
        self.out.d.next.target = self.target.val();
        self.out.d.next.guessed_pc = self.guessed_pc.val();
        if self.redirect.val().valid {
            self.out.d.next.step.guess.branch.taken = true;
            self.out.d.next.guessed_pc = self.redirect.val().pc;
        }
    }
}
