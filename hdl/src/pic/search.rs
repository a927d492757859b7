//! Finds the line of a send that is not speculative: in the PIC cache, or else in the table, copying it into the cache.
//!
//! The first probe starts together with the cache's lookup and is dropped if that hits, which happens before the probe
//! could miss the data cache. `docs/isa.md` gives the table's format.

use picmode_isa::pic;

use super::cache::Fill;
use super::way::Pair;
use crate::cache::port::{Delivery, Read};
use crate::pipeline::records::LineGuess;
use crate::prelude::*;

/// How a search ends, if no bus error ends it. Each flag lasts one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Verdict {
    /// With `valid`, the PIC cache holds the line from the next cycle on.
    pub line: LineGuess,
    /// The line was there already.
    pub cached: Bit,
    pub absent: Bit,
    pub too_long: Bit,
    /// The PIC cache has missed, and the search goes on.
    pub missed: Bit,
}

/// `mpictable` and `mpicmask`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Table {
    pub address: Word,
    pub mask: Bits<20>,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Compare,
    Decide,
    /// Waiting for that word of an entry.
    Key,
    Type,
    Line,
    Length,
    Body,
    Seal,
}

#[derive(LogicBlock, Default)]
pub(crate) struct Search {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    /// True whenever `start` is, and only while nothing needs the PIC cache.
    pub may_start: Signal<In, Bit>,
    /// In the cycle after `start`: ends the search, with no verdict.
    pub abandon: Signal<In, Bit>,
    /// Holds from `start` to the verdict.
    pub sought: Signal<In, Pair>,
    pub pic_table: Signal<In, Table>,
    pub verdict: Signal<Out, Verdict>,
    pub found: Signal<In, LineGuess>,
    pub fill: Signal<Out, Fill>,
    pub read: Signal<Out, Read>,
    pub delivery: Signal<In, Delivery>,

    state: DFF<State>,
    next_index: DFF<Bits<20>>,
    probe: DFF<Bits<4>>,
    same_pair: DFF<Bit>,
    /// No further entry is to be probed.
    last_probe: DFF<Bit>,
    line: DFF<Word>,
    slot: DFF<Bits<5>>,
    /// What the entry's length turned out to mean, from the cycle after it came. Its read is then dropped.
    empty: DFF<Bit>,
    too_long: DFF<Bit>,
    /// `state` is `Compare`; is `Decide`; has just left that after a miss; is `Seal`.
    compares: DFF<Bit>,
    decides: DFF<Bit>,
    evicts: DFF<Bit>,
    seals: DFF<Bit>,
    then: Signal<Local, State>,
    index: Signal<Local, Bits<20>>,
    word: Signal<Local, Word>,
    final_probe: Fixed<Bits<4>>,
    entry_words: Fixed<Bits<6>>,
    longest_line: Fixed<Bits<6>>,

    assert_flags_follow_the_state: Assertion,
    assert_one_search_at_a_time: Assertion,
    assert_only_a_new_search_is_abandoned: Assertion,
}

impl Search {
    pub fn new(config: &Config) -> Self {
        Search {
            final_probe: fixed(pic::MAX_PROBES - 1),
            entry_words: fixed(pic::ENTRY_BYTES / 4),
            longest_line: fixed(config.pic_line_slots),
            ..Default::default()
        }
    }
}

impl Logic for Search {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, next_index, probe, same_pair, last_probe, line, slot, empty, too_long);
        dff_setup!(self, clock, compares, decides, evicts, seals);
        self.then.next = self.state.q.val();
        self.empty.d.next = false;
        self.too_long.d.next = false;
        self.word.next = self.delivery.val().word;
        self.index.next = self.next_index.q.val();
        if self.state.q.val() == State::Idle {
            self.index.next = bit_cast::<20, 32>(
                (self.sought.val().pc >> 2) ^ (self.sought.val().ty << 3) ^ (self.sought.val().ty >> 5),
            );
        }
        self.read.next.start = false;
        self.read.next.cancel = false;
        self.read.next.address =
            self.pic_table.val().address | (bit_cast::<32, 20>(self.index.val() & self.pic_table.val().mask) << 4);
        self.read.next.count = self.entry_words.val();
        if self.state.q.val() != State::Idle && self.same_pair.q.val() {
            self.read.next.address = self.line.q.val();
            self.read.next.count = self.word.val().get_bits::<6>(0);
        }

        // These come straight from flip-flops, since retirement and fetch wait for them.
        self.verdict.next.cached = self.decides.q.val() && self.found.val().valid;
        self.verdict.next.missed = self.decides.q.val() && !self.found.val().valid;
        self.verdict.next.line = self.found.val();
        self.verdict.next.line.valid = self.verdict.val().cached || self.seals.q.val();
        if self.seals.q.val() {
            self.verdict.next.line.empty = self.empty.q.val();
        }
        self.verdict.next.absent = false;
        self.verdict.next.too_long = self.too_long.q.val();
        self.fill.next.looks = self.may_start.val();
        self.fill.next.compares = self.compares.q.val();
        self.fill.next.decides = self.decides.q.val();
        self.fill.next.evicts = self.evicts.q.val();
        self.fill.next.seals = self.seals.q.val();
        self.fill.next.writes = false;
        self.fill.next.slot = self.slot.q.val();
        self.fill.next.word = self.word.val();
        self.fill.next.last = self.delivery.val().last || self.empty.q.val();
        self.fill.next.empty = self.empty.q.val();

        match self.state.q.val() {
            State::Idle => {
                self.next_index.d.next = self.index.val();
                self.probe.d.next = 0.into();
                self.slot.d.next = 0.into();
                if self.start.val() {
                    self.read.next.start = true;
                    self.then.next = State::Compare;
                }
            }
            State::Compare => {
                self.read.next.cancel = self.abandon.val();
                self.then.next = State::Decide;
            }
            State::Decide => {
                self.then.next = State::Key;
                if self.found.val().valid {
                    self.read.next.cancel = true;
                    self.then.next = State::Idle;
                }
            }
            State::Key => {
                self.same_pair.d.next = self.word.val() == (self.sought.val().pc | 1);
                self.last_probe.d.next = self.word.val() == 0 || self.probe.q.val() == self.final_probe.val();
                if self.delivery.val().valid {
                    self.next_index.d.next = self.next_index.q.val() + 1;
                    self.probe.d.next = self.probe.q.val() + 1;
                    self.then.next = State::Type;
                }
            }
            State::Type => {
                if self.delivery.val().valid {
                    self.same_pair.d.next = self.same_pair.q.val() && self.word.val() == self.sought.val().ty;
                    self.then.next = State::Line;
                }
            }
            State::Line => {
                self.line.d.next = self.word.val() & 0xffff_fffc_u64;
                if self.delivery.val().valid {
                    self.then.next = State::Length;
                }
            }
            State::Length => {
                if self.delivery.val().valid {
                    if self.same_pair.q.val() {
                        self.empty.d.next = self.word.val() == 0;
                        self.too_long.d.next = self.word.val().get_bits::<26>(6).any()
                            || self.word.val().get_bits::<6>(0) > self.longest_line.val();
                        self.read.next.start = true;
                        self.then.next = State::Body;
                    } else if self.last_probe.q.val() {
                        self.verdict.next.absent = true;
                        self.then.next = State::Idle;
                    } else {
                        self.read.next.start = true;
                        self.then.next = State::Key;
                    }
                }
            }
            State::Body => {
                if self.too_long.q.val() {
                    self.then.next = State::Idle;
                } else if self.delivery.val().valid || self.empty.q.val() {
                    self.fill.next.writes = true;
                    self.slot.d.next = self.slot.q.val() + 1;
                    if self.fill.val().last {
                        self.then.next = State::Seal;
                    }
                }
                self.read.next.cancel = self.empty.q.val() || self.too_long.q.val();
                self.empty.d.next = self.empty.q.val();
            }
            State::Seal => self.then.next = State::Idle,
        }
        if self.delivery.val().error || self.abandon.val() || self.reset.val() {
            self.then.next = State::Idle;
        }
        self.assert_flags_follow_the_state.next = self.compares.q.val() == (self.state.q.val() == State::Compare)
            && self.decides.q.val() == (self.state.q.val() == State::Decide)
            && self.seals.q.val() == (self.state.q.val() == State::Seal)
            && (!self.evicts.q.val() || self.state.q.val() == State::Key);
        self.assert_one_search_at_a_time.next =
            !self.start.val() || (self.may_start.val() && self.state.q.val() == State::Idle);
        self.assert_only_a_new_search_is_abandoned.next = !self.abandon.val() || self.state.q.val() == State::Compare;
        self.state.d.next = self.then.val();
        self.compares.d.next = self.then.val() == State::Compare;
        self.decides.d.next = self.then.val() == State::Decide;
        self.seals.d.next = self.then.val() == State::Seal;
        self.evicts.d.next = self.verdict.val().missed && !self.reset.val();
    }
}
