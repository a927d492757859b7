//! The host link, in three layers: bytes on the wire, frames that passed their checksum, and the commands in them.
//! `docs/link.md` gives the protocol.

mod executor;
mod framer;
mod uart;

use executor::{Control, Executor};
use framer::Framer;

use super::bus::{Reply, Request};
use super::settings::Settings;
use crate::control::sequencer::DebugRequest;
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub(super) struct Link {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub rx: Signal<In, Bit>,
    pub tx: Signal<Out, Bit>,
    /// Nothing will happen until the host sends a byte.
    pub idle: Signal<Out, Bit>,
    /// As the ports of [`Executor`].
    pub request: Signal<Out, Request>,
    pub reply: Signal<In, Reply>,
    pub peeked: Signal<In, Bits<8>>,
    pub control: Signal<Out, Control>,
    pub stop: Signal<In, Bit>,
    pub debug: Signal<Out, DebugRequest>,
    pub debug_ready: Signal<In, Bit>,
    framer: Framer,
    executor: Executor,
}

impl Link {
    pub fn new(settings: &Settings) -> Self {
        Link { framer: Framer::new(settings), executor: Executor::new(), ..Default::default() }
    }
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, framer, executor);
        self.framer.reset.next = self.reset.val();
        self.framer.rx.next = self.rx.val();
        self.framer.orders.next = self.executor.orders.val();
        self.tx.next = self.framer.tx.val();
        self.idle.next = self.framer.idle.val();

        self.executor.reset.next = self.reset.val();
        self.executor.frame.next = self.framer.frame.val();
        self.executor.reply.next = self.reply.val();
        self.executor.peeked.next = self.peeked.val();
        self.executor.stop.next = self.stop.val();
        self.executor.debug_ready.next = self.debug_ready.val();
        self.request.next = self.executor.request.val();
        self.control.next = self.executor.control.val();
        self.debug.next = self.executor.debug.val();
    }
}
