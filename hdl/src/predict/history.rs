//! Two-bit counters chosen by the PC and by which way the latest branches went, as in McFarling's gshare.
//!
//! The history is twice as long as a row's number, and folded. It holds only branches that the table of targets knows, so
//! a check that never fails takes no room in it. As in that table, the PC is that of the instruction before the branch.
//! Nothing clears the counters: any value is as good a first guess as another.

use super::{BranchLesson, Counter};
use crate::prelude::*;
use crate::primitives::Ram;

#[derive(LogicBlock, Default)]
pub(super) struct History {
    pub clock: Signal<In, Clock>,
    /// As the ports of the branch predictor.
    pub read_enable: Signal<In, Bit>,
    pub next_pc: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    pub discard: Signal<In, Bit>,
    pub lesson: Signal<In, BranchLesson>,
    /// Fetch passes a branch that it knows, and takes it.
    pub passes: Signal<In, Bit>,
    pub taken: Signal<In, Bit>,
    /// The counter for the instruction at `pc`, and its row.
    pub pattern: Signal<Out, Bits<2>>,
    pub row: Signal<Out, Bits<14>>,
    /// The top bit of the next `pattern`.
    pub next_leans: Signal<Out, Bit>,
    counters: Ram<2, 1>,
    guessed: DFF<Word>,
    committed: DFF<Word>,
    /// The branch that discarded what was fetched has come to commit.
    recovers: DFF<Bit>,
    read_with: DFF<Word>,
    current: DFF<Bits<2>>,
    current_row: DFF<Bits<14>>,
    counter: Counter,
    folded: Signal<Local, Word>,
    learns: Signal<Local, Bit>,
    next_committed: Signal<Local, Word>,
    row_bits: Fixed<Bits<5>>,
    row_mask: Fixed<Word>,
}

impl History {
    pub fn new(entries: u32) -> Self {
        let (row_bits, row_mask) = (fixed(entries.ilog2()), fixed(entries - 1));
        History { counters: Ram::new(entries), row_bits, row_mask, ..Default::default() }
    }
}

impl Logic for History {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, guessed, committed, recovers, read_with, current, current_row);
        self.folded.next = (self.guessed.q.val() ^ (self.guessed.q.val() >> self.row_bits.val())) & self.row_mask.val();
        self.counters.clock.next = self.clock.val();
        self.counters.read_enable.next = self.read_enable.val();
        self.counters.read_address.next = (self.next_pc.val() >> 2) ^ self.folded.val();
        self.next_leans.next = self.counters.read_data.val().get_bit(1);
        if self.read_enable.val() {
            self.read_with.d.next = self.folded.val();
            self.current.d.next = self.counters.read_data.val();
            self.current_row.d.next = bit_cast::<14, 32>((self.pc.val() >> 2) ^ self.read_with.q.val());
        }
        self.pattern.next = self.current.q.val();
        self.row.next = self.current_row.q.val();

        self.learns.next =
            self.lesson.val().valid && self.lesson.val().guess.known && self.lesson.val().guess.conditional;
        self.counter.value.next = self.lesson.val().guess.pattern;
        self.counter.up.next = self.lesson.val().taken;
        self.counters.write_lanes.next = self.learns.val().into();
        self.counters.write_address.next = bit_cast::<32, 14>(self.lesson.val().guess.pattern_row);
        self.counters.write_data.next = self.counter.moved.val();

        self.next_committed.next = self.committed.q.val();
        if self.learns.val() {
            self.next_committed.next =
                (self.committed.q.val() << 1) | bit_cast::<32, 1>(self.lesson.val().taken.into());
        }
        self.committed.d.next = self.next_committed.val();
        self.recovers.d.next = self.discard.val();
        if self.recovers.q.val() {
            self.guessed.d.next = self.next_committed.val();
        } else if self.passes.val() {
            self.guessed.d.next = (self.guessed.q.val() << 1) | bit_cast::<32, 1>(self.taken.val().into());
        }
    }
}
