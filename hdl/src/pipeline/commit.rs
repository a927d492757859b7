//! Commit: the only place where an instruction changes a register, memory or a predictor.

use super::records::*;
use crate::cache::data::Store;
use crate::predict::BranchLesson;
use crate::predict::return_stack::StackMove;
use crate::prelude::*;

/// What happened to the instruction in commit in this cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Retiring {
    /// It retires, or passes annulled.
    pub valid: Bit,
    /// It retires as a send.
    pub sent: Bit,
    /// Were it to retire, a slot of a line would come next.
    pub line_follows: Bit,
    /// Fetch was right about its line, or the lack of one, even if the sequencer had to find that out.
    pub guessed_line: Bit,
    /// The type that it supplies, if it sends.
    pub ty: Word,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Commit {
    pub clock: Signal<In, Clock>,
    pub accessed: Signal<In, Accessed>,
    /// The high word of its product.
    pub product: Signal<In, Word>,
    /// The sequencer has the instruction, and retires it with `finish`, or as a send with a valid line in `found`.
    pub busy: Signal<In, Bit>,
    pub finish: Signal<In, Bit>,
    pub found: Signal<In, LineGuess>,
    /// That line was in the PIC cache already.
    pub cached: Signal<In, Bit>,
    pub retiring: Signal<Out, Retiring>,
    /// `pending` means that the register is not written in this cycle.
    pub forward: Signal<Out, Forward>,
    /// The instruction's store, whether or not it retires in this cycle.
    pub store: Signal<Out, Store>,
    /// The next slot to commit, while in a line.
    pub position: Signal<Out, LinePosition>,
    pub stack_move: Signal<Out, StackMove>,
    pub branch_lesson: Signal<Out, BranchLesson>,

    next_slot: DFF<LinePosition>,
    outcome: Signal<Local, Outcome>,
    control: Signal<Local, Control>,
    step: Signal<Local, Step>,
    line: Signal<Local, LineGuess>,
    guess: Signal<Local, LineGuess>,
    /// It retires without the sequencer, as every call does.
    quick: Signal<Local, Bit>,
    low_half: Signal<Local, Word>,
    ways: Fixed<EntryNumber>,
    has_checks: Fixed<Bit>,

    assert_only_the_sequencer_finishes: Assertion,
}

impl Commit {
    pub fn new(config: &Config) -> Self {
        Commit { ways: fixed(config.pic_ways), has_checks: Fixed::new(config.has_checks()), ..Default::default() }
    }
}

impl Logic for Commit {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, next_slot);
        self.outcome.next = self.accessed.val().outcome;
        self.control.next = self.outcome.val().control;
        self.step.next = self.outcome.val().step;
        self.quick.next = self.accessed.val().valid && !self.busy.val();
        self.guess.next = self.step.val().guess.line;
        self.line.next = self.found.val();
        if self.accessed.val().valid {
            self.line.next = self.guess.val();
            self.line.next.valid = self.guess.val().valid && self.control.val().may_send;
        }
        self.retiring.next.valid = self.quick.val() || self.finish.val() || self.found.val().valid;
        if self.finish.val() || self.found.val().valid {
            self.assert_only_the_sequencer_finishes.next =
                self.busy.val() && !self.accessed.val().valid && self.finish.val() != self.found.val().valid;
        }
        self.retiring.next.sent = self.retiring.val().valid && self.line.val().valid;
        self.retiring.next.ty = self.accessed.val().value;
        if self.has_checks.val() && !self.control.val().send {
            self.retiring.next.ty = 0.into();
        }
        self.retiring.next.guessed_line = self.accessed.val().valid
            || (self.finish.val() && !self.guess.val().valid)
            || (self.cached.val()
                && self.guess.val().valid
                && self.guess.val().entry == self.found.val().entry
                && self.guess.val().empty == self.found.val().empty);
        self.retiring.next.line_follows = (self.line.val().valid && !self.line.val().empty)
            || (self.step.val().in_line
                && !self.step.val().last
                && !self.control.val().branch
                && !self.control.val().jump);
        self.position.next = self.next_slot.q.val();
        if self.retiring.val().valid {
            self.next_slot.d.next.entry = self.next_slot.q.val().entry + self.ways.val();
            self.next_slot.d.next.slot = self.next_slot.q.val().slot + 1;
            if self.line.val().valid {
                self.next_slot.d.next.entry = self.line.val().entry;
                self.next_slot.d.next.slot = 0.into();
            }
        }

        self.forward.next.value = self.accessed.val().value;
        if self.control.val().late {
            self.forward.next.value = self.product.val();
        }
        // While the sequencer works there is nobody left to forward to, so `writes` need not wait for its verdict.
        self.forward.next.writes =
            self.control.val().writes && !self.outcome.val().failed && (self.accessed.val().valid || self.busy.val());
        self.forward.next.pending = !self.quick.val() && !self.finish.val();
        self.forward.next.rd = self.step.val().word.get_bits::<5>(7);

        self.store.next.address = self.outcome.val().address;
        self.store.next.lanes = 0.into();
        if self.control.val().store
            && !(self.has_checks.val() && self.outcome.val().failed)
            && (self.accessed.val().valid || self.busy.val())
        {
            self.store.next.lanes = self.outcome.val().lanes;
        }
        self.low_half.next = self.outcome.val().rs2 & 0xffff;
        if self.control.val().byte {
            self.low_half.next = ((self.outcome.val().rs2 & 0xff) << 8) | (self.outcome.val().rs2 & 0xff);
        }
        self.store.next.data = self.outcome.val().rs2;
        if self.control.val().byte || self.control.val().half {
            self.store.next.data = (self.low_half.val() << 16) | self.low_half.val();
        }

        self.stack_move.next.push = self.quick.val() && self.control.val().call;
        self.stack_move.next.pop = (self.quick.val() || self.finish.val()) && self.control.val().returns;
        self.stack_move.next.link = self.outcome.val().result;

        // All slots and types of a site share one PC, so a line teaches the branch predictor nothing.
        self.branch_lesson.next.valid = self.retiring.val().valid && !self.step.val().in_line;
        self.branch_lesson.next.pc = self.step.val().pc;
        self.branch_lesson.next.guess = self.step.val().guess.branch;
        self.branch_lesson.next.sends =
            self.line.val().valid || (self.control.val().may_send && !self.control.val().branch);
        self.branch_lesson.next.is_check = !self.control.val().send;
        self.branch_lesson.next.transfers = self.control.val().branch || self.control.val().jump;
        self.branch_lesson.next.conditional = self.control.val().branch;
        self.branch_lesson.next.indirect = self.control.val().indirect;
        self.branch_lesson.next.returns = self.control.val().returns;
        self.branch_lesson.next.taken = self.outcome.val().taken || self.control.val().check.leaves;
        self.branch_lesson.next.target = self.outcome.val().next_pc;
        self.branch_lesson.next.line = self.line.val();
        self.branch_lesson.next.was_right = self.retiring.val().guessed_line && !self.outcome.val().mispredicted;
    }
}
