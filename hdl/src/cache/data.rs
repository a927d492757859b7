//! The data cache: write-back and write-allocate, with ways replaced in turn.
//!
//! A line comes in by a *fill* from memory, or by a *claim*: a store takes it with only its own bytes present. A load of
//! the other bytes has the line *completed* from memory. Meanwhile the old line moves into the write buffer, a word a cycle.
//!
//! Invariant: a dirty line is valid, and a line with holes is dirty. An error while writing a line back is ignored.

use super::array::{ArrayWrite, CacheArray, Geometry};
use super::bus::{BusReply, BusRequest};
use super::write_buffer::WriteBuffer;
use crate::pipeline::records::Clear;
use crate::prelude::*;
use crate::primitives::Ram;

/// What the cache holds at an address.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Lookup {
    /// It has the line, and of this word the bytes that are `present`.
    pub hit: Bit,
    pub way: WayNumber,
    pub word: Word,
    pub present: Bits<4>,
}

/// A store, or none if no lane is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Store {
    pub address: Word,
    pub lanes: Bits<4>,
    pub data: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(super) enum Job {
    Fill,
    Claim,
    Complete,
    Evict,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    /// An eviction waits for the write buffer.
    Waiting,
    Working,
    /// An eviction, or a job that has failed, waits until the old line is in memory.
    Flushing,
}

/// The cycles from `done` to the pipeline's next lookup. A claim uses them for its last words.
const RESTART_CYCLES: u32 = 5;

#[derive(LogicBlock, Default)]
pub(super) struct DataCache {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// `lookup` answers for this address in the next cycle, unless a job is under way.
    pub read_address: Signal<In, Word>,
    pub lookup: Signal<Out, Lookup>,
    /// Writes `store` into a way that holds its line.
    pub write: Signal<In, Bit>,
    pub store: Signal<In, Store>,
    pub store_way: Signal<In, WayNumber>,
    /// Asks for a job, which starts with `bus_free`. A line that is to be completed is in `store_way`.
    pub wanted: Signal<In, Bit>,
    pub job: Signal<In, Job>,
    pub job_address: Signal<In, Word>,
    pub clear: Signal<In, Clear>,
    /// The job ends: with the line in `way`, or after a bus error.
    pub done: Signal<Out, Bit>,
    pub failed: Signal<Out, Bit>,
    pub way: Signal<Out, WayNumber>,
    /// The bus is idle, and nothing waits to be written back.
    pub bus_free: Signal<Out, Bit>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    pub bus_idle: Signal<In, Bit>,
    pub bus_advances: Signal<In, Bit>,

    array: CacheArray,
    dirty: Ram<4, 4>,
    buffer: WriteBuffer,
    state: DFF<State>,
    doing: DFF<Job>,
    looked_up: DFF<Word>,
    victim: DFF<WayNumber>,
    /// The line that comes in; or just the set, in an eviction.
    line: DFF<Word>,
    victim_line: DFF<Word>,
    victim_dirty: DFF<Bit>,
    /// The array shows word `index` of the old line, which is its `first` to be shown, with `left` to follow.
    moving: DFF<Bit>,
    first: DFF<Bit>,
    index: DFF<Bits<4>>,
    left: DFF<Bits<4>>,
    next_index: Signal<Local, Bits<4>>,
    start: Signal<Local, Bit>,
    begins: Signal<Local, Bit>,
    was_dirty: Signal<Local, Bit>,
    address: Signal<Local, Word>,
    change: Signal<Local, ArrayWrite>,
    way_mask: Fixed<WayNumber>,
    line_bits: Fixed<Bits<5>>,
    line_mask: Fixed<Word>,
    set_mask: Fixed<Word>,
    last_index: Fixed<Bits<4>>,
    left_when_claimed: Fixed<Bits<4>>,
    whole_line: Fixed<BusRequest>,

    assert_one_job_at_a_time: Assertion,
    assert_store_meets_only_its_claim: Assertion,
    assert_only_a_job_moves_words: Assertion,
    assert_claim_and_eviction_keep_moving: Assertion,
}

impl DataCache {
    pub fn new(config: &Config) -> Self {
        let geometry =
            Geometry { bytes: config.dcache_bytes, ways: config.dcache_ways, line_bytes: config.cache_line_bytes };
        let words = geometry.line_bytes / 4;
        DataCache {
            array: CacheArray::new(geometry),
            dirty: Ram::new(geometry.sets()),
            buffer: WriteBuffer::new(words),
            way_mask: fixed(geometry.ways - 1),
            line_bits: fixed(geometry.line_bytes.ilog2()),
            line_mask: fixed(!(geometry.line_bytes - 1)),
            set_mask: fixed(geometry.way_bytes() - geometry.line_bytes),
            last_index: fixed(words - 1),
            left_when_claimed: fixed(words.min(RESTART_CYCLES) - 1),
            whole_line: Fixed::new(BusRequest::line()),
            ..Default::default()
        }
    }
}

impl Logic for DataCache {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, doing, looked_up, victim, line, victim_line, victim_dirty);
        dff_setup!(self, clock, moving, first, index, left);
        clock!(self, clock, array, dirty, buffer);
        self.way.next = self.victim.q.val();
        self.bus_free.next = self.bus_idle.val() && self.buffer.empty.val();
        self.start.next = self.wanted.val() && self.bus_free.val();

        // A claim begins at its store's word, since the store retires before the last words have moved.
        self.next_index.next = 0.into();
        if self.moving.q.val() {
            self.next_index.next = (self.index.q.val() + 1) & self.last_index.val();
        } else if self.wanted.val() && self.job.val() == Job::Claim {
            self.next_index.next = self.job_address.val().get_bits::<4>(2) & self.last_index.val();
        }
        self.address.next = self.read_address.val();
        if self.wanted.val() {
            self.address.next =
                (self.job_address.val() & self.line_mask.val()) | (bit_cast::<32, 4>(self.next_index.val()) << 2);
        } else if self.state.q.val() != State::Idle {
            self.address.next = self.line.q.val() | (bit_cast::<32, 4>(self.next_index.val()) << 2);
        }
        self.looked_up.d.next = self.read_address.val();
        self.array.read_enable.next = true;
        self.array.read_address.next = self.address.val();
        self.array.address.next = self.looked_up.q.val();
        self.array.victim.next = self.victim.q.val();
        self.lookup.next.hit = self.array.hit.val();
        self.lookup.next.way = self.array.hit_way.val();
        self.lookup.next.word = self.array.word.val();
        self.lookup.next.present = self.array.present.val();

        self.begins.next = self.start.val() || (self.state.q.val() == State::Waiting && self.bus_free.val());
        self.first.d.next = self.begins.val();
        self.index.d.next = self.next_index.val();
        self.left.d.next = self.left.q.val() - 1;
        if self.begins.val() {
            self.moving.d.next = true;
            self.left.d.next = self.last_index.val();
        } else if self.left.q.val() == 0 {
            self.moving.d.next = false;
        }
        self.was_dirty.next = self.victim_dirty.q.val();
        if self.first.q.val() {
            self.was_dirty.next =
                (self.dirty.read_data.val() >> self.victim.q.val()).get_bit(0) && self.doing.q.val() != Job::Complete;
            self.victim_line.d.next = self.array.victim_tag.val() | (self.line.q.val() & self.set_mask.val());
        }
        self.victim_dirty.d.next = self.was_dirty.val();

        self.buffer.reset.next = self.reset.val();
        self.buffer.push.next.valid = self.moving.q.val();
        self.buffer.push.next.dirty = self.was_dirty.val();
        self.buffer.push.next.index = self.index.q.val();
        self.buffer.push.next.present = self.array.victim_present.val();
        self.buffer.push.next.data = self.array.victim_word.val();
        self.buffer.line.next = self.victim_line.q.val();
        self.buffer.index.next = self.bus_reply.val().address.get_bits::<4>(2);
        self.buffer.bus_idle.next = self.bus_idle.val();
        self.buffer.bus_advances.next = self.bus_advances.val();
        self.bus_request.next = self.buffer.bus_request.val();
        if self.start.val() && self.job.val() != Job::Claim {
            self.bus_request.next = self.whole_line.val();
            self.bus_request.next.start = true;
            self.bus_request.next.address = self.job_address.val();
            self.bus_request.next.data = self.buffer.bus_request.val().data;
        }

        self.change.next.ways = 0.into();
        self.change.next.address = self.line.q.val() | (bit_cast::<32, 4>(self.index.q.val()) << 2);
        self.change.next.lanes = 15.into();
        self.change.next.data = self.store.val().data;
        self.change.next.present = 15.into();
        self.change.next.set_tag = true;
        self.change.next.tag_valid = false;
        self.done.next = false;
        self.failed.next = false;
        match self.state.q.val() {
            State::Idle => {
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
                if self.start.val() {
                    self.doing.d.next = self.job.val();
                    self.line.d.next = self.job_address.val() & self.line_mask.val();
                    self.victim.d.next = (self.victim.q.val() + 1) & self.way_mask.val();
                    if self.job.val() == Job::Complete {
                        self.victim.d.next = self.store_way.val() & self.way_mask.val();
                    }
                    self.state.d.next = State::Working;
                } else if self.clear.val().evict_data {
                    self.doing.d.next = Job::Evict;
                    self.line.d.next =
                        (bit_cast::<32, 14>(self.clear.val().row) << self.line_bits.val()) & self.set_mask.val();
                    self.victim.d.next = 0.into();
                    self.state.d.next = State::Waiting;
                }
            }
            State::Waiting => {
                if self.begins.val() {
                    self.state.d.next = State::Working;
                }
            }
            State::Working => {
                if self.doing.q.val() == Job::Claim {
                    self.change.next.ways = bits::<4>(1) << self.victim.q.val();
                    self.change.next.tag_valid = true;
                    self.change.next.present = 0.into();
                    if self.first.q.val() {
                        self.change.next.present = self.store.val().lanes;
                    }
                    self.done.next = self.left.q.val() == self.left_when_claimed.val();
                    if self.left.q.val() == 0 {
                        self.state.d.next = State::Idle;
                    }
                } else if self.doing.q.val() == Job::Evict {
                    if self.left.q.val() == 0 || (!self.first.q.val() && !self.victim_dirty.q.val()) {
                        self.moving.d.next = false;
                        self.change.next.ways = bits::<4>(1) << self.victim.q.val();
                        self.victim.d.next = (self.victim.q.val() + 1) & self.way_mask.val();
                        self.state.d.next = State::Waiting;
                        if self.victim.q.val() == self.way_mask.val() {
                            self.state.d.next = State::Flushing;
                        }
                    }
                } else {
                    self.change.next.address =
                        self.line.q.val() | (self.bus_reply.val().address & !self.line_mask.val());
                    self.change.next.data = self.bus_reply.val().data;
                    self.change.next.tag_valid = self.bus_reply.val().last && !self.bus_reply.val().error;
                    if self.doing.q.val() == Job::Complete {
                        self.change.next.set_tag = false;
                        self.change.next.lanes = !self.buffer.present.val();
                        if self.bus_reply.val().error {
                            self.change.next.lanes = 0.into();
                        }
                    }
                    if self.bus_reply.val().valid {
                        self.change.next.ways = bits::<4>(1) << self.victim.q.val();
                    }
                    if self.bus_reply.val().valid && self.bus_reply.val().error {
                        self.state.d.next = State::Flushing;
                    } else if self.bus_reply.val().valid && self.bus_reply.val().last {
                        self.done.next = true;
                        self.state.d.next = State::Idle;
                    }
                }
            }
            State::Flushing => {
                if self.bus_free.val() && !self.moving.q.val() {
                    self.done.next = self.doing.q.val() == Job::Evict;
                    self.failed.next = self.doing.q.val() != Job::Evict;
                    self.state.d.next = State::Idle;
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::Idle;
            self.moving.d.next = false;
        }
        if self.state.q.val() != State::Idle {
            self.assert_one_job_at_a_time.next = !self.wanted.val() && !self.clear.val().evict_data;
            self.assert_store_meets_only_its_claim.next = !self.write.val() || self.doing.q.val() == Job::Claim;
        }
        if self.moving.q.val() {
            self.assert_only_a_job_moves_words.next = self.state.q.val() == State::Working
                || (self.state.q.val() == State::Flushing && self.doing.q.val() != Job::Evict);
        } else if self.state.q.val() == State::Working {
            self.assert_claim_and_eviction_keep_moving.next =
                self.doing.q.val() != Job::Claim && self.doing.q.val() != Job::Evict;
        }
        self.array.write.next = self.change.val();

        self.dirty.read_enable.next = true;
        self.dirty.read_address.next = self.address.val() >> self.line_bits.val();
        self.dirty.write_address.next = self.change.val().address >> self.line_bits.val();
        self.dirty.write_lanes.next = self.change.val().ways;
        self.dirty.write_data.next = 15.into();
        if self.change.val().set_tag && !(self.state.q.val() == State::Working && self.doing.q.val() == Job::Claim) {
            self.dirty.write_data.next = 0.into();
        }
    }
}
