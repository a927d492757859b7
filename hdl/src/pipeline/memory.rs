//! The memory stage: takes the loaded word, does the work that execute has deferred, has a send's guessed line checked
//! against its type, corrects a wrong guess of the PC, and decides whether the instruction can commit in one cycle.

use super::alu::Alu;
use super::load::LoadedValue;
use super::records::*;
use super::store_bypass::StoreBypass;
use crate::cache::data::Lookup;
use crate::late::{Either, Equal, SelectFlag};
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
    pub line_check: Signal<In, LineCheck>,
    /// The sequencer is at work: this instruction is discarded, and the one in commit stays.
    pub busy: Signal<In, Bit>,
    /// While `busy`, the next `value` of the instruction in commit.
    pub replacement: Signal<In, Word>,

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
    /// The guessed line is wrong, whatever type the data cache holds.
    doubted: Signal<Local, Bit>,
    loaded_type: Equal,
    unconfirmed: SelectFlag,
    has_xpic: Fixed<Bit>,
    has_data_cache: Fixed<Bit>,
    causes: Fixed<Causes>,
}

impl Memory {
    pub fn new(config: &Config) -> Self {
        Memory {
            bypass: StoreBypass::new(config),
            alu: optional(config.second_alu, || Alu::new(config)),
            loaded_type: Equal::within(u32::MAX),
            has_xpic: Fixed::new(config.has_xpic()),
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
        if self.control.val().load && self.bypass.stale.val() {
            self.early.next = self.bypass.data.val();
        } else if self.control.val().load || self.executed.val().to_integer || self.control.val().multiply {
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
                        || self.alu[i].overflow.val());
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

        self.loaded.word.next = self.lookup.val().word;
        self.loaded.lanes.next = 0.into();
        if self.control.val().load && !self.bypass.stale.val() {
            self.loaded.lanes.next = self.outcome.val().lanes;
        }
        self.loaded.keeps_sign.next = !self.outcome.val().step.word.get_bit(14);
        self.loaded.otherwise.next = self.computed.val();
        self.forward.next.value = self.computed.val();
        if self.has_data_cache.val() {
            self.forward.next.value = self.loaded.value.val();
        }
        self.forward.next.writes = self.executed.val().valid && self.control.val().writes;
        self.forward.next.rd = self.outcome.val().step.word.get_bits::<5>(7);
        self.forward.next.pending = self.forward.val().writes && self.control.val().late;

        self.offset.next = self.outcome.val().result.get_bits::<2>(0);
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
            self.lacks_bytes.next = !self.bypass.supplies.val();
        }
        self.data_missed.when.next = self.lookup.val().hit;
        self.data_missed.then.next = self.live.val() && self.control.val().load && self.lacks_bytes.val();
        self.data_missed.otherwise.next = self.live.val() && (self.control.val().load || self.control.val().store);
        self.out.d.next.data_missed = self.data_missed.chosen.val();

        // A type that was stored a moment ago is not in the cache's word yet. The sequencer sorts that out.
        self.doubted.next = self.settled.val().failed
            || (self.control.val().send
                && (self.outcome.val().mispredicted
                    || !self.line_check.val().same_site
                    || (self.control.val().load && self.bypass.stale.val())
                    || (!self.control.val().load && !self.line_check.val().same_type)));
        self.loaded_type.a.next = self.lookup.val().word;
        self.loaded_type.b.next = self.line_check.val().ty;
        self.unconfirmed.when.next = self.loaded_type.yes.val();
        self.unconfirmed.then.next = self.live.val() && self.doubted.val();
        self.unconfirmed.otherwise.next =
            self.live.val() && (self.doubted.val() || (self.control.val().send && self.control.val().load));
        self.out.d.next.line_unconfirmed = self.has_xpic.val() && self.unconfirmed.chosen.val();

        // A tagged instruction that fails supplies type 0.
        self.value.takes_a.next = self.busy.val();
        self.value.a.next = self.replacement.val();
        self.value.takes_b.next = !self.settled.val().failed;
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
