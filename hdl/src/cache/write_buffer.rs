//! Holds a line that has left the data cache, and writes it to memory while the core goes on.
//!
//! A whole line goes as a burst. Of a line with holes, each word that has any byte present goes alone.
//! Invariant: nothing else starts a transfer until the buffer is `empty`, so memory is never read out of date.

use super::bus::BusRequest;
use crate::late::Select;
use crate::prelude::*;
use crate::primitives::LutRam;

/// One word of the line. They come in any order, one in each cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Push {
    pub valid: Bit,
    /// It has to go to memory.
    pub dirty: Bit,
    pub index: Bits<4>,
    pub present: Bits<4>,
    pub data: Word,
}

#[derive(LogicBlock, Default)]
pub(super) struct WriteBuffer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub push: Signal<In, Push>,
    /// The line's address, from the cycle after its first word until the buffer is empty.
    pub line: Signal<In, Word>,
    pub empty: Signal<Out, Bit>,
    /// While it is empty: the bytes that were present in this word of the last line.
    pub index: Signal<In, Bits<4>>,
    pub present: Signal<Out, Bits<4>>,
    pub bus_request: Signal<Out, BusRequest>,
    pub bus_idle: Signal<In, Bit>,
    pub bus_advances: Signal<In, Bit>,
    data: LutRam<32>,
    lanes: LutRam<4>,
    /// A bit for each word that has yet to go.
    waiting: DFF<Bits<16>>,
    holes: DFF<Bit>,
    bursting: DFF<Bit>,
    /// The next word to go.
    cursor: DFF<Bits<4>>,
    /// That word is waiting.
    aimed: DFF<Bit>,
    chosen: Signal<Local, Bits<4>>,
    arrival: Select<16>,
    staying: Signal<Local, Bits<16>>,
    leaving: Signal<Local, Bits<16>>,
    all_words: Fixed<Bits<16>>,

    assert_no_waiting_word_is_overwritten: Assertion,
    assert_cursor_is_on_the_next_word: Assertion,
}

impl WriteBuffer {
    pub fn new(words: u32) -> Self {
        let all_words = fixed((1 << words) - 1);
        WriteBuffer { data: LutRam::new(words), lanes: LutRam::new(words), all_words, ..Default::default() }
    }
}

impl Logic for WriteBuffer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, waiting, holes, bursting, cursor, aimed);
        clock!(self, clock, data, lanes);
        self.data.write_enable.next = self.push.val().valid;
        self.data.write_address.next = bit_cast::<6, 4>(self.push.val().index);
        self.data.write_data.next = self.push.val().data;
        self.data.read_address.next = bit_cast::<6, 4>(self.cursor.q.val());
        self.lanes.write_enable.next = self.push.val().valid;
        self.lanes.write_address.next = bit_cast::<6, 4>(self.push.val().index);
        self.lanes.write_data.next = self.push.val().present;
        self.empty.next = self.waiting.q.val() == 0;
        self.lanes.read_address.next = bit_cast::<6, 4>(self.index.val());
        if self.holes.q.val() {
            self.lanes.read_address.next = bit_cast::<6, 4>(self.cursor.q.val());
        }
        self.present.next = self.lanes.read_data.val();

        self.bus_request.next.write = true;
        self.bus_request.next.posted = true;
        self.bus_request.next.burst = !self.holes.q.val();
        self.bus_request.next.address = self.line.val() | (bit_cast::<32, 4>(self.cursor.q.val()) << 2);
        self.bus_request.next.data = self.data.read_data.val();
        self.bus_request.next.lanes = 15.into();
        self.leaving.next = 0.into();
        if self.holes.q.val() {
            self.bus_request.next.lanes = self.lanes.read_data.val();
            self.bus_request.next.start = self.bus_idle.val() && self.aimed.q.val();
            if self.bus_request.val().start {
                self.leaving.next = bits::<16>(1) << self.cursor.q.val();
            }
        } else {
            self.bus_request.next.start = self.bus_idle.val() && self.waiting.q.val() == self.all_words.val();
            if self.bus_request.val().start {
                self.leaving.next = self.all_words.val();
            }
        }

        self.staying.next = self.waiting.q.val() & !self.leaving.val();
        self.arrival.when.next = self.push.val().dirty && self.push.val().present.any();
        self.arrival.then.next =
            self.staying.val() | (bit_cast::<16, 1>(self.push.val().valid.into()) << self.push.val().index);
        self.arrival.otherwise.next = self.staying.val();
        self.waiting.d.next = self.arrival.chosen.val() & self.all_words.val();
        if self.push.val().valid {
            self.holes.d.next = self.holes.q.val() || (self.push.val().dirty && !self.push.val().present.all());
        } else if self.empty.val() {
            self.holes.d.next = false;
        }

        self.bursting.d.next =
            (self.bus_request.val().start && !self.holes.q.val()) || (self.bursting.q.val() && !self.bus_idle.val());
        self.chosen.next = 0.into();
        for i in 1..16 {
            if self.waiting.q.val().get_bit(i) {
                self.chosen.next = i.to_bits();
            }
        }
        if !self.holes.q.val() {
            self.chosen.next = 0.into();
        }
        self.aimed.d.next =
            self.holes.q.val() && !self.empty.val() && !self.bus_request.val().start && !self.bursting.q.val();
        if self.bus_request.val().start || (self.bursting.q.val() && self.bus_advances.val()) {
            self.cursor.d.next = self.cursor.q.val() + 1;
        } else if !self.bursting.q.val() {
            self.cursor.d.next = self.chosen.val();
        }
        if self.push.val().valid {
            self.assert_no_waiting_word_is_overwritten.next =
                !self.bursting.q.val() && (self.waiting.q.val() & (bits::<16>(1) << self.push.val().index)) == 0;
        }
        if self.aimed.q.val() {
            self.assert_cursor_is_on_the_next_word.next =
                self.holes.q.val() && (self.waiting.q.val() & (bits::<16>(1) << self.cursor.q.val())).any();
        } else if !self.empty.val() && !self.holes.q.val() {
            self.assert_cursor_is_on_the_next_word.next = self.cursor.q.val() == 0;
        }
        if self.reset.val() {
            self.waiting.d.next = 0.into();
            self.holes.d.next = false;
            self.bursting.d.next = false;
            self.aimed.d.next = false;
        }
    }
}
