//! The way to data for everything that is not speculative: loads and stores that missed, and the PIC table's search.
//!
//! It delivers a run of words, one a cycle while the data cache hits, the first three cycles after the request. On a miss
//! it has the cache get the line. A load then takes its word off the bus, and a run is read again from the cache. Outside
//! RAM and the regions, or with no cache, it goes to the bus for one word.
//! While it is idle, the cache belongs to the pipeline.

use super::bus::{BusReply, BusRequest};
use super::data::{DataCache, Job, Lookup, Store};
use crate::pipeline::records::Clear;
use crate::prelude::*;
use crate::region::RegionTest;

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
    /// Whether the load or store in commit found its line, in which way, and the bytes that it touches.
    pub has_line: Signal<In, Bit>,
    pub hit_way: Signal<In, WayNumber>,
    pub lanes: Signal<In, Bits<4>>,
    /// The load or store in commit has missed: asks for one word at `store.address`. It must retire before the next.
    pub access: Signal<In, Bit>,
    /// A store that misses takes its line without fetching it.
    pub claims: Signal<In, Bit>,
    pub read: Signal<In, Read>,
    pub delivery: Signal<Out, Delivery>,
    /// For `access`, this stands in place of `delivery.word`.
    pub loaded: Signal<Out, Word>,
    pub clear: Signal<In, Clear>,
    pub evicted: Signal<Out, Bit>,
    /// The cache starts to get a line.
    pub missed: Signal<Out, Bit>,
    /// The bus is idle, and nothing waits to be written back.
    pub bus_free: Signal<Out, Bit>,
    pub bus_idle: Signal<In, Bit>,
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
    /// The cache has the line, and lacks only bytes.
    completes: DFF<Bit>,
    /// The word of `access` arrived in the cycle before, from this way.
    refilled: DFF<Bit>,
    refilled_way: DFF<WayNumber>,
    cacheable: Signal<Local, Bit>,
    cache_done: Signal<Local, Bit>,
    cache_failed: Signal<Local, Bit>,
    /// `answer` has all the bytes that are needed.
    found: Signal<Local, Bit>,
    /// The word of `access` is taken as it passes on the bus; it does so now.
    direct: Signal<Local, Bit>,
    passes: Signal<Local, Bit>,
    /// It is the last of its line, and so is delivered straight from the bus.
    comes_last: DFF<Bit>,
    last_word: Fixed<Word>,
    no_lookup: Fixed<Lookup>,
    no_request: Fixed<BusRequest>,
    ram_base: Fixed<Word>,
    ram_mask: Fixed<Word>,
    regions: Vec<RegionTest>,

    assert_only_a_stream_looks: Assertion,
    assert_request_cuts_no_transfer_short: Assertion,
}

impl DataPort {
    pub fn new(config: &Config) -> Self {
        DataPort {
            cache: optional(config.dcache_bytes != 0, || DataCache::new(config)),
            last_word: fixed(config.cache_line_bytes - 4),
            ram_base: fixed(config.ram_base),
            ram_mask: fixed(!(config.ram_bytes - 1)),
            regions: if config.dcache_bytes == 0 { Vec::new() } else { RegionTest::for_each(config) },
            ..Default::default()
        }
    }
}

impl Logic for DataPort {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_lookup, next_word, remaining, looking, answered, answer, failed);
        dff_setup!(self, clock, for_commit, uncached, completes, comes_last, refilled, refilled_way);

        self.lookup.next = self.no_lookup.val();
        self.bus_request.next = self.no_request.val();
        self.cacheable.next = false;
        self.cache_done.next = false;
        self.cache_failed.next = false;
        self.bus_free.next = self.bus_idle.val();
        if self.answered.q.val() {
            self.refilled_way.d.next = self.answer.q.val().way;
        }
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
            if self.refilled.q.val() || self.state.q.val() == State::Miss {
                self.cache[i].store_way.next = self.refilled_way.q.val();
            }
            self.cache[i].wanted.next = self.state.q.val() == State::Miss && self.cacheable.val();
            if self.completes.q.val() {
                self.cache[i].job.next = Job::Complete;
            } else if self.claims.val() && self.for_commit.q.val() && self.store.val().lanes.any() {
                self.cache[i].job.next = Job::Claim;
            } else {
                self.cache[i].job.next = Job::Fill;
            }
            self.cache[i].job_address.next = self.next_word.q.val();
            self.cache[i].bus_idle.next = self.bus_idle.val();
            self.cache[i].clear.next = self.clear.val();
            self.cache[i].bus_reply.next = self.bus_reply.val();
            self.cache[i].bus_advances.next = self.bus_advances.val();
            self.lookup.next = self.cache[i].lookup.val();
            self.bus_request.next = self.cache[i].bus_request.val();
            self.cache_done.next = self.cache[i].done.val();
            self.cache_failed.next = self.cache[i].failed.val();
            self.bus_free.next = self.cache[i].bus_free.val();
            if self.state.q.val() == State::Filling {
                self.refilled_way.d.next = self.cache[i].way.val();
            }
            self.cacheable.next = (self.next_word.q.val() & self.ram_mask.val()) == self.ram_base.val();
        }
        for i in 0..self.regions.len() {
            self.regions[i].address.next = self.next_word.q.val();
            if self.regions[i].yes.val() {
                self.cacheable.next = true;
            }
        }
        self.evicted.next = self.cache_done.val();
        self.missed.next = self.state.q.val() == State::Miss && self.cacheable.val() && self.bus_free.val();

        self.found.next = self.answer.q.val().hit
            && (self.answer.q.val().present.all()
                || (self.for_commit.q.val() && (self.answer.q.val().present | !self.lanes.val()).all()));
        self.direct.next = self.state.q.val() == State::Filling && self.for_commit.q.val() && !self.completes.q.val();
        self.passes.next = self.direct.val()
            && self.bus_reply.val().valid
            && self.bus_reply.val().address.get_bits::<4>(2) == self.next_word.q.val().get_bits::<4>(2);
        self.comes_last.d.next =
            self.direct.val() && (self.next_word.q.val() & self.last_word.val()) == self.last_word.val();
        self.delivery.next.valid =
            (self.answered.q.val() && self.found.val()) || (self.direct.val() && self.cache_done.val());
        self.delivery.next.last = self.remaining.q.val() == 1;
        self.delivery.next.word = self.answer.q.val().word;
        self.loaded.next = self.answer.q.val().word;
        if self.comes_last.q.val() {
            self.loaded.next = self.bus_reply.val().data;
        }
        self.delivery.next.error = self.failed.q.val();
        self.delivery.next.address = self.next_word.q.val();

        self.answer.d.next = self.lookup.val();
        self.looking.d.next = false;
        self.answered.d.next = false;
        self.failed.d.next = false;
        self.refilled.d.next = self.delivery.val().valid;
        self.next_lookup.d.next = self.next_word.q.val();
        match self.state.q.val() {
            State::Idle => {}
            State::Stream => {
                self.next_lookup.d.next = self.next_lookup.q.val() + 4;
                if self.answered.q.val() && !self.found.val() {
                    self.completes.d.next = self.answer.q.val().hit;
                    self.state.d.next = State::Miss;
                } else if self.answered.q.val() && self.delivery.val().last {
                    self.state.d.next = State::Idle;
                } else {
                    self.looking.d.next = true;
                    self.answered.d.next = self.looking.q.val();
                }
                if self.answered.q.val() && self.found.val() {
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
                if self.missed.val() {
                    self.state.d.next = State::Filling;
                } else if self.bus_free.val() {
                    self.bus_request.next.start = true;
                    self.bus_request.next.posted = false;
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
                self.answer.d.next.word = self.answer.q.val().word;
                if self.passes.val() {
                    self.answer.d.next.word = self.bus_reply.val().data;
                }
                if self.cache_done.val() && self.direct.val() {
                    self.state.d.next = State::Idle;
                } else if self.cache_done.val() {
                    self.state.d.next = State::Stream;
                }
            }
            State::OnBus => {
                self.answer.d.next.hit = true;
                self.answer.d.next.present = 15.into();
                self.answer.d.next.word = self.bus_reply.val().data;
                if self.bus_reply.val().valid {
                    self.answered.d.next = !self.bus_reply.val().error;
                    self.state.d.next = State::Stream;
                }
            }
        }
        if self.cache_failed.val()
            || (self.state.q.val() == State::OnBus && self.bus_reply.val().valid && self.bus_reply.val().error)
        {
            self.failed.d.next = true;
            self.state.d.next = State::Idle;
        }

        if self.state.q.val() != State::Stream {
            self.assert_only_a_stream_looks.next = !self.looking.q.val() && !self.answered.q.val();
        }
        if self.access.val() || self.read.val().start || self.read.val().cancel {
            self.assert_request_cuts_no_transfer_short.next =
                self.state.q.val() == State::Idle || self.state.q.val() == State::Stream;
        }
        if self.access.val() {
            self.for_commit.d.next = true;
            self.next_word.d.next = self.store.val().address;
            self.next_lookup.d.next = self.store.val().address;
            self.remaining.d.next = 1.into();
            self.completes.d.next = false;
            self.state.d.next = State::Miss;
            if self.has_line.val() {
                self.state.d.next = State::Stream;
            }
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
