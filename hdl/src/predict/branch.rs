//! A direct-mapped table of targets with two-bit counters. A right guess costs no cycle.
//!
//! A branch's row is that of the instruction fetched *before* it. The row is then in flip-flops by the time the branch is
//! fetched, which takes block RAM's slow output out of the loop from one PC to the next.
//!
//! A row is, from the top: 18 bits of target, 11 of tag, the counter, and a valid bit. The target's other bits are the
//! branch's own, so a jump out of its MiB is not entered. A branch that is not taken rewrites the lowest byte only, which
//! keeps the target.

use crate::pipeline::records::{BranchGuess, Clear};
use crate::prelude::*;
use crate::primitives::Ram;

/// An instruction that retired, and what had been guessed about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BranchLesson {
    pub valid: Bit,
    pub pc: Word,
    pub guess: BranchGuess,
    /// It is a branch or jump that this table should hold.
    pub predictable: Bit,
    pub taken: Bit,
    pub target: Word,
}

#[derive(LogicBlock, Default)]
pub(crate) struct BranchPredictor {
    pub clock: Signal<In, Clock>,
    /// Fetch moves on to `next_pc`, which must be `pc` from the next cycle on.
    pub read_enable: Signal<In, Bit>,
    pub next_pc: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    pub guess: Signal<Out, BranchGuess>,
    pub target: Signal<Out, Word>,
    pub lesson: Signal<In, BranchLesson>,
    pub clear: Signal<In, Clear>,
    rows: Ram<32, 4>,
    entry: DFF<Word>,
    row: DFF<Bits<13>>,
    strength: Signal<Local, Bits<2>>,
    keep: Signal<Local, Bit>,
}

impl BranchPredictor {
    pub fn new(entries: u32) -> Self {
        BranchPredictor { rows: Ram::new(entries), ..Default::default() }
    }
}

impl Logic for BranchPredictor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, entry, row);
        self.rows.clock.next = self.clock.val();
        self.rows.read_enable.next = self.read_enable.val();
        self.rows.read_address.next = self.next_pc.val() >> 2;
        if self.read_enable.val() {
            self.entry.d.next = self.rows.read_data.val();
            self.row.d.next = self.pc.val().get_bits::<13>(2);
        }
        self.guess.next.row = self.row.q.val();
        self.guess.next.known = self.entry.q.val().get_bit(0)
            && self.entry.q.val().get_bits::<11>(3)
                == (self.pc.val().get_bits::<11>(2) ^ self.pc.val().get_bits::<11>(13));
        self.guess.next.strength = self.entry.q.val().get_bits::<2>(1);
        self.guess.next.taken = self.guess.val().known && self.entry.q.val().get_bit(2);
        self.target.next = (self.pc.val() & 0xfff0_0000_u64) | ((self.entry.q.val() >> 14) << 2);

        self.strength.next = self.lesson.val().guess.strength;
        if !self.lesson.val().guess.known {
            self.strength.next = 2.into();
        } else if self.lesson.val().taken && self.lesson.val().guess.strength != 3 {
            self.strength.next = self.lesson.val().guess.strength + 1;
        } else if !self.lesson.val().taken && self.lesson.val().guess.strength != 0 {
            self.strength.next = self.lesson.val().guess.strength - 1;
        }
        self.keep.next = self.lesson.val().predictable
            && self.lesson.val().target.get_bits::<12>(20) == self.lesson.val().pc.get_bits::<12>(20)
            && !self.clear.val().guesses;

        self.rows.write_data.next = ((self.lesson.val().target >> 2) << 14)
            | ((((self.lesson.val().pc >> 2) ^ (self.lesson.val().pc >> 13)) & 0x7ff) << 3)
            | (bit_cast::<32, 2>(self.strength.val()) << 1)
            | bit_cast::<32, 1>(self.keep.val().into());
        self.rows.write_address.next = bit_cast::<32, 13>(self.lesson.val().guess.row);
        self.rows.write_lanes.next = 0.into();
        if self.clear.val().guesses {
            self.rows.write_address.next = bit_cast::<32, 14>(self.clear.val().row);
            self.rows.write_lanes.next = 1.into();
        } else if self.lesson.val().valid && self.lesson.val().taken && self.keep.val() {
            self.rows.write_lanes.next = 15.into();
        } else if self.lesson.val().valid && self.lesson.val().guess.known {
            self.rows.write_lanes.next = 1.into();
        }
    }
}
