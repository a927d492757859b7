//! The core's devices, as every simulator has them. `docs/integration.md` gives the map.
//!
//! A store to `HOST`, `EXIT` or `CONSOLE` has no register: it goes into the log, which the host reads after the run.

use super::bus::{Reply, Request};
use crate::prelude::*;

/// A store for the log.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Message {
    pub valid: Bit,
    /// The index of the device's word.
    pub device: Bits<2>,
    pub lanes: Bits<4>,
    pub data: Word,
}

/// One word of `mtimecmp`, kept inverted: it then resets to zero, and the comparison is the carry of a sum.
#[derive(LogicBlock, Default)]
struct CompareWord {
    clock: Signal<In, Clock>,
    reset: Signal<In, Bit>,
    write: Signal<In, Bit>,
    request: Signal<In, Request>,
    inverse: Signal<Out, Word>,
    bytes: [DFF<Bits<8>>; 4],
}

impl Logic for CompareWord {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..4 {
            self.bytes[i].clock.next = self.clock.val();
            self.bytes[i].d.next = self.bytes[i].q.val();
            if self.reset.val() {
                self.bytes[i].d.next = 0.into();
            } else if self.write.val() && self.request.val().lanes.get_bit(i) {
                self.bytes[i].d.next = !self.request.val().data.get_bits::<8>(8 * i);
            }
        }
        self.inverse.next = (bit_cast::<32, 8>(self.bytes[3].q.val()) << 24)
            | (bit_cast::<32, 8>(self.bytes[2].q.val()) << 16)
            | (bit_cast::<32, 8>(self.bytes[1].q.val()) << 8)
            | bit_cast::<32, 8>(self.bytes[0].q.val());
    }
}

#[derive(LogicBlock, Default)]
pub(super) struct Devices {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    /// Any access outside RAM. It is answered in the next cycle.
    pub request: Signal<In, Request>,
    pub reply: Signal<Out, Reply>,
    pub error: Signal<Out, Bit>,
    pub message: Signal<Out, Message>,
    /// `mtime` advances.
    pub tick: Signal<In, Bit>,
    pub time_low: Signal<Out, Word>,
    pub timer_interrupt: Signal<Out, Bit>,
    /// The host raises the external interrupt.
    pub raise: Signal<In, Bit>,
    pub external_interrupt: Signal<Out, Bit>,
    pub leds: Signal<Out, Bits<8>>,
    /// Not synchronous to `clock`.
    pub buttons: Signal<In, Bits<8>>,

    mtime: DFF<Bits<64>>,
    compare: [CompareWord; 2],
    due: DFF<Bit>,
    external: DFF<Bit>,
    lit: DFF<Bits<8>>,
    unsettled: DFF<Bits<8>>,
    pressed: DFF<Bits<8>>,
    ack: DFF<Bit>,
    refused: DFF<Bit>,
    index: Signal<Local, Bits<4>>,
    starts: Signal<Local, Bit>,
    exists: Signal<Local, Bit>,
    stores: Signal<Local, Bit>,
    data: Signal<Local, Word>,
    /// `mtime - mtimecmp`, with the carry on top.
    margin: Signal<Local, Bits<65>>,
}

impl Logic for Devices {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, mtime, due, external, lit, unsettled, pressed, ack, refused);
        self.index.next = self.request.val().address.get_bits::<4>(2);
        self.data.next = self.request.val().data;
        self.starts.next = self.request.val().valid && !self.ack.q.val() && !self.refused.q.val();
        self.exists.next = (self.request.val().address >> 6) == 0x3ff_ffe0 && self.index.val() < 10;
        self.ack.d.next = self.starts.val() && self.exists.val();
        self.refused.d.next = self.starts.val() && !self.exists.val();
        self.reply.next.ack = self.ack.q.val();
        self.error.next = self.refused.q.val();

        self.message.next.valid =
            self.starts.val() && self.exists.val() && self.request.val().write && self.index.val() < 3;
        self.message.next.device = self.index.val().get_bits::<2>(0);
        self.message.next.lanes = self.request.val().lanes;
        self.message.next.data = self.data.val();

        self.stores.next = self.ack.q.val() && self.request.val().write;
        for i in 0..2 {
            self.compare[i].clock.next = self.clock.val();
            self.compare[i].reset.next = self.reset.val();
            self.compare[i].request.next = self.request.val();
        }
        self.compare[0].write.next = self.stores.val() && self.index.val() == 6;
        self.compare[1].write.next = self.stores.val() && self.index.val() == 7;
        if self.stores.val() && self.request.val().lanes.get_bit(0) {
            if self.index.val() == 3 {
                self.external.d.next = self.data.val().get_bit(0);
            } else if self.index.val() == 8 {
                self.lit.d.next = self.data.val().get_bits::<8>(0);
            }
        }
        match self.index.val().index() {
            3 => self.reply.next.data = bit_cast::<32, 1>(self.external.q.val().into()),
            4 => self.reply.next.data = self.mtime.q.val().get_bits::<32>(0),
            5 => self.reply.next.data = self.mtime.q.val().get_bits::<32>(32),
            6 => self.reply.next.data = !self.compare[0].inverse.val(),
            7 => self.reply.next.data = !self.compare[1].inverse.val(),
            8 => self.reply.next.data = bit_cast::<32, 8>(self.lit.q.val()),
            9 => self.reply.next.data = bit_cast::<32, 8>(self.pressed.q.val()),
            _ => self.reply.next.data = 0.into(),
        }

        if self.tick.val() {
            self.mtime.d.next = self.mtime.q.val() + 1;
        }
        self.margin.next = bit_cast::<65, 64>(self.mtime.q.val())
            + ((bit_cast::<65, 32>(self.compare[1].inverse.val()) << 32)
                | bit_cast::<65, 32>(self.compare[0].inverse.val()))
            + 1;
        self.due.d.next = self.margin.val().get_bit(64);
        self.time_low.next = self.mtime.q.val().get_bits::<32>(0);
        self.timer_interrupt.next = self.due.q.val();
        if self.raise.val() {
            self.external.d.next = true;
        }
        self.external_interrupt.next = self.external.q.val();
        self.leds.next = self.lit.q.val();
        self.unsettled.d.next = self.buttons.val();
        self.pressed.d.next = self.unsettled.q.val();

        if self.reset.val() {
            self.mtime.d.next = 0.into();
            self.external.d.next = false;
            self.lit.d.next = 0.into();
        }
    }
}
