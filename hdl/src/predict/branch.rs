//! A direct-mapped table of targets with two-bit counters, for branches, jumps and sends. A right guess costs no cycle.
//!
//! A branch's row is that of the instruction fetched *before* it. The row is then in flip-flops by the time the branch is
//! fetched, which takes block RAM's slow output out of the loop from one PC to the next.
//!
//! A row is, from the top: the [`Target`], 11 bits of tag, the kind, the trust in history, the counter, and a valid bit. The
//! kinds are 0 for a jump, whose counter is 3 if it is indirect, 1 for a branch, 2 for a return and 3 for a send. A target's
//! other bits are the branch's own, so a jump out of its MiB is not entered. A branch that is not taken, or a check that
//! passes, rewrites the lowest 9 bits only, which keeps the target, and takes no row that it does not have.

use super::history::History;
use super::targets::Targets;
use super::{BranchLesson, Counter, Target};
use crate::pipeline::records::{BranchGuess, Clear, Guess};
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
    pub guess: Signal<Out, Guess>,
    pub target: Signal<Out, Word>,
    pub lesson: Signal<In, BranchLesson>,
    pub clear: Signal<In, Clear>,
    rows: Ram<36, 4>,
    history: Vec<History>,
    targets: Vec<Targets>,
    /// The row for `pc`, with the target that it trusts.
    entry: DFF<Bits<36>>,
    row: DFF<Bits<13>>,
    rival: DFF<Target>,
    /// Whichever counter or target decides says to branch; to enter a line.
    leans: DFF<Bit>,
    enters: DFF<Bit>,
    own: Counter,
    trust: Counter,
    /// The row that is read, and its kind.
    read: Signal<Local, Bits<36>>,
    kind: Signal<Local, Bits<2>>,
    /// What history says of the same instruction.
    usual: Signal<Local, Target>,
    taught: Signal<Local, BranchGuess>,
    /// The lesson is of a send; went to a target; which one.
    sends: Signal<Local, Bit>,
    went: Signal<Local, Bit>,
    reached: Signal<Local, Target>,
    rival_was_right: Signal<Local, Bit>,
    counters: Signal<Local, Bits<4>>,
    keep: Signal<Local, Bit>,
    predicts_lines: Fixed<Bit>,
    entry_mask: Fixed<EntryNumber>,
}

impl BranchPredictor {
    pub fn new(config: &Config) -> Self {
        BranchPredictor {
            rows: Ram::new(config.branch_predictor_entries),
            history: optional(config.history_entries != 0, || History::new(config.history_entries)),
            targets: optional(config.type_predictor_entries != 0, || Targets::new(config.type_predictor_entries)),
            predicts_lines: Fixed::new(config.predicts_lines()),
            entry_mask: fixed((config.pic_sets() * config.pic_ways).saturating_sub(1)),
            ..Default::default()
        }
    }
}

impl Logic for BranchPredictor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, entry, row, rival, leans, enters);
        self.rows.clock.next = self.clock.val();
        self.rows.read_enable.next = self.read_enable.val();
        self.rows.read_address.next = self.next_pc.val() >> 2;
        self.read.next = self.rows.read_data.val();
        self.kind.next = self.read.val().get_bits::<2>(5);
        if self.read_enable.val() {
            self.entry.d.next = self.read.val();
            self.row.d.next = self.pc.val().get_bits::<13>(2);
            self.leans.d.next = self.read.val().get_bit(2) && self.kind.val() != 3;
            self.enters.d.next = self.read.val().get_bit(2) && self.kind.val() == 3;
        }
        self.guess.next.branch.row = self.row.q.val();
        self.guess.next.branch.known = self.entry.q.val().get_bit(0)
            && self.entry.q.val().get_bits::<11>(7)
                == (self.pc.val().get_bits::<11>(2) ^ self.pc.val().get_bits::<11>(13));
        self.guess.next.branch.strength = self.entry.q.val().get_bits::<2>(1);
        self.guess.next.branch.trust = self.entry.q.val().get_bits::<2>(3);
        self.guess.next.branch.conditional = self.entry.q.val().get_bits::<2>(5) == 1;
        self.guess.next.branch.sends = self.predicts_lines.val() && self.entry.q.val().get_bits::<2>(5) == 3;
        self.guess.next.branch.varies = self.guess.val().branch.sends
            || (self.entry.q.val().get_bits::<2>(5) == 0 && self.guess.val().branch.strength == 3);
        self.guess.next.branch.rival = self.rival.q.val().get_bits::<4>(0)
            ^ self.rival.q.val().get_bits::<4>(4)
            ^ self.rival.q.val().get_bits::<4>(14);
        self.guess.next.branch.taken = self.guess.val().branch.known
            && self.leans.q.val()
            && (self.may_return.val() || !self.entry.q.val().get_bit(6));
        self.guess.next.line.valid = self.predicts_lines.val() && self.guess.val().branch.known && self.enters.q.val();
        self.guess.next.line.empty = self.entry.q.val().get_bit(34);
        self.guess.next.line.entry = self.entry.q.val().get_bits::<13>(18) & self.entry_mask.val();
        self.target.next =
            (self.pc.val() & 0xfff0_0000_u64) | (bit_cast::<32, 18>(self.entry.q.val().get_bits::<18>(18)) << 2);
        if self.entry.q.val().get_bit(6) {
            self.target.next = self.return_address.val();
        }

        self.taught.next = self.lesson.val().guess;
        self.sends.next = self.predicts_lines.val() && self.lesson.val().sends;
        self.went.next = self.lesson.val().taken || (self.sends.val() && self.lesson.val().line.valid);
        self.reached.next = self.lesson.val().target.get_bits::<18>(2);
        if self.sends.val() && self.lesson.val().line.valid {
            self.reached.next = bits::<18>(0x2_0000)
                | (bit_cast::<18, 1>(self.lesson.val().line.empty.into()) << 16)
                | bit_cast::<18, 13>(self.lesson.val().line.entry & self.entry_mask.val());
        } else if self.sends.val() {
            self.reached.next = 0.into();
        }
        self.own.value.next = self.taught.val().strength;
        self.own.up.next = self.went.val();
        self.trust.value.next = self.taught.val().trust;
        self.trust.up.next = self.taught.val().pattern.get_bit(1) == self.lesson.val().taken;
        if self.taught.val().varies {
            self.trust.up.next = self.taught.val().trust.get_bit(1) == self.lesson.val().was_right;
        }
        self.counters.next = (bit_cast::<4, 2>(self.taught.val().trust) << 2) | bit_cast::<4, 2>(self.own.moved.val());

        self.guess.next.branch.pattern = 0.into();
        self.guess.next.branch.pattern_row = 0.into();
        for i in 0..self.history.len() {
            self.history[i].clock.next = self.clock.val();
            self.history[i].read_enable.next = self.read_enable.val();
            self.history[i].next_pc.next = self.next_pc.val();
            self.history[i].pc.next = self.pc.val();
            self.history[i].passes.next =
                self.issues.val() && self.guess.val().branch.known && self.guess.val().branch.conditional;
            self.history[i].taken.next = self.leans.q.val();
            self.history[i].discard.next = self.discard.val();
            self.history[i].lesson.next = self.lesson.val();
            self.guess.next.branch.pattern = self.history[i].pattern.val();
            self.guess.next.branch.pattern_row = self.history[i].row.val();
            if self.read_enable.val() && self.read.val().get_bit(4) && self.kind.val() == 1 {
                self.leans.d.next = self.history[i].next_leans.val();
            }
            if self.taught.val().conditional
                && self.taught.val().pattern.get_bit(1) != self.taught.val().strength.get_bit(1)
            {
                self.counters.next =
                    (bit_cast::<4, 2>(self.trust.moved.val()) << 2) | bit_cast::<4, 2>(self.own.moved.val());
            }
        }

        self.guess.next.branch.target_row = 0.into();
        self.usual.next = 0.into();
        self.rival_was_right.next = self.taught.val().rival
            == (self.reached.val().get_bits::<4>(0)
                ^ self.reached.val().get_bits::<4>(4)
                ^ self.reached.val().get_bits::<4>(14));
        for i in 0..self.targets.len() {
            self.targets[i].clock.next = self.clock.val();
            self.targets[i].read_enable.next = self.read_enable.val();
            self.targets[i].next_pc.next = self.next_pc.val();
            self.targets[i].pc.next = self.pc.val();
            self.targets[i].discard.next = self.discard.val();
            self.targets[i].passes.next =
                self.issues.val() && self.guess.val().branch.known && self.guess.val().branch.varies;
            self.targets[i].followed.next = self.entry.q.val().get_bits::<18>(18);
            if self.guess.val().branch.sends && !self.enters.q.val() {
                self.targets[i].followed.next = 0.into();
            }
            self.targets[i].learns.next =
                self.lesson.val().valid && self.taught.val().known && self.taught.val().varies;
            self.targets[i].lesson_row.next = self.taught.val().target_row;
            self.targets[i].lesson.next = self.reached.val();
            self.usual.next = self.targets[i].next_target.val();
            self.guess.next.branch.target_row = self.targets[i].row.val();
            if self.read_enable.val() && self.read.val().get_bit(4) && self.kind.val() != 1 {
                self.entry.d.next = (bit_cast::<36, 18>(self.usual.val()) << 18) | (self.read.val() & 0x3_ffff);
                self.enters.d.next = self.usual.val().get_bit(17) && self.kind.val() == 3;
                self.rival.d.next = 0.into();
                if self.read.val().get_bit(2) {
                    self.rival.d.next = self.read.val().get_bits::<18>(18);
                }
            } else if self.read_enable.val() {
                self.rival.d.next = self.usual.val();
            }
            if self.taught.val().varies && self.rival_was_right.val() != self.lesson.val().was_right {
                self.counters.next =
                    (bit_cast::<4, 2>(self.trust.moved.val()) << 2) | bit_cast::<4, 2>(self.own.moved.val());
            }
        }

        // A new row is weakly taken. That of a check has to fail twice, as most fail seldom.
        if self.sends.val() {
            if !self.taught.val().known || !self.taught.val().sends {
                self.counters.next = 2.into();
                if self.lesson.val().is_check {
                    self.counters.next = 1.into();
                }
            }
        } else if self.lesson.val().indirect && !self.lesson.val().returns {
            if !self.taught.val().known || !self.taught.val().varies || self.taught.val().sends {
                self.counters.next = 3.into();
            }
        } else if !self.taught.val().known || !self.taught.val().conditional || !self.lesson.val().conditional {
            self.counters.next = 2.into();
        }
        self.keep.next = !self.clear.val().guesses
            && (self.sends.val()
                || self.lesson.val().returns
                || (self.lesson.val().transfers
                    && self.lesson.val().target.get_bits::<12>(20) == self.lesson.val().pc.get_bits::<12>(20)));

        self.rows.write_data.next = (bit_cast::<36, 18>(self.reached.val()) << 18)
            | (bit_cast::<36, 32>(((self.lesson.val().pc >> 2) ^ (self.lesson.val().pc >> 13)) & 0x7ff) << 7)
            | (bit_cast::<36, 1>((self.lesson.val().returns || self.sends.val()).into()) << 6)
            | (bit_cast::<36, 1>((self.lesson.val().conditional || self.sends.val()).into()) << 5)
            | (bit_cast::<36, 4>(self.counters.val()) << 1)
            | bit_cast::<36, 1>(self.keep.val().into());
        self.rows.write_address.next = bit_cast::<32, 13>(self.taught.val().row);
        self.rows.write_lanes.next = 0.into();
        if self.clear.val().guesses {
            self.rows.write_address.next = bit_cast::<32, 14>(self.clear.val().row);
            self.rows.write_lanes.next = 1.into();
        } else if self.lesson.val().valid && self.went.val() && self.keep.val() {
            self.rows.write_lanes.next = 15.into();
        } else if self.lesson.val().valid && self.taught.val().known {
            self.rows.write_lanes.next = 1.into();
        }
    }
}
