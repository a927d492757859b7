//! The memory stage: takes the loaded word, has a send's guessed line checked against its type, corrects a wrong
//! guess of the PC, and decides whether the instruction can commit in one cycle.

use super::records::*;
use super::store_bypass::StoreBypass;
use crate::cache::data::{Lookup, Store};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct Memory {
    pub clock: Signal<In, Clock>,
    pub executed: Signal<In, Executed>,
    pub accessed: Signal<Out, Accessed>,
    pub correction: Signal<Out, Redirect>,
    /// While `busy`, its `value` is that of the instruction in commit.
    pub forward: Signal<Out, Forward>,
    /// What the data cache holds at this instruction's address.
    pub lookup: Signal<In, Lookup>,
    /// The store in commit.
    pub store: Signal<In, Store>,
    /// The guessed entry of the PIC cache holds the line of this PC and the type in `forward.value`.
    pub line_confirmed: Signal<In, Bit>,
    /// The sequencer is at work: this instruction is discarded, and the one in commit stays.
    pub busy: Signal<In, Bit>,
    /// While `busy`, the next `value` of the instruction in commit.
    pub replacement: Signal<In, Word>,

    bypass: StoreBypass,
    out: DFF<Accessed>,
    outcome: Signal<Local, Outcome>,
    live: Signal<Local, Bit>,
    offset: Signal<Local, Bits<2>>,
    misaligned: Signal<Local, Bit>,
    asks_for: Signal<Local, Task>,
    /// `value` takes these bits from the data cache and the rest from `early`, so the cache's word meets one multiplexer.
    from_cache: Signal<Local, Word>,
    early: Signal<Local, Word>,
    causes: Fixed<Causes>,
}

impl Memory {
    pub fn new() -> Self {
        Memory { causes: causes(), ..Default::default() }
    }
}

impl Logic for Memory {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, out);
        self.accessed.next = self.out.q.val();
        self.outcome.next = self.executed.val().outcome;
        self.live.next = self.executed.val().valid && !self.busy.val();
        self.correction.next.valid = self.executed.val().valid && self.outcome.val().mispredicted;
        self.correction.next.pc = self.outcome.val().next_pc;

        self.bypass.clock.next = self.clock.val();
        self.bypass.address.next = self.outcome.val().result;
        self.bypass.store.next = self.store.val();
        self.from_cache.next = 0.into();
        if self.busy.val() {
            self.early.next = self.replacement.val();
        } else if self.outcome.val().control.load {
            self.from_cache.next = !self.bypass.mask.val();
            self.early.next = self.bypass.data.val();
        } else if self.executed.val().to_integer || self.outcome.val().failed {
            self.early.next = 0.into();
        } else {
            self.early.next = self.outcome.val().result;
        }
        self.forward.next.value =
            (self.lookup.val().word & self.from_cache.val()) | (self.early.val() & !self.from_cache.val());
        self.forward.next.writes = self.executed.val().valid && self.outcome.val().control.writes;
        self.forward.next.rd = self.outcome.val().step.word.get_bits::<5>(7);
        self.forward.next.pending = self.outcome.val().control.late;

        self.offset.next = self.outcome.val().result.get_bits::<2>(0);
        self.misaligned.next = !self.outcome.val().control.byte
            && (self.offset.val().get_bit(0) || (self.offset.val().get_bit(1) && !self.outcome.val().control.half));
        if self.executed.val().task != Task::None {
            self.asks_for.next = self.executed.val().task;
        } else if self.outcome.val().next_pc.get_bit(1)
            || (self.misaligned.val() && (self.outcome.val().control.load || self.outcome.val().control.store))
        {
            self.asks_for.next = Task::Raise;
        } else {
            self.asks_for.next = Task::None;
        }

        self.out.d.next.valid = self.live.val();
        self.out.d.next.has_task = self.live.val() && self.asks_for.val() != Task::None;
        self.out.d.next.data_missed = self.live.val()
            && (self.outcome.val().control.load || self.outcome.val().control.store)
            && !self.lookup.val().hit;
        self.out.d.next.line_unconfirmed = self.live.val()
            && (self.outcome.val().failed
                || (self.outcome.val().control.send
                    && (self.outcome.val().mispredicted || !self.line_confirmed.val())));
        self.out.d.next.value = self.forward.val().value;
        if !self.busy.val() {
            self.out.d.next.task = self.asks_for.val();
            self.out.d.next.outcome = self.outcome.val();
            self.out.d.next.way = self.lookup.val().way;
            if self.executed.val().task != Task::None {
                self.out.d.next.cause = self.executed.val().cause;
            } else if self.outcome.val().control.load {
                self.out.d.next.cause = self.causes.val().load_misaligned;
            } else if self.outcome.val().control.store {
                self.out.d.next.cause = self.causes.val().store_misaligned;
            } else {
                self.out.d.next.cause = self.causes.val().fetch_misaligned;
            }
            if self.outcome.val().control.byte {
                self.out.d.next.lanes = bits::<4>(1) << self.offset.val();
            } else if self.outcome.val().control.half {
                self.out.d.next.lanes = bits::<4>(3) << self.offset.val();
            } else {
                self.out.d.next.lanes = 15.into();
            }
        }
    }
}
