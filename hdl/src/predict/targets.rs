//! The type predictor: the target of an indirect jump or the line of a send, by its PC and by where the latest such
//! instructions went.
//!
//! It names an entry of the PIC cache and not a type, so fetch can stream the line with no lookup. Rows have no tags, and
//! nothing clears them: a branch predictor's row learns whether to trust them. As there, the PC is that of the instruction before.

use super::Target;
use crate::prelude::*;
use crate::primitives::Ram;

#[derive(LogicBlock, Default)]
pub(super) struct Targets {
    pub clock: Signal<In, Clock>,
    /// As the ports of the branch predictor.
    pub read_enable: Signal<In, Bit>,
    pub next_pc: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    pub discard: Signal<In, Bit>,
    /// Fetch passes such an instruction, and goes to `followed`.
    pub passes: Signal<In, Bit>,
    pub followed: Signal<In, Target>,
    /// One retires, for which `lesson_row` was read.
    pub learns: Signal<In, Bit>,
    pub lesson_row: Signal<In, Bits<13>>,
    pub lesson: Signal<In, Target>,
    /// The target for the instruction after that at `pc`; and the row for the one at `pc`.
    pub next_target: Signal<Out, Target>,
    pub row: Signal<Out, Bits<13>>,
    rows: Ram<18, 1>,
    guessed: DFF<Bits<13>>,
    committed: DFF<Bits<13>>,
    recovers: DFF<Bit>,
    read_with: DFF<Bits<13>>,
    current_row: DFF<Bits<13>>,
    next_committed: Signal<Local, Bits<13>>,
}

impl Targets {
    pub fn new(entries: u32) -> Self {
        Targets { rows: Ram::new(entries), ..Default::default() }
    }
}

impl Logic for Targets {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, guessed, committed, recovers, read_with, current_row);
        self.rows.clock.next = self.clock.val();
        self.rows.read_enable.next = self.read_enable.val();
        self.rows.read_address.next = (self.next_pc.val() >> 2) ^ bit_cast::<32, 13>(self.guessed.q.val());
        self.next_target.next = self.rows.read_data.val();
        if self.read_enable.val() {
            self.read_with.d.next = self.guessed.q.val();
            self.current_row.d.next = self.pc.val().get_bits::<13>(2) ^ self.read_with.q.val();
        }
        self.row.next = self.current_row.q.val();
        self.rows.write_lanes.next = self.learns.val().into();
        self.rows.write_address.next = bit_cast::<32, 13>(self.lesson_row.val());
        self.rows.write_data.next = self.lesson.val();

        // Each target moves the older ones up by three bits, so a row's number tells of the last three or four.
        self.next_committed.next = self.committed.q.val();
        if self.learns.val() {
            self.next_committed.next = (self.committed.q.val() << 3)
                ^ bit_cast::<13, 18>(self.lesson.val() ^ (self.lesson.val() >> 8) ^ (self.lesson.val() >> 17));
        }
        self.committed.d.next = self.next_committed.val();
        self.recovers.d.next = self.discard.val();
        if self.recovers.q.val() {
            self.guessed.d.next = self.next_committed.val();
        } else if self.passes.val() {
            self.guessed.d.next = (self.guessed.q.val() << 3)
                ^ bit_cast::<13, 18>(self.followed.val() ^ (self.followed.val() >> 8) ^ (self.followed.val() >> 17));
        }
    }
}
