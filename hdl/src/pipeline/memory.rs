//! The memory stage: takes the loaded word, has a send's guessed line checked against its type, corrects a wrong
//! guess of the PC, and decides whether the instruction can commit in one cycle.

use super::records::*;
use super::store_bypass::StoreBypass;
use crate::cache::data::{Lookup, Store};
use crate::late::{Equal, Select, SelectFlag};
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
    /// The store in commit.
    pub store: Signal<In, Store>,
    pub line_check: Signal<In, LineCheck>,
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
    /// Each byte of the value comes from `cached` or from `early`.
    bytes: [Select<8>; 4],
    cached: Signal<Local, Word>,
    early: Signal<Local, Word>,
    value: Select<32>,
    data_missed: SelectFlag,
    /// The guessed line is wrong, whatever type the data cache holds.
    doubted: Signal<Local, Bit>,
    loaded_type: Equal,
    unconfirmed: SelectFlag,
    has_xpic: Fixed<Bit>,
    causes: Fixed<Causes>,
}

impl Memory {
    pub fn new(config: &Config) -> Self {
        Memory {
            bypass: StoreBypass::new(config),
            loaded_type: Equal::within(u32::MAX),
            has_xpic: Fixed::new(config.has_xpic()),
            causes: causes(),
            ..Default::default()
        }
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
        if self.outcome.val().control.load {
            self.early.next = self.bypass.data.val();
        } else if self.executed.val().to_integer || self.outcome.val().failed {
            self.early.next = 0.into();
        } else {
            self.early.next = self.outcome.val().result;
        }
        self.cached.next = self.lookup.val().word;
        for i in 0..4 {
            self.bytes[i].when.next = self.outcome.val().control.load && !self.bypass.lanes.val().get_bit(i);
            self.bytes[i].then.next = self.cached.val().get_bits::<8>(8 * i);
            self.bytes[i].otherwise.next = self.early.val().get_bits::<8>(8 * i);
        }
        self.forward.next.value = (bit_cast::<32, 8>(self.bytes[3].chosen.val()) << 24)
            | (bit_cast::<32, 8>(self.bytes[2].chosen.val()) << 16)
            | (bit_cast::<32, 8>(self.bytes[1].chosen.val()) << 8)
            | bit_cast::<32, 8>(self.bytes[0].chosen.val());
        self.forward.next.writes = self.executed.val().valid && self.outcome.val().control.writes;
        self.forward.next.rd = self.outcome.val().step.word.get_bits::<5>(7);
        self.forward.next.pending = self.forward.val().writes && self.outcome.val().control.late;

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
        self.data_missed.when.next = self.lookup.val().hit;
        self.data_missed.then.next = false;
        self.data_missed.otherwise.next =
            self.live.val() && (self.outcome.val().control.load || self.outcome.val().control.store);
        self.out.d.next.data_missed = self.data_missed.chosen.val();

        // A type that was stored a moment ago is not in the cache's word yet. The sequencer sorts that out.
        self.doubted.next = self.outcome.val().failed
            || (self.outcome.val().control.send
                && (self.outcome.val().mispredicted
                    || !self.line_check.val().same_site
                    || (self.outcome.val().control.load && self.bypass.lanes.val().any())
                    || (!self.outcome.val().control.load && !self.line_check.val().same_type)));
        self.loaded_type.a.next = self.cached.val();
        self.loaded_type.b.next = self.line_check.val().ty;
        self.unconfirmed.when.next = self.loaded_type.yes.val();
        self.unconfirmed.then.next = self.live.val() && self.doubted.val();
        self.unconfirmed.otherwise.next = self.live.val()
            && (self.doubted.val() || (self.outcome.val().control.send && self.outcome.val().control.load));
        self.out.d.next.line_unconfirmed = self.has_xpic.val() && self.unconfirmed.chosen.val();

        self.value.when.next = self.busy.val();
        self.value.then.next = self.replacement.val();
        self.value.otherwise.next = self.forward.val().value;
        self.out.d.next.value = self.value.chosen.val();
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
