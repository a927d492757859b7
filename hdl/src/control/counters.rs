//! `mcycle`, `minstret` and for each event a 32-bit counter and the selector that names it.

use picmode_isa::csr::{self, Csr, Event};

use crate::prelude::*;

/// A 64-bit counter whose halves can be written. A write wins over a count.
#[derive(LogicBlock, Default)]
struct LongCounter {
    clock: Signal<In, Clock>,
    reset: Signal<In, Bit>,
    count: Signal<In, Bit>,
    write: Signal<In, Bit>,
    /// Chooses the half for both `write` and `half`.
    upper: Signal<In, Bit>,
    value: Signal<In, Word>,
    half: Signal<Out, Word>,
    low: DFF<Word>,
    high: DFF<Word>,
}

impl Logic for LongCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, low, high);
        if self.write.val() && self.upper.val() {
            self.high.d.next = self.value.val();
        } else if self.write.val() {
            self.low.d.next = self.value.val();
        } else if self.count.val() {
            self.low.d.next = self.low.q.val() + 1;
            if self.low.q.val().all() {
                self.high.d.next = self.high.q.val() + 1;
            }
        }
        if self.reset.val() {
            self.low.d.next = 0.into();
            self.high.d.next = 0.into();
        }
        self.half.next = self.low.q.val();
        if self.upper.val() {
            self.half.next = self.high.q.val();
        }
    }
}

/// A CSR number, decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Named {
    cycles: Bit,
    instructions: Bit,
    upper: Bit,
    /// A bit for each event's counter; what a selector reads as.
    counts: Bits<8>,
    selector: Bits<4>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Counters {
    pub clock: Signal<In, Clock>,
    /// Clears every counter, which software cannot do for those of events.
    pub reset: Signal<In, Bit>,
    pub running: Signal<In, Bit>,
    pub retired: Signal<In, Bit>,
    pub events: Signal<In, Bits<8>>,
    /// The low byte of a counter's or a selector's CSR number, from the cycle before `value` or `write`.
    pub number: Signal<In, Bits<8>>,
    pub value: Signal<Out, Word>,
    pub write: Signal<In, Bit>,
    pub new_value: Signal<In, Word>,
    cycles: LongCounter,
    instructions: LongCounter,
    counts: Vec<DFF<Word>>,
    /// Counting a cycle late keeps the events' logic off the counters' enables. No CSR read is quick enough to tell.
    counted: DFF<Bits<8>>,
    named: DFF<Named>,
    read: Signal<Local, Word>,
    hits: Signal<Local, Bits<8>>,
    index: Signal<Local, Bits<5>>,
    cycle_index: Fixed<Bits<5>>,
    instret_index: Fixed<Bits<5>>,
    counter_csrs: Vec<Fixed<Bits<8>>>,
    selector_csrs: Vec<Fixed<Bits<8>>>,
    event_numbers: Vec<Fixed<Bits<4>>>,
}

impl Counters {
    /// Whether this block answers for `csr`.
    pub fn holds(csr: Csr) -> bool {
        csr.is_counter() || Event::selected_by(csr).is_some()
    }

    pub fn new() -> Self {
        let low_bytes =
            |csr: fn(Event) -> Csr| Event::ALL.iter().map(|&event| fixed(u32::from(csr(event).0) & 0xff)).collect();
        Counters {
            counts: Event::ALL.iter().map(|_| DFF::default()).collect(),
            cycle_index: fixed(u32::from(csr::MCYCLE.0) & 31),
            instret_index: fixed(u32::from(csr::MINSTRET.0) & 31),
            counter_csrs: low_bytes(Event::counter),
            selector_csrs: low_bytes(Event::selector),
            event_numbers: Event::ALL.iter().map(|event| fixed(event.number())).collect(),
            ..Default::default()
        }
    }
}

impl Logic for Counters {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycles, instructions, counted, named);
        self.index.next = self.number.val().get_bits::<5>(0);
        self.named.d.next.cycles = self.index.val() == self.cycle_index.val();
        self.named.d.next.instructions = self.index.val() == self.instret_index.val();
        self.named.d.next.upper = self.number.val().get_bit(7);
        self.named.d.next.selector = 0.into();
        self.hits.next = 0.into();
        self.cycles.reset.next = self.reset.val();
        self.cycles.count.next = self.running.val();
        self.cycles.write.next = self.write.val() && self.named.q.val().cycles;
        self.cycles.upper.next = self.named.q.val().upper;
        self.cycles.value.next = self.new_value.val();
        self.instructions.reset.next = self.reset.val();
        self.instructions.count.next = self.retired.val();
        self.instructions.write.next = self.write.val() && self.named.q.val().instructions;
        self.instructions.upper.next = self.named.q.val().upper;
        self.instructions.value.next = self.new_value.val();

        self.read.next = bit_cast::<32, 4>(self.named.q.val().selector);
        if self.named.q.val().cycles {
            self.read.next = self.read.val() | self.cycles.half.val();
        }
        if self.named.q.val().instructions {
            self.read.next = self.read.val() | self.instructions.half.val();
        }
        self.counted.d.next = self.events.val();
        if self.reset.val() {
            self.counted.d.next = 0.into();
        }
        for i in 0..self.counts.len() {
            self.counts[i].clock.next = self.clock.val();
            self.counts[i].d.next = self.counts[i].q.val();
            if self.reset.val() {
                self.counts[i].d.next = 0.into();
            } else if self.counted.q.val().get_bit(i) {
                self.counts[i].d.next = self.counts[i].q.val() + 1;
            }
            if self.number.val() == self.counter_csrs[i].val() {
                self.hits.next = self.hits.val().replace_bit(i, true);
            }
            if self.number.val() == self.selector_csrs[i].val() {
                self.named.d.next.selector = self.event_numbers[i].val();
            }
            if self.named.q.val().counts.get_bit(i) {
                self.read.next = self.read.val() | self.counts[i].q.val();
            }
        }
        self.named.d.next.counts = self.hits.val();
        self.value.next = self.read.val();
    }
}
