//! The Wishbone B4 master: classic cycles, and incrementing bursts with registered feedback for cache lines.
//!
//! Every output and every reply comes from a flip-flop.

use crate::prelude::*;

/// `docs/ports.md` describes each signal.
#[derive(LogicInterface, Default)]
pub(crate) struct Wishbone {
    pub cyc: Signal<Out, Bit>,
    pub stb: Signal<Out, Bit>,
    pub we: Signal<Out, Bit>,
    pub adr: Signal<Out, Word>,
    pub sel: Signal<Out, Bits<4>>,
    pub dat_w: Signal<Out, Word>,
    pub cti: Signal<Out, Bits<3>>,
    pub bte: Signal<Out, Bits<2>>,
    pub ack: Signal<In, Bit>,
    pub err: Signal<In, Bit>,
    pub dat_r: Signal<In, Word>,
}

/// A transfer, which may start only when the bus is `idle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BusRequest {
    pub start: Bit,
    pub write: Bit,
    /// A write-back, which gets no reply.
    pub posted: Bit,
    /// Moves the whole cache line of `address`.
    pub burst: Bit,
    pub address: Word,
    pub lanes: Bits<4>,
    /// The first word to write with `start`, and the next one whenever the bus `advances`.
    pub data: Word,
}

impl BusRequest {
    pub fn line() -> Self {
        BusRequest { burst: true, lanes: 15.into(), ..Default::default() }
    }
}

/// The answer for one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BusReply {
    pub valid: Bit,
    pub last: Bit,
    pub error: Bit,
    pub address: Word,
    pub data: Word,
}

#[derive(LogicBlock, Default)]
pub(crate) struct BusMaster {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub wb: Wishbone,
    /// The two never start together.
    pub for_instructions: Signal<In, BusRequest>,
    pub for_data: Signal<In, BusRequest>,
    pub reply: Signal<Out, BusReply>,
    pub idle: Signal<Out, Bit>,
    /// A word is acknowledged in this cycle.
    pub advances: Signal<Out, Bit>,
    /// Its `start` says that the transfer is under way.
    current: DFF<BusRequest>,
    cycle_type: DFF<Bits<3>>,
    answer: DFF<BusReply>,
    request: Signal<Local, BusRequest>,
    next_offset: Signal<Local, Word>,
    offset_mask: Fixed<Word>,
    incrementing: Fixed<Bits<3>>,
    end_of_burst: Fixed<Bits<3>>,

    assert_one_request_at_a_time: Assertion,
    assert_write_back_gets_no_reply: Assertion,
    assert_only_write_backs_write_lines: Assertion,
}

impl BusMaster {
    pub fn new(config: &Config) -> Self {
        BusMaster {
            offset_mask: fixed(config.cache_line_bytes - 4),
            incrementing: fixed(0b010),
            end_of_burst: fixed(0b111),
            ..Default::default()
        }
    }
}

impl Logic for BusMaster {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current, cycle_type, answer);
        self.wb.cyc.next = self.current.q.val().start;
        self.wb.stb.next = self.current.q.val().start;
        self.wb.we.next = self.current.q.val().write;
        self.wb.adr.next = self.current.q.val().address;
        self.wb.sel.next = self.current.q.val().lanes;
        self.wb.dat_w.next = self.current.q.val().data;
        self.wb.cti.next = self.cycle_type.q.val();
        self.wb.bte.next = 0.into();
        self.reply.next = self.answer.q.val();
        self.advances.next = self.current.q.val().start && self.wb.ack.val();

        self.idle.next = !self.current.q.val().start;

        self.answer.d.next.valid =
            self.current.q.val().start && !self.current.q.val().posted && (self.wb.ack.val() || self.wb.err.val());
        self.answer.d.next.last = self.wb.err.val() || self.cycle_type.q.val() != self.incrementing.val();
        self.answer.d.next.error = self.wb.err.val();
        self.answer.d.next.address = self.current.q.val().address;
        self.answer.d.next.data = self.wb.dat_r.val();

        if self.for_instructions.val().start || self.for_data.val().start {
            self.assert_one_request_at_a_time.next =
                self.idle.val() && self.for_instructions.val().start != self.for_data.val().start;
        }
        if self.current.q.val().start && self.current.q.val().posted {
            self.assert_write_back_gets_no_reply.next = self.current.q.val().write && !self.answer.q.val().valid;
        } else if self.current.q.val().start && self.cycle_type.q.val().any() {
            self.assert_only_write_backs_write_lines.next = !self.current.q.val().write;
        }

        self.request.next = self.for_data.val();
        if self.for_instructions.val().start {
            self.request.next = self.for_instructions.val();
        }
        self.next_offset.next = (self.current.q.val().address + 4) & self.offset_mask.val();
        if !self.current.q.val().start {
            self.current.d.next = self.request.val();
            self.current.d.next.data = self.for_data.val().data;
            self.current.d.next.address = self.request.val().address & 0xffff_fffc_u64;
            self.cycle_type.d.next = 0.into();
            if self.request.val().burst {
                self.current.d.next.address = self.request.val().address & !(self.offset_mask.val() | 3);
                self.cycle_type.d.next = self.incrementing.val();
            }
        } else if self.wb.ack.val() || self.wb.err.val() {
            self.current.d.next.start = !self.wb.err.val() && self.cycle_type.q.val() == self.incrementing.val();
            self.current.d.next.address =
                (self.current.q.val().address & !self.offset_mask.val()) | self.next_offset.val();
            self.current.d.next.data = self.for_data.val().data;
            if self.next_offset.val() == self.offset_mask.val() {
                self.cycle_type.d.next = self.end_of_burst.val();
            }
        }
        if self.reset.val() {
            self.current.d.next.start = false;
        }
    }
}
