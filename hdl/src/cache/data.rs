//! The data cache: write-back and write-allocate, with ways replaced in turn.
//!
//! Invariant: a dirty line is valid. A store only ever writes a line that it has found, so a bus error on the way there
//! is precise. An error while writing a line back is ignored.

use super::array::{ArrayWrite, CacheArray, Geometry};
use super::bus::{BusReply, BusRequest};
use crate::pipeline::records::Clear;
use crate::prelude::*;
use crate::primitives::Ram;

/// What the cache holds at an address.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Lookup {
    pub hit: Bit,
    pub way: WayNumber,
    pub word: Word,
}

/// A store, or none if no lane is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Store {
    pub address: Word,
    pub lanes: Bits<4>,
    pub data: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// The victim's tag, dirty bit and first word are being read.
    Look,
    Check,
    StartWriting,
    Writing,
    /// The victim is clean.
    Replace,
    Reading,
}

#[derive(LogicBlock, Default)]
pub(super) struct DataCache {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// `lookup` answers for this address in the next cycle, unless a fill or an eviction is under way.
    pub read_address: Signal<In, Word>,
    pub lookup: Signal<Out, Lookup>,
    /// Writes `store` into a way that holds its line.
    pub write: Signal<In, Bit>,
    pub store: Signal<In, Store>,
    pub store_way: Signal<In, WayNumber>,
    /// Starts bringing in the line of `fill_address`.
    pub fill: Signal<In, Bit>,
    pub fill_address: Signal<In, Word>,
    pub clear: Signal<In, Clear>,
    /// A fill or an eviction ends. A fill failed if `bus_reply` shows an error.
    pub done: Signal<Out, Bit>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    /// The bus takes the next word of a write-back.
    pub bus_advances: Signal<In, Bit>,

    array: CacheArray,
    dirty: Ram<4, 4>,
    state: DFF<State>,
    looked_up: DFF<Word>,
    filling: DFF<Bit>,
    victim: DFF<WayNumber>,
    /// The line being filled; or just the set, in an eviction.
    line: DFF<Word>,
    victim_tag: DFF<Word>,
    /// The next word to read for a write-back.
    cursor: DFF<Bits<6>>,
    address: Signal<Local, Word>,
    change: Signal<Local, ArrayWrite>,
    way_mask: Fixed<WayNumber>,
    line_bits: Fixed<Bits<5>>,
    offset_mask: Fixed<Word>,
    set_mask: Fixed<Word>,
    whole_line: Fixed<BusRequest>,
}

impl DataCache {
    pub fn new(config: &Config) -> Self {
        let geometry =
            Geometry { bytes: config.dcache_bytes, ways: config.dcache_ways, line_bytes: config.cache_line_bytes };
        DataCache {
            array: CacheArray::new(geometry),
            dirty: Ram::new(geometry.sets()),
            way_mask: fixed(geometry.ways - 1),
            line_bits: fixed(geometry.line_bytes.ilog2()),
            offset_mask: fixed(geometry.line_bytes - 1),
            set_mask: fixed(geometry.way_bytes() - geometry.line_bytes),
            whole_line: Fixed::new(BusRequest::line()),
            ..Default::default()
        }
    }
}

impl Logic for DataCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, looked_up, filling, victim, line, victim_tag, cursor);
        clock!(self, clock, array, dirty);

        self.address.next = self.read_address.val();
        if self.state.q.val() != State::Idle {
            self.address.next = self.line.q.val() | (bit_cast::<32, 6>(self.cursor.q.val()) & self.offset_mask.val());
        }
        self.looked_up.d.next = self.read_address.val();
        self.array.read_enable.next = self.state.q.val() != State::Writing || self.bus_advances.val();
        self.array.read_address.next = self.address.val();
        self.array.address.next = self.looked_up.q.val();
        self.array.victim.next = self.victim.q.val();
        self.lookup.next.hit = self.array.hit.val();
        self.lookup.next.way = self.array.hit_way.val();
        self.lookup.next.word = self.array.word.val();

        self.change.next.ways = 0.into();
        self.change.next.address = self.line.q.val();
        self.change.next.lanes = 15.into();
        self.change.next.data = self.bus_reply.val().data;
        self.change.next.set_tag = true;
        self.change.next.tag_valid = false;
        self.bus_request.next = self.whole_line.val();
        self.bus_request.next.address = self.line.q.val();
        self.bus_request.next.data = self.array.victim_word.val();
        self.done.next = false;

        match self.state.q.val() {
            State::Idle => {
                self.change.next.data = self.store.val().data;
                if self.clear.val().drop_data {
                    self.change.next.ways = 15.into();
                    self.change.next.address = bit_cast::<32, 14>(self.clear.val().row) << self.line_bits.val();
                } else {
                    self.change.next.address = self.store.val().address;
                    self.change.next.lanes = self.store.val().lanes;
                    self.change.next.set_tag = false;
                    if self.write.val() {
                        self.change.next.ways = bits::<4>(1) << self.store_way.val();
                    }
                }
                self.cursor.d.next = 0.into();
                self.filling.d.next = self.fill.val();
                self.line.d.next = self.fill_address.val() & !self.offset_mask.val();
                if self.fill.val() {
                    self.victim.d.next = (self.victim.q.val() + 1) & self.way_mask.val();
                    self.state.d.next = State::Look;
                } else if self.clear.val().evict_data {
                    self.line.d.next = (self.fill_address.val() & !(self.set_mask.val() | self.offset_mask.val()))
                        | ((bit_cast::<32, 14>(self.clear.val().row) << self.line_bits.val()) & self.set_mask.val());
                    self.victim.d.next = 0.into();
                    self.state.d.next = State::Look;
                }
            }
            State::Look => self.state.d.next = State::Check,
            State::Check => {
                self.victim_tag.d.next = self.array.victim_tag.val();
                self.cursor.d.next = 4.into();
                self.state.d.next = State::Replace;
                if (self.dirty.read_data.val() >> self.victim.q.val()).get_bit(0) {
                    self.state.d.next = State::StartWriting;
                }
            }
            State::StartWriting => {
                self.bus_request.next.start = true;
                self.bus_request.next.write = true;
                self.bus_request.next.address = self.victim_tag.q.val() | (self.line.q.val() & self.set_mask.val());
                self.cursor.d.next = self.cursor.q.val() + 4;
                self.state.d.next = State::Writing;
            }
            State::Writing => {
                if self.bus_advances.val() {
                    self.cursor.d.next = self.cursor.q.val() + 4;
                }
                if self.bus_reply.val().valid && self.bus_reply.val().last {
                    self.state.d.next = State::Replace;
                }
            }
            State::Replace => {
                self.change.next.ways = bits::<4>(1) << self.victim.q.val();
                self.cursor.d.next = 0.into();
                if self.filling.q.val() {
                    self.bus_request.next.start = true;
                    self.state.d.next = State::Reading;
                } else if self.victim.q.val() == self.way_mask.val() {
                    self.done.next = true;
                    self.state.d.next = State::Idle;
                } else {
                    self.victim.d.next = (self.victim.q.val() + 1) & self.way_mask.val();
                    self.state.d.next = State::Look;
                }
            }
            State::Reading => {
                self.change.next.address = self.line.q.val() | (self.bus_reply.val().address & self.offset_mask.val());
                self.change.next.tag_valid = self.bus_reply.val().last && !self.bus_reply.val().error;
                if self.bus_reply.val().valid {
                    self.change.next.ways = bits::<4>(1) << self.victim.q.val();
                    if self.bus_reply.val().last {
                        self.done.next = true;
                        self.state.d.next = State::Idle;
                    }
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::Idle;
        }
        self.array.write.next = self.change.val();

        // A store makes its line dirty, and a new tag makes it clean.
        self.dirty.read_enable.next = true;
        self.dirty.read_address.next = self.line.q.val() >> self.line_bits.val();
        self.dirty.write_address.next = self.change.val().address >> self.line_bits.val();
        self.dirty.write_lanes.next = self.change.val().ways;
        self.dirty.write_data.next = 15.into();
        if self.change.val().set_tag {
            self.dirty.write_data.next = 0.into();
        }
    }
}
