//! What only the host sees: the log of a run, the time, the PC, the counters and the bitstream's identity.
//!
//! `protocol::window` gives the addresses. Invariant: nothing here changes while the core is halted and time stands still.

use super::devices::Message;
use super::protocol::window;
use super::settings::Identity;
use crate::prelude::*;
use crate::primitives::{Ram, Rom};

/// The run stops when half of these are used. The rest take the stores of a line that is under way.
const LOG_ENTRIES: u32 = 128;

#[derive(LogicBlock, Default)]
pub(super) struct Window {
    pub clock: Signal<In, Clock>,
    /// `data` follows `address` by a cycle.
    pub address: Signal<In, Word>,
    pub data: Signal<Out, Bits<8>>,
    /// A run begins, with an empty log.
    pub begins: Signal<In, Bit>,
    pub message: Signal<In, Message>,
    /// The host is needed. It rises in the cycle that acknowledges the store.
    pub stop: Signal<Out, Bit>,
    pub time_low: Signal<In, Word>,
    pub pc: Signal<In, Word>,
    pub events: Signal<In, Bits<8>>,
    pub retires: Signal<In, Bit>,

    identity: Rom,
    values: Ram<32, 1>,
    kinds: Ram<8, 1>,
    entries: DFF<Bits<7>>,
    called: DFF<Bit>,
    retired: DFF<Bit>,
    counts: Vec<DFF<Word>>,
    /// Counting a cycle late keeps the core's logic off the counters' enables.
    counted: DFF<Bits<9>>,
    word: Signal<Local, Word>,
    status_index: Fixed<Bits<4>>,
    pc_bits: Fixed<Word>,
}

/// `update` tells the parts by these bits of the address.
const _: () = assert!(window::IDENTITY == 1 << 10 && window::LOG == 1 << 11 && window::LOG_ENTRY_BYTES == 8);
const _: () = assert!(window::PC == 1 << 6);

impl Window {
    pub fn new(identity: &Identity) -> Self {
        let counters = if identity.config.counters { (window::TIME - window::COUNTERS) / 4 } else { 0 };
        Window {
            identity: Rom::new(identity.to_bytes()),
            values: Ram::new(LOG_ENTRIES),
            kinds: Ram::new(LOG_ENTRIES),
            counts: (0..counters).map(|_| DFF::default()).collect(),
            status_index: fixed(window::STATUS / 4),
            pc_bits: fixed(window::pc_bits(&identity.config)),
            ..Default::default()
        }
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, entries, called, retired, counted);
        clock!(self, clock, identity, values, kinds);
        self.identity.address.next = self.address.val();
        self.values.read_enable.next = true;
        self.values.read_address.next = self.address.val() >> 3;
        self.values.write_lanes.next = self.message.val().valid.into();
        self.values.write_address.next = bit_cast::<32, 7>(self.entries.q.val());
        self.values.write_data.next = self.message.val().data;
        self.kinds.read_enable.next = true;
        self.kinds.read_address.next = self.address.val() >> 3;
        self.kinds.write_lanes.next = self.message.val().valid.into();
        self.kinds.write_address.next = bit_cast::<32, 7>(self.entries.q.val());
        self.kinds.write_data.next =
            (bit_cast::<8, 2>(self.message.val().device) << 4) | bit_cast::<8, 4>(self.message.val().lanes);

        if self.message.val().valid {
            self.entries.d.next = self.entries.q.val() + 1;
            // Bit 1 tells the console from `HOST` and `EXIT`.
            self.called.d.next = self.called.q.val() || !self.message.val().device.get_bit(1);
        }
        self.retired.d.next = self.retired.q.val() || self.retires.val();
        if self.begins.val() {
            self.entries.d.next = 0.into();
            self.called.d.next = false;
            self.retired.d.next = false;
        }
        self.stop.next = self.called.q.val() || self.entries.q.val().get_bit(6);

        self.counted.d.next = (bit_cast::<9, 1>(self.retires.val().into()) << 8) | bit_cast::<9, 8>(self.events.val());
        self.word.next = self.time_low.val();
        for i in 0..self.counts.len() {
            self.counts[i].clock.next = self.clock.val();
            self.counts[i].d.next = self.counts[i].q.val();
            if self.counted.q.val().get_bit(i) {
                self.counts[i].d.next = self.counts[i].q.val() + 1;
            }
            if self.address.val().get_bits::<4>(2).index() == i {
                self.word.next = self.counts[i].q.val();
            }
        }
        if self.address.val().get_bit(6) {
            self.word.next = self.pc.val() & self.pc_bits.val();
        }
        if self.address.val().get_bit(11) {
            self.word.next = self.values.read_data.val();
        }

        if self.address.val().get_bit(10) {
            self.data.next = self.identity.data.val();
        } else if self.address.val().get_bit(11) && self.address.val().get_bit(2) {
            self.data.next = self.kinds.read_data.val();
        } else if !self.address.val().get_bit(11) && self.address.val().get_bits::<4>(2) == self.status_index.val() {
            self.data.next =
                (bit_cast::<8, 1>(self.retired.q.val().into()) << 7) | bit_cast::<8, 7>(self.entries.q.val());
        } else {
            self.data.next = bit_cast::<8, 32>(self.word.val() >> (self.address.val().get_bits::<5>(0) << 3));
        }
    }
}
