//! Decode: reads the operands, waits for those that are not ready, and follows `jal` and returns that fetch did not.
//!
//! A jump right after a skip is a guard. It is predicted annulled, so it neither redirects nor moves the return stack.
//! An instruction for the FPU stays here until that has its result.

use super::decoder::Decoder;
use super::interlock::Interlock;
use super::operand::{Operand, RegisterPort};
use super::records::*;
use crate::float::{FloatRequest, FloatState, FloatStatus};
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
    pub detour: Signal<Out, Detour>,
    pub return_address: Signal<Out, Word>,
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
    pub float_state: Signal<In, FloatState>,
    pub float_request: Signal<Out, FloatRequest>,
    pub float_status: Signal<In, FloatStatus>,
    /// The sequencer restarts fetch; and does so for the second half of an access.
    pub restarts: Signal<In, Bit>,
    pub halfway: Signal<In, Bit>,

    decoder: Decoder,
    interlock: Interlock,
    ports: [RegisterPort; 2],
    /// `a`, `b` and `rs2` of the instruction.
    operands: [Operand; 3],
    returns: Vec<ReturnStack>,
    out: DFF<Decoded>,
    /// The instruction before this one was a skip that can annul it.
    guarded: DFF<Bit>,
    second_half: DFF<Bit>,
    first_half: Signal<Local, Bit>,
    high_half: Signal<Local, Bit>,
    present: Signal<Local, Bit>,
    awaits_fpu: Signal<Local, Bit>,
    step: Signal<Local, Step>,
    control: Signal<Local, Control>,
    issue: Signal<Local, Bit>,
    following: Signal<Local, Word>,
    target: Signal<Local, Word>,
    may_detour: Signal<Local, Bit>,
    /// The result of the instruction in execute will come from the memory stage, in time for the second ALU.
    result_follows: Signal<Local, Bit>,
    awaits_a: Signal<Local, Bit>,
    awaits_rs2: Signal<Local, Bit>,
    has_second_alu: Fixed<Bit>,
    has_checks: Fixed<Bit>,
    guessed_move: Signal<Local, StackMove>,
}

impl Decode {
    pub fn new(config: &Config) -> Self {
        let depth = config.return_stack_entries;
        Decode {
            decoder: Decoder::new(config),
            has_second_alu: Fixed::new(config.second_alu),
            has_checks: Fixed::new(config.has_checks()),
            ports: [RegisterPort::new(), RegisterPort::new()],
            returns: optional(depth != 0, || ReturnStack::new(depth)),
            ..Default::default()
        }
    }
}

impl Logic for Decode {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out, guarded, second_half);
        self.decoded.next = self.out.q.val();
        self.step.next = self.fetched.val().step;
        self.decoder.word.next = self.step.val().word;
        self.decoder.in_line.next = self.step.val().in_line;
        self.decoder.kind.next = self.fetched.val().kind;
        self.decoder.float_state.next = self.float_state.val();
        self.control.next = self.decoder.control.val();

        self.interlock.valid.next = self.fetched.val().valid;
        self.interlock.word.next = self.step.val().word;
        self.interlock.kind.next = self.fetched.val().kind;
        self.interlock.late.next = self.out.q.val().control.late;
        self.interlock.in_execute.next.valid = self.from_execute.val().pending;
        self.interlock.in_execute.next.rd = self.from_execute.val().rd;
        self.interlock.in_memory.next.valid = self.from_memory.val().pending;
        self.interlock.in_memory.next.rd = self.from_memory.val().rd;
        self.present.next = self.fetched.val().valid && !self.fetched.val().missed;
        self.first_half.next = self.present.val() && self.fetched.val().kind.has_halves && !self.second_half.q.val();
        self.awaits_fpu.next = self.present.val()
            && ((self.fetched.val().kind.float && !self.float_status.val().done)
                || (self.fetched.val().kind.float_store && self.float_status.val().loading));
        self.interlock.held.next = self.first_half.val() || self.awaits_fpu.val();
        self.stall.next = self.interlock.stall.val();
        self.float_request.next.valid =
            self.present.val() && self.fetched.val().kind.float && !self.interlock.waits.val();
        self.float_request.next.word = self.step.val().word;
        self.float_request.next.rounding = self.decoder.rounding.val();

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
        // A restart fetches the word again, and memory may have another by then.
        self.high_half.next = self.second_half.q.val() && self.fetched.val().kind.has_halves;
        if self.high_half.val() {
            self.operands[1].otherwise.next = self.decoder.high_offset.val();
        }
        self.operands[2].used.next = self.control.val().reads_rs2 || !self.has_second_alu.val();
        self.operands[2].otherwise.next = self.decoder.immediate.val();
        self.result_follows.next =
            self.has_second_alu.val() && self.from_execute.val().writes && self.from_execute.val().pending;
        self.awaits_a.next = self.result_follows.val()
            && self.control.val().reads_rs1
            && self.from_execute.val().rd == self.step.val().word.get_bits::<5>(15);
        self.awaits_rs2.next = self.result_follows.val()
            && self.control.val().reads_rs2
            && self.from_execute.val().rd == self.step.val().word.get_bits::<5>(20);
        self.issue.next =
            self.fetched.val().valid && !self.interlock.waits.val() && !self.awaits_fpu.val() && !self.discard.val();

        self.following.next = self.step.val().pc + 4;
        if self.has_checks.val() && self.step.val().in_line {
            self.following.next = self.guessed_pc.val();
        }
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

        self.may_detour.next = self.fetched.val().valid && !self.guarded.q.val() && !self.step.val().guess.branch.taken;
        self.detour.next.jumps = self.may_detour.val() && self.fetched.val().kind.jal;
        self.detour.next.returns = self.may_detour.val() && self.fetched.val().kind.returns;
        self.detour.next.target = self.target.val();

        if self.issue.val() {
            self.guarded.d.next = self.control.val().skip && !self.step.val().last;
            self.second_half.d.next = self.first_half.val();
        }
        if self.discard.val() {
            self.guarded.d.next = false;
            self.second_half.d.next = false;
        }
        if self.restarts.val() {
            self.second_half.d.next = self.halfway.val();
        }

        self.out.d.next.valid = self.issue.val();
        self.out.d.next.step = self.step.val();
        self.out.d.next.control = self.control.val();
        self.out.d.next.control.deferred = (self.awaits_a.val() || self.awaits_rs2.val()) && !self.control.val().store;
        self.out.d.next.pending = self.issue.val()
            && self.control.val().writes
            && !self.step.val().guess.line.valid
            && !self.control.val().check.steps
            && (self.control.val().load || self.control.val().multiply || self.awaits_a.val() || self.awaits_rs2.val());
        self.out.d.next.awaits_a = self.awaits_a.val();
        self.out.d.next.awaits_rs2 = self.awaits_rs2.val();
        self.out.d.next.cause = self.decoder.cause.val();
        if self.attention.val() && !self.step.val().in_line && !self.second_half.q.val() {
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
        self.out.d.next.control.first_half = self.first_half.val();
        self.out.d.next.control.second_half = self.high_half.val();
        // Only the second half answers for what fetch has guessed.
        if self.first_half.val() {
            self.out.d.next.following = self.step.val().pc;
            self.out.d.next.step.guess.branch.taken = false;
            self.out.d.next.step.guess.branch.known = false;
            self.out.d.next.step.guess.line.valid = false;
        }
        if self.detour.val().jumps {
            self.out.d.next.step.guess.branch.taken = true;
            self.out.d.next.guessed_pc = self.target.val();
        } else if self.detour.val().returns {
            self.out.d.next.step.guess.branch.taken = true;
            self.out.d.next.guessed_pc = self.return_address.val();
        }
    }
}
