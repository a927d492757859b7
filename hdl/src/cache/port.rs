//! The way to data for everything that is not speculative: loads and stores that missed, and the PIC table's search.
//!
//! It delivers a run of words, one a cycle while the data cache hits, the first three cycles after the request. On a miss
//! it fills the cache and reads again from there; outside RAM, or with no cache, it goes to the bus for one word.
//! While it is idle, the cache belongs to the pipeline.

use super::bus::{BusReply, BusRequest};
use super::data::{DataCache, Lookup, Store};
use crate::pipeline::records::Clear;
use crate::prelude::*;

/// Asks for `count` words, at least one. It replaces a request that is under way, if that one is not waiting for the bus.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Read {
    pub start: Bit,
    /// Drops the request, on the same terms.
    pub cancel: Bit,
    pub address: Word,
    pub count: Bits<6>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Delivery {
    pub valid: Bit,
    pub last: Bit,
    pub word: Word,
    /// A bus error has ended the request. `address` then holds until the next request.
    pub error: Bit,
    pub address: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Stream,
    Miss,
    Filling,
    OnBus,
}

#[derive(LogicBlock, Default)]
pub(crate) struct DataPort {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// The pipeline's lookups: `lookup` answers for `pipeline_address` in the next cycle.
    pub pipeline_address: Signal<In, Word>,
    pub lookup: Signal<Out, Lookup>,
    /// The store in commit, which goes into the cache when `retires`.
    pub store: Signal<In, Store>,
    pub retires: Signal<In, Bit>,
    /// The way that the load or store in commit hit, and the bytes that it touches.
    pub hit_way: Signal<In, WayNumber>,
    pub lanes: Signal<In, Bits<4>>,
    /// The load or store in commit has missed: asks for one word at `store.address`. It must retire before the next.
    pub access: Signal<In, Bit>,
    pub read: Signal<In, Read>,
    pub delivery: Signal<Out, Delivery>,
    pub clear: Signal<In, Clear>,
    pub evicted: Signal<Out, Bit>,
    /// A fill starts.
    pub missed: Signal<Out, Bit>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_reply: Signal<In, BusReply>,
    pub bus_advances: Signal<In, Bit>,

    cache: Vec<DataCache>,
    state: DFF<State>,
    /// The addresses of the next word to look up and of the next to deliver.
    next_lookup: DFF<Word>,
    next_word: DFF<Word>,
    remaining: DFF<Bits<6>>,
    /// A lookup is in the cache; its answer is in `answer`.
    looking: DFF<Bit>,
    answered: DFF<Bit>,
    answer: DFF<Lookup>,
    failed: DFF<Bit>,
    /// The request came from `access`; its store, if any, went to the bus.
    for_commit: DFF<Bit>,
    uncached: DFF<Bit>,
    /// The word of `access` arrived in the cycle before, from this way.
    refilled: DFF<Bit>,
    refilled_way: DFF<WayNumber>,
    cacheable: Signal<Local, Bit>,
    cache_done: Signal<Local, Bit>,
    no_lookup: Fixed<Lookup>,
    no_request: Fixed<BusRequest>,
    ram_base: Fixed<Word>,
    ram_mask: Fixed<Word>,
}

impl DataPort {
    pub fn new(config: &Config) -> Self {
        DataPort {
            cache: optional(config.dcache_bytes != 0, || DataCache::new(config)),
            ram_base: fixed(config.ram_base),
            ram_mask: fixed(!(config.ram_bytes - 1)),
            ..Default::default()
        }
    }
}

impl Logic for DataPort {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_lookup, next_word, remaining, looking, answered, answer, failed);
        dff_setup!(self, clock, for_commit, uncached, refilled, refilled_way);

        self.lookup.next = self.no_lookup.val();
        self.bus_request.next = self.no_request.val();
        self.cacheable.next = false;
        self.cache_done.next = false;
        for i in 0..self.cache.len() {
            self.cache[i].clock.next = self.clock.val();
            self.cache[i].reset.next = self.reset.val();
            self.cache[i].read_address.next = self.pipeline_address.val();
            if self.state.q.val() == State::Stream {
                self.cache[i].read_address.next = self.next_lookup.q.val();
            }
            self.cache[i].write.next =
                self.retires.val() && self.store.val().lanes.any() && !(self.refilled.q.val() && self.uncached.q.val());
            self.cache[i].store.next = self.store.val();
            self.cache[i].store_way.next = self.hit_way.val();
            if self.refilled.q.val() {
                self.cache[i].store_way.next = self.refilled_way.q.val();
            }
            self.cache[i].fill.next = self.missed.val();
            self.cache[i].fill_address.next = self.next_word.q.val();
            self.cache[i].clear.next = self.clear.val();
            self.cache[i].bus_reply.next = self.bus_reply.val();
            self.cache[i].bus_advances.next = self.bus_advances.val();
            self.lookup.next = self.cache[i].lookup.val();
            self.bus_request.next = self.cache[i].bus_request.val();
            self.cache_done.next = self.cache[i].done.val();
            self.cacheable.next = (self.next_word.q.val() & self.ram_mask.val()) == self.ram_base.val();
        }
        self.evicted.next = self.cache_done.val();
        self.missed.next = self.state.q.val() == State::Miss && self.cacheable.val();

        self.delivery.next.valid = self.answered.q.val() && self.answer.q.val().hit;
        self.delivery.next.last = self.remaining.q.val() == 1;
        self.delivery.next.word = self.answer.q.val().word;
        self.delivery.next.error = self.failed.q.val();
        self.delivery.next.address = self.next_word.q.val();

        self.answer.d.next = self.lookup.val();
        self.looking.d.next = false;
        self.answered.d.next = false;
        self.failed.d.next = false;
        self.refilled.d.next = self.delivery.val().valid;
        self.refilled_way.d.next = self.answer.q.val().way;
        self.next_lookup.d.next = self.next_word.q.val();
        match self.state.q.val() {
            State::Idle => {}
            State::Stream => {
                self.next_lookup.d.next = self.next_lookup.q.val() + 4;
                if self.answered.q.val() && !self.answer.q.val().hit {
                    self.state.d.next = State::Miss;
                } else if self.answered.q.val() && self.delivery.val().last {
                    self.state.d.next = State::Idle;
                } else {
                    self.looking.d.next = true;
                    self.answered.d.next = self.looking.q.val();
                }
                if self.delivery.val().valid {
                    self.next_word.d.next = self.next_word.q.val() + 4;
                    self.remaining.d.next = self.remaining.q.val() - 1;
                    if !self.looking.q.val() {
                        self.next_lookup.d.next = self.next_word.q.val() + 4;
                        self.looking.d.next = false;
                    }
                }
            }
            State::Miss => {
                self.uncached.d.next = !self.cacheable.val();
                if self.cacheable.val() {
                    self.state.d.next = State::Filling;
                } else {
                    self.bus_request.next.start = true;
                    self.bus_request.next.burst = false;
                    self.bus_request.next.address = self.next_word.q.val();
                    self.bus_request.next.write = self.for_commit.q.val() && self.store.val().lanes.any();
                    self.bus_request.next.data = self.store.val().data;
                    self.bus_request.next.lanes = 15.into();
                    if self.for_commit.q.val() {
                        self.bus_request.next.lanes = self.lanes.val();
                    }
                    self.state.d.next = State::OnBus;
                }
            }
            State::Filling => {
                if self.cache_done.val() {
                    self.state.d.next = State::Stream;
                }
            }
            State::OnBus => {
                self.answer.d.next.hit = true;
                self.answer.d.next.word = self.bus_reply.val().data;
                if self.bus_reply.val().valid {
                    self.answered.d.next = !self.bus_reply.val().error;
                    self.state.d.next = State::Stream;
                }
            }
        }
        if self.bus_reply.val().valid
            && self.bus_reply.val().error
            && (self.state.q.val() == State::OnBus || (self.state.q.val() == State::Filling && self.cache_done.val()))
        {
            self.failed.d.next = true;
            self.state.d.next = State::Idle;
        }

        if self.access.val() {
            self.for_commit.d.next = true;
            self.next_word.d.next = self.store.val().address;
            self.remaining.d.next = 1.into();
            self.state.d.next = State::Miss;
        }
        if self.read.val().start {
            self.for_commit.d.next = false;
            self.next_word.d.next = self.read.val().address;
            self.next_lookup.d.next = self.read.val().address;
            self.remaining.d.next = self.read.val().count;
            self.state.d.next = State::Stream;
        }
        if self.read.val().cancel || self.reset.val() {
            self.state.d.next = State::Idle;
        }
        if self.read.val().start || self.read.val().cancel || self.reset.val() {
            self.looking.d.next = false;
            self.answered.d.next = false;
        }
    }
}
