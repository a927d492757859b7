//! The instruction cache. Ways are replaced in turn.

use super::array::{CacheArray, Geometry};
use super::bus::{BusReply, BusRequest};
use crate::pipeline::records::Clear;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(crate) struct InstructionCache {
    pub clock: Signal<In, Clock>,
    /// Reads `read_address`, which must be `address` from the next cycle on.
    pub read_enable: Signal<In, Bit>,
    pub read_address: Signal<In, Word>,
    pub address: Signal<In, Word>,
    pub hit: Signal<Out, Bit>,
    pub word: Signal<Out, Word>,
    pub clear: Signal<In, Clear>,
    /// Starts fetching the line of `refill_address`. It is over with the last `bus_reply`.
    pub refill: Signal<In, Bit>,
    pub refill_address: Signal<In, Word>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    pub bus_free: Signal<In, Bit>,
    array: CacheArray,
    waiting: DFF<Bit>,
    filling: DFF<Bit>,
    victim: DFF<WayNumber>,
    way_mask: Fixed<WayNumber>,
    line_bits: Fixed<Bits<5>>,
    line_read: Fixed<BusRequest>,
}

impl InstructionCache {
    pub fn new(config: &Config) -> Self {
        let geometry =
            Geometry { bytes: config.icache_bytes, ways: config.icache_ways, line_bytes: config.cache_line_bytes };
        InstructionCache {
            array: CacheArray::new(geometry),
            way_mask: fixed(geometry.ways - 1),
            line_bits: fixed(geometry.line_bytes.ilog2()),
            line_read: Fixed::new(BusRequest::line()),
            ..Default::default()
        }
    }
}

impl Logic for InstructionCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, waiting, filling, victim);
        self.array.clock.next = self.clock.val();
        self.array.read_enable.next = self.read_enable.val();
        self.array.read_address.next = self.read_address.val();
        self.array.address.next = self.address.val();
        self.array.victim.next = 0.into();
        self.hit.next = self.array.hit.val();
        self.word.next = self.array.word.val();

        self.bus_request.next = self.line_read.val();
        self.bus_request.next.start = (self.refill.val() || self.waiting.q.val()) && self.bus_free.val();
        self.waiting.d.next = (self.refill.val() || self.waiting.q.val()) && !self.bus_free.val();
        self.bus_request.next.address = self.refill_address.val();
        if self.refill.val() {
            self.filling.d.next = true;
            self.victim.d.next = (self.victim.q.val() + 1) & self.way_mask.val();
        } else if (self.bus_reply.val().valid && self.bus_reply.val().last) || self.clear.val().instructions {
            self.filling.d.next = false;
        }

        // Every word rewrites the tag, as valid only at the last, so a bus error leaves no half line behind.
        self.array.write.next.set_tag = true;
        self.array.write.next.tag_valid =
            self.bus_reply.val().last && !self.bus_reply.val().error && !self.clear.val().instructions;
        self.array.write.next.lanes = 15.into();
        self.array.write.next.present = 0.into();
        self.array.write.next.data = self.bus_reply.val().data;
        self.array.write.next.address = self.bus_reply.val().address;
        self.array.write.next.ways = 0.into();
        if self.clear.val().instructions {
            self.array.write.next.address = bit_cast::<32, 14>(self.clear.val().row) << self.line_bits.val();
            self.array.write.next.ways = 15.into();
        } else if self.filling.q.val() && self.bus_reply.val().valid {
            self.array.write.next.ways = bits::<4>(1) << self.victim.q.val();
        }
    }
}
