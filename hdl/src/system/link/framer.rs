//! Collects a request, checks it, hands it to the executor byte by byte, and frames the reply.
//!
//! Invariant: the executor sees nothing of a request until all of it has passed its checksum. The link is half duplex,
//! so one register and one CRC serve both directions.

use super::uart::{Receiver, Transmitter};
use crate::prelude::*;
use crate::primitives::Ram;
use crate::system::protocol;
use crate::system::settings::Settings;

/// What the executor sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Frame {
    /// `next_byte` is the next of a good request, and the reply has room for a byte.
    pub ready: Bit,
    pub next_byte: Bits<8>,
    /// The host has begun to send again.
    pub disturbed: Bit,
}

/// What the executor does, for one cycle. All but `alive` need [`Frame::ready`], in this cycle or since the last order.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Orders {
    pub take: Bit,
    pub send: Bit,
    pub data: Bits<8>,
    /// Shows the host a sign of life, unless the line is busy anyway.
    pub alive: Bit,
    pub finish: Bit,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Receive,
    Execute,
    CrcHigh,
    CrcLow,
    Close,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Marks {
    flag: Bits<8>,
    escape: Bits<8>,
    escape_bit: Bits<8>,
    alive: Bits<8>,
}

#[derive(LogicBlock, Default)]
pub(super) struct Framer {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    pub idle: Signal<Out, Bit>,
    pub frame: Signal<Out, Frame>,
    pub orders: Signal<In, Orders>,

    receiver: Receiver,
    transmitter: Transmitter,
    buffer: Ram<8, 1>,
    state: DFF<State>,
    pointer: DFF<Bits<16>>,
    /// The buffer shows the byte at `pointer`.
    fetched: DFF<Bit>,
    started: DFF<Bit>,
    /// A byte of a frame, which is on its way to the buffer or the line while `pending`.
    octet: DFF<Bits<8>>,
    pending: DFF<Bit>,
    escaped: DFF<Bit>,
    crc: DFF<Bits<16>>,
    flip: Signal<Local, Bits<8>>,
    /// `octet` leaves, and enters the CRC.
    leaves: Signal<Local, Bit>,
    restart: Signal<Local, Bit>,
    mixed: Signal<Local, Bits<16>>,
    folded: Signal<Local, Bits<16>>,
    marks: Fixed<Marks>,
    pointer_mask: Fixed<Bits<16>>,
}

impl Framer {
    pub fn new(settings: &Settings) -> Self {
        Framer {
            receiver: Receiver::new(settings.cycles_per_bit),
            transmitter: Transmitter::new(settings.cycles_per_bit),
            buffer: Ram::new(settings.identity.frame_bytes),
            marks: Fixed::new(Marks {
                flag: protocol::FLAG.to_bits(),
                escape: protocol::ESCAPE.to_bits(),
                escape_bit: protocol::ESCAPE_BIT.to_bits(),
                alive: protocol::ALIVE.to_bits(),
            }),
            pointer_mask: fixed(settings.identity.frame_bytes - 1),
            ..Default::default()
        }
    }
}

impl Logic for Framer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, pointer, fetched, started, octet, pending, escaped, crc);
        clock!(self, clock, receiver, transmitter, buffer);
        self.receiver.reset.next = self.reset.val();
        self.receiver.rx.next = self.rx.val();
        self.tx.next = self.transmitter.tx.val();
        self.idle.next = self.state.q.val() == State::Receive && self.transmitter.ready.val() && !self.reset.val();

        self.buffer.read_enable.next = true;
        self.buffer.read_address.next = bit_cast::<32, 16>(self.pointer.q.val());
        self.buffer.write_lanes.next = (self.state.q.val() == State::Receive && self.pending.q.val()).into();
        self.buffer.write_address.next = bit_cast::<32, 16>(self.pointer.q.val());
        self.buffer.write_data.next = self.octet.q.val();
        self.fetched.d.next = self.state.q.val() == State::Execute && !self.orders.val().take;
        self.frame.next.ready = self.state.q.val() == State::Execute && self.fetched.q.val() && !self.pending.q.val();
        self.frame.next.next_byte = self.buffer.read_data.val();
        self.frame.next.disturbed = self.receiver.valid.val() && self.receiver.data.val() != self.marks.val().flag;

        self.flip.next = 0.into();
        if self.escaped.q.val() {
            self.flip.next = self.marks.val().escape_bit;
        }
        self.leaves.next = false;
        self.transmitter.start.next = self.orders.val().alive;
        self.transmitter.data.next = self.marks.val().alive;
        if self.state.q.val() == State::Receive {
            self.leaves.next = self.pending.q.val();
        } else if self.pending.q.val() {
            self.transmitter.start.next = true;
            if (self.octet.q.val() & 0xfc) == self.marks.val().alive && !self.escaped.q.val() {
                self.transmitter.data.next = self.marks.val().escape;
                self.escaped.d.next = self.transmitter.ready.val();
            } else {
                self.transmitter.data.next = self.octet.q.val() ^ self.flip.val();
                self.leaves.next = self.transmitter.ready.val();
            }
        } else if self.state.q.val() == State::Close {
            self.transmitter.start.next = true;
            self.transmitter.data.next = self.marks.val().flag;
        }

        // A byte's step of the polynomial 0x1021.
        self.mixed.next = (self.crc.q.val() >> 8) ^ bit_cast::<16, 8>(self.octet.q.val());
        self.folded.next = self.mixed.val() ^ (self.mixed.val() >> 4);
        if self.leaves.val() {
            self.crc.d.next =
                (self.crc.q.val() << 8) ^ (self.folded.val() << 12) ^ (self.folded.val() << 5) ^ self.folded.val();
            self.pending.d.next = false;
            self.escaped.d.next = false;
        }
        if self.orders.val().take || (self.state.q.val() == State::Receive && self.pending.q.val()) {
            self.pointer.d.next = (self.pointer.q.val() + 1) & self.pointer_mask.val();
        }

        self.restart.next = self.reset.val();
        match self.state.q.val() {
            State::Receive => {
                self.octet.d.next = self.receiver.data.val() ^ self.flip.val();
                if self.receiver.valid.val() {
                    if self.receiver.data.val() == self.marks.val().flag {
                        self.restart.next = true;
                        // A damaged request is answered by a frame with nothing in it.
                        if self.crc.q.val() == 0 {
                            self.state.d.next = State::Execute;
                        } else if self.started.q.val() {
                            self.state.d.next = State::CrcHigh;
                        }
                    } else if self.receiver.data.val() == self.marks.val().escape {
                        self.escaped.d.next = true;
                    } else {
                        self.started.d.next = true;
                        self.pending.d.next = true;
                    }
                }
            }
            State::Execute => {
                if self.orders.val().send {
                    self.octet.d.next = self.orders.val().data;
                    self.pending.d.next = true;
                }
                if self.orders.val().finish {
                    self.state.d.next = State::CrcHigh;
                }
            }
            State::Close => {
                if !self.pending.q.val() && self.transmitter.ready.val() {
                    self.restart.next = true;
                    self.state.d.next = State::Receive;
                }
            }
            _ => {
                // Feeding the CRC its own high byte moves the low one up.
                if !self.pending.q.val() {
                    self.octet.d.next = self.crc.q.val().get_bits::<8>(8);
                    self.pending.d.next = true;
                    self.state.d.next = State::Close;
                    if self.state.q.val() == State::CrcHigh {
                        self.state.d.next = State::CrcLow;
                    }
                }
            }
        }
        if self.restart.val() {
            self.crc.d.next = 0xffff.into();
            self.pointer.d.next = 0.into();
            self.started.d.next = false;
            self.escaped.d.next = false;
        }
        if self.reset.val() {
            self.state.d.next = State::Receive;
            self.pending.d.next = false;
        }
    }
}
