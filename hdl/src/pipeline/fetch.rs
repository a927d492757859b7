//! Fetch: one word a cycle, from the instruction cache or, behind a send, from a line of the PIC cache.
//!
//! Invariant: `pc` is the next instruction of normal mode, and the instruction cache and predictors show its row. They
//! hold still while a line streams, so normal mode resumes with no gap, and the send's PC is `pc - 4`.

use super::predecode::Predecode;
use super::records::*;
use crate::cache::bus::{BusReply, BusRequest};
use crate::cache::instruction::InstructionCache;
use crate::late::{Select, SelectFlag};
use crate::predict::BranchLesson;
use crate::predict::branch::BranchPredictor;
use crate::predict::line::{LineLesson, TypePredictor};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Fetch {
    pub clock: Signal<In, Clock>,
    pub fetched: Signal<Out, Fetched>,
    /// The next instruction of normal mode after the one in decode.
    pub guessed_pc: Signal<Out, Word>,
    /// Decode keeps its instruction.
    pub stall: Signal<In, Bit>,
    /// The sequencer is at work, and will restart fetch.
    pub busy: Signal<In, Bit>,

    /// Redirects, oldest instruction first. Decode's waits for the end of a stall.
    pub restart: Signal<In, Redirect>,
    pub correction: Signal<In, Redirect>,
    pub from_decode: Signal<In, Detour>,
    pub return_address: Signal<In, Word>,
    /// The restart is into a line, at `committed`, with `restart.pc` after its send.
    pub restart_in_line: Signal<In, Bit>,
    pub committed: Signal<In, LinePosition>,

    /// The PIC cache's read port: the word comes a cycle after its position, and holds while `read_line` is low.
    pub read_line: Signal<Out, Bit>,
    pub line_position: Signal<Out, LinePosition>,
    pub line_word: Signal<In, LineWord>,

    pub branch_lesson: Signal<In, BranchLesson>,
    pub line_lesson: Signal<In, LineLesson>,
    pub clear: Signal<In, Clear>,
    /// Starts a refill of the line of `refill_address`.
    pub refill: Signal<In, Bit>,
    pub refill_address: Signal<In, Word>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    pub bus_free: Signal<In, Bit>,

    icache: InstructionCache,
    branches: Vec<BranchPredictor>,
    types: Vec<TypePredictor>,
    pc: DFF<Word>,
    in_line: DFF<Bit>,
    position: DFF<LinePosition>,
    out: DFF<Fetched>,
    guess: Signal<Local, Guess>,
    predecode: Predecode,
    word: Signal<Local, Word>,
    /// The two choices of the next PC that come late.
    jump: Select<32>,
    follow: Select<32>,
    detours: Signal<Local, Bit>,
    next_pc: Signal<Local, Word>,
    discard: Signal<Local, Bit>,
    moves: SelectFlag,
    /// Chooses the next `in_line`, by whether the word now fetched is a guessed send.
    enters: SelectFlag,
    pc_moves: Signal<Local, Bit>,
    no_guess: Fixed<Guess>,
    has_xpic: Fixed<Bit>,
}

impl Fetch {
    pub fn new(config: &Config) -> Self {
        let (branches, types) = (config.branch_predictor_entries, config.type_predictor_entries);
        Fetch {
            icache: InstructionCache::new(config),
            branches: optional(branches != 0, || BranchPredictor::new(config)),
            predecode: Predecode::new(config),
            types: optional(config.has_xpic() && types != 0, || TypePredictor::new(types, config.pic_entries)),
            has_xpic: Fixed::new(config.has_xpic()),
            ..Default::default()
        }
    }
}

impl Logic for Fetch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pc, in_line, position, out);
        self.fetched.next = self.out.q.val();
        self.guessed_pc.next = self.pc.q.val();

        self.discard.next = self.restart.val().valid || self.correction.val().valid;
        self.moves.when.next = self.stall.val();
        self.moves.then.next = self.discard.val();
        self.detours.next = self.from_decode.val().jumps || self.from_decode.val().returns;
        self.moves.otherwise.next = self.discard.val() || self.detours.val() || !self.in_line.q.val();
        self.pc_moves.next = self.moves.chosen.val();
        if self.restart.val().valid {
            self.jump.otherwise.next = self.restart.val().pc;
        } else if self.correction.val().valid {
            self.jump.otherwise.next = self.correction.val().pc;
        } else if self.from_decode.val().returns {
            self.jump.otherwise.next = self.return_address.val();
        } else {
            self.jump.otherwise.next = self.pc.q.val() + 4;
        }
        self.jump.when.next = self.from_decode.val().jumps && !self.discard.val();
        self.jump.then.next = self.from_decode.val().target;
        self.follow.when.next = self.guess.val().branch.taken && !self.discard.val() && !self.detours.val();
        self.follow.otherwise.next = self.jump.chosen.val();
        self.next_pc.next = self.follow.chosen.val();
        if self.pc_moves.val() {
            self.pc.d.next = self.next_pc.val() & 0xffff_fffc_u64;
        }

        self.icache.clock.next = self.clock.val();
        self.icache.read_enable.next = self.pc_moves.val();
        self.icache.read_address.next = self.next_pc.val();
        self.icache.address.next = self.pc.q.val();
        self.icache.clear.next = self.clear.val();
        self.icache.refill.next = self.refill.val();
        self.icache.refill_address.next = self.refill_address.val();
        self.icache.bus_reply.next = self.bus_reply.val();
        self.icache.bus_free.next = self.bus_free.val();
        self.bus_request.next = self.icache.bus_request.val();

        self.guess.next = self.no_guess.val();
        self.follow.then.next = 0.into();
        for i in 0..self.branches.len() {
            self.branches[i].clock.next = self.clock.val();
            self.branches[i].read_enable.next = self.pc_moves.val();
            self.branches[i].next_pc.next = self.next_pc.val();
            self.branches[i].pc.next = self.pc.q.val();
            self.branches[i].issues.next = !self.stall.val() && !self.detours.val() && !self.in_line.q.val();
            self.branches[i].discard.next = self.discard.val();
            self.branches[i].return_address.next = self.return_address.val();
            // The stack lags behind a jump in decode, and behind one that has just sent fetch on. Bit 2 marks jumps.
            self.branches[i].may_return.next = self.out.q.val().valid
                && !(self.out.q.val().step.guess.branch.taken && self.out.q.val().step.word.get_bit(2));
            self.branches[i].lesson.next = self.branch_lesson.val();
            self.branches[i].clear.next = self.clear.val();
            self.guess.next.branch = self.branches[i].guess.val();
            self.follow.then.next = self.branches[i].target.val();
        }
        for i in 0..self.types.len() {
            self.types[i].clock.next = self.clock.val();
            self.types[i].read_enable.next = self.pc_moves.val();
            self.types[i].next_pc.next = self.next_pc.val();
            self.types[i].pc.next = self.pc.q.val();
            self.types[i].lesson.next = self.line_lesson.val();
            self.types[i].clear.next = self.clear.val();
            self.guess.next.line = self.types[i].guess.val();
        }

        // The first slot of the guessed entry is read behind every instruction, so the address never waits for a tag.
        self.read_line.next = self.discard.val() || !self.stall.val();
        if self.restart.val().valid {
            self.line_position.next = self.committed.val();
        } else if self.in_line.q.val() {
            self.line_position.next.entry = self.position.q.val().entry;
            self.line_position.next.slot = self.position.q.val().slot + 1;
        } else {
            self.line_position.next.entry = self.guess.val().line.entry;
            self.line_position.next.slot = 0.into();
        }
        self.enters.when.next = self.guess.val().line.valid;
        if self.discard.val() || self.detours.val() {
            self.enters.then.next = self.restart.val().valid && self.restart_in_line.val();
            self.enters.otherwise.next = self.restart.val().valid && self.restart_in_line.val();
        } else {
            self.enters.then.next = !self.guess.val().line.empty;
            self.enters.otherwise.next = false;
            if self.in_line.q.val() {
                self.enters.then.next = !self.line_word.val().last;
                self.enters.otherwise.next = !self.line_word.val().last;
            }
        }
        if !self.has_xpic.val() {
            self.in_line.d.next = false;
        } else if self.read_line.val() {
            self.position.d.next = self.line_position.val();
            self.in_line.d.next = self.enters.chosen.val();
        }

        self.word.next = self.icache.word.val();
        if self.in_line.q.val() {
            self.word.next = self.line_word.val().word;
        }
        self.predecode.in_line.next = self.in_line.q.val();
        self.predecode.word.next = self.word.val();
        if !self.stall.val() {
            self.out.d.next.step.word = self.word.val();
            self.out.d.next.kind = self.predecode.kind.val();
            self.out.d.next.valid = !self.detours.val();
            self.out.d.next.missed = !self.in_line.q.val() && !self.icache.hit.val();
            self.out.d.next.step.in_line = self.in_line.q.val();
            self.out.d.next.step.last = self.line_word.val().last;
            if self.in_line.q.val() {
                self.out.d.next.step.pc = self.pc.q.val() - 4;
                self.out.d.next.step.guess = self.no_guess.val();
            } else {
                self.out.d.next.step.pc = self.pc.q.val();
                self.out.d.next.step.guess = self.guess.val();
            }
        }
        if self.discard.val() || self.busy.val() {
            self.out.d.next.valid = false;
        }
    }
}
