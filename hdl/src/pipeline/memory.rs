//! The memory stage: takes the loaded word, does the work that execute has deferred, does the checks of
//! Xcheck, corrects a wrong guess of the PC, and decides whether the instruction can commit in one cycle.

use super::alu::Alu;
use super::confirm::Confirm;
use super::load::LoadedValue;
use super::records::*;
use super::store_bypass::StoreBypass;
use crate::cache::data::Lookup;
use crate::late::{Either, SelectFlag};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Memory {
    pub clock: Signal<In, Clock>,
    pub executed: Signal<In, Executed>,
    pub accessed: Signal<Out, Accessed>,
    pub correction: Signal<Out, Redirect>,
    pub forward: Signal<Out, Forward>,
    /// What the data cache holds at this instruction's address.
    pub lookup: Signal<In, Lookup>,
    /// The low word of its product.
    pub product: Signal<In, Word>,
    /// The access of the instruction in execute.
    pub next_address: Signal<In, Word>,
    pub next_lanes: Signal<In, Bits<4>>,
    pub limits: Signal<In, Limits>,
    /// The sequencer is at work: this instruction is discarded, and the one in commit stays.
    pub busy: Signal<In, Bit>,
    /// While `busy`, the next `value` of the instruction in commit.
    pub replacement: Signal<In, Word>,
    /// While `accessing`, its next `word`.
    pub accessing: Signal<In, Bit>,
    pub arriving: Signal<In, Word>,

    bypass: StoreBypass,
    alu: Vec<Alu>,
    out: DFF<Accessed>,
    /// The instruction in commit is a deferred branch that was guessed wrong.
    corrects: DFF<Bit>,
    outcome: Signal<Local, Outcome>,
    /// `outcome`, with what the second ALU finds.
    settled: Signal<Local, Outcome>,
    control: Signal<Local, Control>,
    live: Signal<Local, Bit>,
    offset: Signal<Local, Bits<2>>,
    misaligned: Signal<Local, Bit>,
    asks: Signal<Local, Bit>,
    /// A misaligned target counts only if a deferred branch is taken.
    has_task: SelectFlag,
    early: Signal<Local, Word>,
    computed: Signal<Local, Word>,
    loaded: LoadedValue,
    value: Either,
    /// The data cache cannot answer, whether or not it has the line.
    lacks_bytes: Signal<Local, Bit>,
    data_missed: SelectFlag,
    /// Its result is what it loads.
    takes_word: Signal<Local, Bit>,
    /// It is a store whose check fails.
    refused: Signal<Local, Bit>,
    /// It is a tagged branch whose operands are not both integers.
    cannot_branch: Signal<Local, Bit>,
    confirm: Vec<Confirm>,
    has_checks: Fixed<Bit>,
    has_data_cache: Fixed<Bit>,
    causes: Fixed<Causes>,
}

impl Memory {
    pub fn new(config: &Config) -> Self {
        Memory {
            bypass: StoreBypass::new(config),
            alu: optional(config.second_alu, || Alu::new(config)),
            confirm: optional(config.has_xpic(), || Confirm::new(config)),
            has_checks: Fixed::new(config.has_checks()),
            has_data_cache: Fixed::new(config.dcache_bytes != 0),
            causes: causes(),
            ..Default::default()
        }
    }
}

impl Logic for Memory {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out, corrects);
        self.accessed.next = self.out.q.val();
        self.outcome.next = self.executed.val().outcome;
        self.control.next = self.outcome.val().control;
        self.live.next = self.executed.val().valid && !self.busy.val() && !self.corrects.q.val();
        self.correction.next.valid =
            self.corrects.q.val() || (self.executed.val().valid && self.outcome.val().mispredicted);
        self.correction.next.pc = self.outcome.val().next_pc;
        if self.corrects.q.val() {
            self.correction.next.pc = self.out.q.val().outcome.next_pc;
        }

        self.bypass.clock.next = self.clock.val();
        self.bypass.address.next = self.next_address.val();
        self.bypass.lanes.next = self.next_lanes.val();
        self.bypass.newer.next = self.outcome.val();
        self.bypass.newer_valid.next = self.executed.val().valid;
        self.bypass.older.next = self.out.q.val().outcome;
        self.bypass.older_valid.next = self.out.q.val().valid;
        self.takes_word.next = self.control.val().load && !self.control.val().check.steps;
        if self.takes_word.val() && self.bypass.stale.val() {
            self.early.next = self.bypass.data.val();
        } else if self.takes_word.val() || self.executed.val().to_integer || self.control.val().multiply {
            self.early.next = 0.into();
        } else {
            self.early.next = self.outcome.val().result;
        }

        self.settled.next = self.outcome.val();
        self.computed.next = self.early.val();
        if self.control.val().multiply {
            self.computed.next = self.product.val();
        }
        self.has_task.when.next = true;
        self.corrects.d.next = false;
        for i in 0..self.alu.len() {
            self.alu[i].control.next = self.control.val().alu;
            self.alu[i].word.next = self.outcome.val().step.word;
            self.alu[i].a.next = self.outcome.val().rs1;
            self.alu[i].b.next = self.outcome.val().rs2;
            self.alu[i].used.next = self.control.val().deferred;
            self.alu[i].otherwise.next = self.early.val();
            self.alu[i].passes.next = self.control.val().multiply;
            self.alu[i].passed.next = self.product.val();
            self.has_task.when.next = self.alu[i].condition.val();
            self.computed.next = self.alu[i].result.val();
            if self.control.val().deferred {
                self.settled.next.failed = self.control.val().tagged
                    && (self.outcome.val().rs1.get_bit(0)
                        || self.outcome.val().rs2.get_bit(0)
                        || (self.alu[i].overflow.val() && !(self.has_checks.val() && self.control.val().branch)));
            }
            if self.control.val().deferred && self.control.val().branch {
                self.settled.next.mispredicted = self.executed.val().wrong_if_taken;
                if !self.alu[i].condition.val() {
                    self.settled.next.taken = false;
                    self.settled.next.next_pc = self.outcome.val().result;
                    self.settled.next.mispredicted = self.executed.val().wrong_unless_taken;
                }
                self.corrects.d.next = self.live.val() && self.settled.val().mispredicted;
            }
        }

        self.cannot_branch.next = self.has_checks.val()
            && self.control.val().tagged
            && self.control.val().branch
            && (self.outcome.val().rs1.get_bit(0) || self.outcome.val().rs2.get_bit(0));
        if self.cannot_branch.val() {
            self.settled.next.taken = false;
            self.settled.next.next_pc = self.outcome.val().result;
            self.settled.next.mispredicted = false;
        }
        self.refused.next = (self.control.val().check.enters && self.outcome.val().result < self.limits.val().stack)
            || (self.control.val().check.barrier
                && self.outcome.val().rs2.get_bit(0)
                && self.outcome.val().rs2 < self.limits.val().old
                && self.outcome.val().rs1 >= self.limits.val().old);
        if self.refused.val() {
            self.settled.next.failed = true;
        }

        self.loaded.word.next = self.lookup.val().word;
        self.loaded.lanes.next = 0.into();
        if self.takes_word.val() && !self.bypass.stale.val() {
            self.loaded.lanes.next = self.outcome.val().lanes;
        }
        self.loaded.keeps_sign.next = !self.outcome.val().step.word.get_bit(14);
        self.loaded.otherwise.next = self.computed.val();
        self.forward.next.value = self.computed.val();
        if self.has_data_cache.val() {
            self.forward.next.value = self.loaded.value.val();
        }
        self.forward.next.writes =
            self.executed.val().valid && self.control.val().writes && !self.outcome.val().step.guess.line.valid;
        self.forward.next.rd = self.outcome.val().step.word.get_bits::<5>(7);
        self.forward.next.pending = self.forward.val().writes && self.control.val().late;

        self.offset.next = self.outcome.val().address.get_bits::<2>(0);
        self.misaligned.next = !self.control.val().byte
            && (self.offset.val().get_bit(0) || (self.offset.val().get_bit(1) && !self.control.val().half));
        self.asks.next = self.executed.val().task != Task::None
            || (self.misaligned.val() && (self.control.val().load || self.control.val().store));
        self.has_task.then.next = self.live.val() && (self.asks.val() || self.outcome.val().next_pc.get_bit(1));
        self.has_task.otherwise.next = self.live.val()
            && (self.asks.val() || (self.outcome.val().next_pc.get_bit(1) && !self.control.val().deferred));

        self.out.d.next.valid = self.live.val();
        self.out.d.next.has_task = self.has_task.chosen.val();
        self.lacks_bytes.next = (self.outcome.val().lanes & !self.lookup.val().present).any();
        if self.bypass.stale.val() {
            self.lacks_bytes.next = !self.bypass.supplies.val() || self.control.val().check.steps;
        }
        self.data_missed.when.next = self.lookup.val().hit;
        self.data_missed.then.next = self.live.val() && self.control.val().load && self.lacks_bytes.val();
        self.data_missed.otherwise.next =
            self.live.val() && (self.control.val().load || (self.control.val().store && !self.refused.val()));
        self.out.d.next.data_missed = self.data_missed.chosen.val();

        self.out.d.next.line_unconfirmed = false;
        for i in 0..self.confirm.len() {
            self.confirm[i].live.next = self.live.val();
            self.confirm[i].executed.next = self.executed.val();
            self.confirm[i].failed.next = self.settled.val().failed;
            self.confirm[i].word.next = self.lookup.val().word;
            self.confirm[i].stale.next = self.bypass.stale.val();
            self.out.d.next.line_unconfirmed = self.confirm[i].unconfirmed.val();
        }
        if self.accessing.val() {
            self.out.d.next.word = self.arriving.val();
        } else if !self.busy.val() {
            self.out.d.next.word = self.lookup.val().word;
        }

        // What fails supplies type 0. Some of Xcheck's checks come too late for this, so there commit sees to it.
        self.value.takes_a.next = self.busy.val();
        self.value.a.next = self.replacement.val();
        self.value.takes_b.next = self.has_checks.val() || !self.settled.val().failed;
        self.value.b.next = self.forward.val().value;
        self.out.d.next.value = self.value.chosen.val();
        if !self.busy.val() {
            self.out.d.next.task = Task::Raise;
            self.out.d.next.outcome = self.settled.val();
            self.out.d.next.has_line = self.lookup.val().hit;
            self.out.d.next.way = self.lookup.val().way;
            if self.executed.val().task != Task::None {
                self.out.d.next.task = self.executed.val().task;
                self.out.d.next.cause = self.executed.val().cause;
            } else if self.control.val().load {
                self.out.d.next.cause = self.causes.val().load_misaligned;
            } else if self.control.val().store {
                self.out.d.next.cause = self.causes.val().store_misaligned;
            } else {
                self.out.d.next.cause = self.causes.val().fetch_misaligned;
            }
        }
    }
}
