//! Fetch: one word a cycle, from the instruction cache or, behind a send, from a line of the PIC cache.
//!
//! Invariant: `pc` is the next instruction of normal mode, and the instruction cache and predictors show its row. They
//! get past any words that a line skips during its first slot, and then hold still, so normal mode resumes with no gap.

use super::predecode::Predecode;
use super::records::*;
use crate::cache::bus::{BusReply, BusRequest};
use crate::cache::instruction::InstructionCache;
use crate::late::{Select, SelectFlag};
use crate::predict::BranchLesson;
use crate::predict::branch::BranchPredictor;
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
    /// The restart is into a line, at `committed`, and `restart.pc` is where that ends.
    pub restart_in_line: Signal<In, Bit>,
    pub committed: Signal<In, EntryNumber>,
    /// That of the instruction which the sequencer has.
    pub held_pc: Signal<In, Word>,

    /// The PIC cache's read port: the word comes a cycle after its position, and holds while `read_line` is low.
    pub read_line: Signal<Out, Bit>,
    pub line_position: Signal<Out, EntryNumber>,
    pub line_word: Signal<In, LineWord>,
    /// The entry after that of `line_word`.
    pub next_position: Signal<In, EntryNumber>,

    pub branch_lesson: Signal<In, BranchLesson>,
    pub clear: Signal<In, Clear>,
    /// Starts a refill of the line of `held_pc`.
    pub refill: Signal<In, Bit>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    pub bus_free: Signal<In, Bit>,

    icache: InstructionCache,
    branches: Vec<BranchPredictor>,
    pc: DFF<Word>,
    in_line: DFF<Bit>,
    /// `pc` moves during this slot, by the words that a `sendi` in decode would skip.
    skips: DFF<Bit>,
    stride: Signal<Local, Bits<5>>,
    out: DFF<Fetched>,
    guess: Signal<Local, Guess>,
    predecode: Predecode,
    /// The two choices of the next PC that come late.
    jump: Select<32>,
    follow: Select<32>,
    detours: Signal<Local, Bit>,
    next_pc: Signal<Local, Word>,
    discard: Signal<Local, Bit>,
    moves: SelectFlag,
    /// The word now fetched is taken for a send with a line that has slots.
    enters: Signal<Local, Bit>,
    pc_moves: Signal<Local, Bit>,
    no_guess: Fixed<Guess>,
    has_xpic: Fixed<Bit>,
    has_checks: Fixed<Bit>,
}

impl Fetch {
    pub fn new(config: &Config) -> Self {
        Fetch {
            icache: InstructionCache::new(config),
            branches: optional(config.branch_predictor_entries != 0, || BranchPredictor::new(config)),
            predecode: Predecode::new(config),
            has_checks: Fixed::new(config.has_checks()),
            has_xpic: Fixed::new(config.has_xpic()),
            ..Default::default()
        }
    }
}

impl Logic for Fetch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pc, in_line, skips, out);
        self.fetched.next = self.out.q.val();
        self.guessed_pc.next = self.pc.q.val();

        self.discard.next = self.restart.val().valid || self.correction.val().valid;
        self.moves.when.next = self.stall.val();
        self.moves.then.next = self.discard.val();
        self.detours.next = self.from_decode.val().jumps || self.from_decode.val().returns;
        self.moves.otherwise.next =
            self.discard.val() || self.detours.val() || !self.in_line.q.val() || self.skips.q.val();
        self.pc_moves.next = self.moves.chosen.val();
        self.stride.next = 1.into();
        if self.skips.q.val() {
            self.stride.next = self.out.q.val().step.word.get_bits::<5>(7);
        }
        if self.restart.val().valid {
            self.jump.otherwise.next = self.restart.val().pc;
        } else if self.correction.val().valid {
            self.jump.otherwise.next = self.correction.val().pc;
        } else if self.from_decode.val().returns {
            self.jump.otherwise.next = self.return_address.val();
        } else if self.has_checks.val() {
            self.jump.otherwise.next = self.pc.q.val() + (bit_cast::<32, 5>(self.stride.val()) << 2);
        } else {
            self.jump.otherwise.next = self.pc.q.val() + 4;
        }
        self.jump.when.next = self.from_decode.val().jumps && !self.discard.val();
        self.jump.then.next = self.from_decode.val().target;
        self.follow.when.next =
            self.guess.val().branch.taken && !self.discard.val() && !self.detours.val() && !self.skips.q.val();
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
        self.icache.refill_address.next = self.held_pc.val();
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
            self.guess.next = self.branches[i].guess.val();
            self.follow.then.next = self.branches[i].target.val();
        }

        // The first slot of the guessed entry is read behind every instruction, and its tag with it.
        self.read_line.next = self.discard.val() || !self.stall.val();
        if self.restart.val().valid {
            self.line_position.next = self.committed.val();
        } else if self.in_line.q.val() {
            self.line_position.next = self.next_position.val();
        } else {
            self.line_position.next = self.guess.val().line.entry;
        }
        self.predecode.word.next = self.icache.word.val();
        self.enters.next = self.guess.val().line.valid
            && !self.guess.val().line.empty
            && !self.in_line.q.val()
            && !self.discard.val()
            && !self.detours.val();
        if self.read_line.val() {
            if self.discard.val() || self.detours.val() {
                self.in_line.d.next = self.restart.val().valid && self.restart_in_line.val();
            } else {
                self.in_line.d.next = self.enters.val() || (self.in_line.q.val() && !self.line_word.val().last);
            }
            self.skips.d.next = self.enters.val() && self.predecode.skips.val();
        }
        if !self.has_xpic.val() {
            self.in_line.d.next = false;
        }
        if !self.has_checks.val() {
            self.skips.d.next = false;
        }

        if !self.stall.val() {
            self.out.d.next.valid = !self.detours.val();
            self.out.d.next.missed = !self.in_line.q.val() && !self.icache.hit.val();
            self.out.d.next.step.in_line = self.in_line.q.val();
            self.out.d.next.step.last = self.line_word.val().last;
            if self.in_line.q.val() {
                self.out.d.next.step.word = self.line_word.val().word;
                self.out.d.next.kind = self.line_word.val().kind;
                self.out.d.next.step.guess = self.no_guess.val();
            } else {
                self.out.d.next.step.word = self.icache.word.val();
                self.out.d.next.kind = self.predecode.kind.val();
                self.out.d.next.step.guess = self.guess.val();
                self.out.d.next.step.pc = self.pc.q.val();
            }
            // A slot keeps the PC of the step before it.
            if self.has_xpic.val() && self.restart.val().valid {
                self.out.d.next.step.pc = self.held_pc.val();
            }
        }
        if self.discard.val() || self.busy.val() {
            self.out.d.next.valid = false;
        }
    }
}
