//! A direct-mapped table of targets with two-bit counters. A right guess costs no cycle.
//!
//! A branch's row is that of the instruction fetched *before* it. The row is then in flip-flops by the time the branch is
//! fetched, which takes block RAM's slow output out of the loop from one PC to the next.
//!
//! A row is, from the top: 18 bits of target, 11 of tag, whether it is a return's, whether a branch's, the trust in
//! [`History`], the counter, and a valid bit. The target's other bits are the branch's own, so a jump out of its MiB is
//! not entered. A branch that is not taken rewrites the lowest 9 bits only, which keeps the target.

use super::history::History;
use super::{BranchLesson, Counter};
use crate::pipeline::records::{BranchGuess, Clear};
use crate::prelude::*;
use crate::primitives::Ram;

#[derive(LogicBlock, Default)]
pub(crate) struct BranchPredictor {
    pub clock: Signal<In, Clock>,
    /// Fetch moves on to `next_pc`, which must be `pc` from the next cycle on.
    pub read_enable: Signal<In, Bit>,
    pub next_pc: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    /// The instruction at `pc` goes on to decode; everything that was fetched is discarded.
    pub issues: Signal<In, Bit>,
    pub discard: Signal<In, Bit>,
    /// The top of the return stack, and whether every call and return before `pc` has moved it.
    pub return_address: Signal<In, Word>,
    pub may_return: Signal<In, Bit>,
    pub guess: Signal<Out, BranchGuess>,
    pub target: Signal<Out, Word>,
    pub lesson: Signal<In, BranchLesson>,
    pub clear: Signal<In, Clear>,
    rows: Ram<36, 4>,
    history: Vec<History>,
    entry: DFF<Bits<36>>,
    row: DFF<Bits<13>>,
    /// The top bit of whichever counter decides.
    leans: DFF<Bit>,
    own: Counter,
    trust: Counter,
    taught: Signal<Local, BranchGuess>,
    counters: Signal<Local, Bits<4>>,
    keep: Signal<Local, Bit>,
}

impl BranchPredictor {
    pub fn new(config: &Config) -> Self {
        BranchPredictor {
            rows: Ram::new(config.branch_predictor_entries),
            history: optional(config.history_entries != 0, || History::new(config.history_entries)),
            ..Default::default()
        }
    }
}

impl Logic for BranchPredictor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, entry, row, leans);
        self.rows.clock.next = self.clock.val();
        self.rows.read_enable.next = self.read_enable.val();
        self.rows.read_address.next = self.next_pc.val() >> 2;
        if self.read_enable.val() {
            self.entry.d.next = self.rows.read_data.val();
            self.row.d.next = self.pc.val().get_bits::<13>(2);
            self.leans.d.next = self.rows.read_data.val().get_bit(2);
        }
        self.guess.next.row = self.row.q.val();
        self.guess.next.known = self.entry.q.val().get_bit(0)
            && self.entry.q.val().get_bits::<11>(7)
                == (self.pc.val().get_bits::<11>(2) ^ self.pc.val().get_bits::<11>(13));
        self.guess.next.strength = self.entry.q.val().get_bits::<2>(1);
        self.guess.next.trust = self.entry.q.val().get_bits::<2>(3);
        self.guess.next.conditional = self.entry.q.val().get_bit(5);
        self.guess.next.taken =
            self.guess.val().known && self.leans.q.val() && (self.may_return.val() || !self.entry.q.val().get_bit(6));
        self.target.next =
            (self.pc.val() & 0xfff0_0000_u64) | (bit_cast::<32, 18>(self.entry.q.val().get_bits::<18>(18)) << 2);
        if self.entry.q.val().get_bit(6) {
            self.target.next = self.return_address.val();
        }

        self.taught.next = self.lesson.val().guess;
        self.own.value.next = self.taught.val().strength;
        self.own.up.next = self.lesson.val().taken;
        self.trust.value.next = self.taught.val().trust;
        self.trust.up.next = self.taught.val().pattern.get_bit(1) == self.lesson.val().taken;
        self.counters.next = (bit_cast::<4, 2>(self.taught.val().trust) << 2) | bit_cast::<4, 2>(self.own.moved.val());

        self.guess.next.pattern = 0.into();
        self.guess.next.pattern_row = 0.into();
        for i in 0..self.history.len() {
            self.history[i].clock.next = self.clock.val();
            self.history[i].read_enable.next = self.read_enable.val();
            self.history[i].next_pc.next = self.next_pc.val();
            self.history[i].pc.next = self.pc.val();
            self.history[i].passes.next = self.issues.val() && self.guess.val().known && self.guess.val().conditional;
            self.history[i].taken.next = self.leans.q.val();
            self.history[i].discard.next = self.discard.val();
            self.history[i].lesson.next = self.lesson.val();
            self.guess.next.pattern = self.history[i].pattern.val();
            self.guess.next.pattern_row = self.history[i].row.val();
            if self.read_enable.val() && self.rows.read_data.val().get_bit(4) {
                self.leans.d.next = self.history[i].next_leans.val();
            }
            if self.lesson.val().conditional
                && self.taught.val().pattern.get_bit(1) != self.taught.val().strength.get_bit(1)
            {
                self.counters.next =
                    (bit_cast::<4, 2>(self.trust.moved.val()) << 2) | bit_cast::<4, 2>(self.own.moved.val());
            }
        }
        if !self.taught.val().known || !self.lesson.val().conditional {
            self.counters.next = 2.into();
        }
        self.keep.next = !self.clear.val().guesses
            && (self.lesson.val().returns
                || (self.lesson.val().transfers
                    && self.lesson.val().target.get_bits::<12>(20) == self.lesson.val().pc.get_bits::<12>(20)));

        self.rows.write_data.next = (bit_cast::<36, 32>(self.lesson.val().target >> 2) << 18)
            | (bit_cast::<36, 32>(((self.lesson.val().pc >> 2) ^ (self.lesson.val().pc >> 13)) & 0x7ff) << 7)
            | (bit_cast::<36, 1>(self.lesson.val().returns.into()) << 6)
            | (bit_cast::<36, 1>(self.lesson.val().conditional.into()) << 5)
            | (bit_cast::<36, 4>(self.counters.val()) << 1)
            | bit_cast::<36, 1>(self.keep.val().into());
        self.rows.write_address.next = bit_cast::<32, 13>(self.taught.val().row);
        self.rows.write_lanes.next = 0.into();
        if self.clear.val().guesses {
            self.rows.write_address.next = bit_cast::<32, 14>(self.clear.val().row);
            self.rows.write_lanes.next = 1.into();
        } else if self.lesson.val().valid && self.lesson.val().taken && self.keep.val() {
            self.rows.write_lanes.next = 15.into();
        } else if self.lesson.val().valid && self.taught.val().known {
            self.rows.write_lanes.next = 1.into();
        }
    }
}
